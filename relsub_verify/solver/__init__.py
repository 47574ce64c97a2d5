"""Z3, and the two kinds of text that it is given: clauses and SMT-LIB."""
