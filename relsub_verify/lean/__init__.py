"""Proved and refuted claims as theorems for Lean 4. The checkers are in `library/`."""
