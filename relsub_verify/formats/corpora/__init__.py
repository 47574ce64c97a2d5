"""Files that hold sentences."""
