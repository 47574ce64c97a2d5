"""Files that hold an automaton or a regex."""
