"""Substitutability up to a bound, with one module for each engine."""
