"""Substitutability within w1*…wk*, decided by linear arithmetic."""
