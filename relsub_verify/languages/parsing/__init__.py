"""The chart parser and its forests."""
