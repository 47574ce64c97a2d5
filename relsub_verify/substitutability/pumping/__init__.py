"""Counterexamples that grow with a parameter, and so defeat windows of every width."""
