"""Files that hold a grammar."""
