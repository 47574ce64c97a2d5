"""Whether two languages have the same words, and whether one is regular."""
