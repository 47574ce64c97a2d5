"""Gold trees, and how a weighted grammar fares on them and on held-out text."""
