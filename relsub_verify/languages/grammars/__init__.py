"""Context-free grammars, and what their rules show without parsing."""
