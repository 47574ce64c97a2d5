"""Proofs of substitutability for any grammar, by rules that shorten its words."""
