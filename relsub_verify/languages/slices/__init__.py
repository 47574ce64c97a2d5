"""The words of a language, length by length, as decision diagrams."""
