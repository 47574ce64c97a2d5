"""Proofs, by induction on word length, that one grammar's words are another's."""
