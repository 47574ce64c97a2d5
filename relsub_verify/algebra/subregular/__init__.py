"""The subregular classes: which a regular language is in, and why not the others."""
