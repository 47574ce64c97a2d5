"""Inequalities over the natural numbers."""
