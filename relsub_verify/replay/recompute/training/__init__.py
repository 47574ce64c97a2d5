"""Formulas, reductions, likelihoods and best trees."""
