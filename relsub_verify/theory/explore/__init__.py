"""Everything about one language."""
