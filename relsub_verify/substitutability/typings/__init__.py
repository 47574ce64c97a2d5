"""Which relations make a language substitutable: some window, the least, or none."""
