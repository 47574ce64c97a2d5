"""Grammars and regexes as people type them: reading and printing."""
