"""The questions that claims ask about languages."""
