"""Proofs that a context-free language is substitutable: by normal forms, or by a counter."""
