"""Formulas, and the training problems that they reduce to."""
