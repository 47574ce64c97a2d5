"""The results record, and how each claim stands in it."""
