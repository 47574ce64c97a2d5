"""Checks of the evidence that an engine found, one module for each form."""
