"""Which relations make a language substitutable: windows, the least typing, or none."""
