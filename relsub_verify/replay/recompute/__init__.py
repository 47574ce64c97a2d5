"""Answers that leave no evidence, worked out again by their plain definitions."""
