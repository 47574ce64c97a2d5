"""Finding and reading theory files."""
