"""Whether a language has all, or none, of the words of a pattern."""
