"""Substitutability of regular languages, decided exactly."""
