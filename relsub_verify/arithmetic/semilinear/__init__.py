"""Linear sets, and the counts that a grammar derives."""
