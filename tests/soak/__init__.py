"""A long differential run against plain definitions: see `__main__`."""
