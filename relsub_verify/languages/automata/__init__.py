"""Minimal automata, and the ways to build them."""
