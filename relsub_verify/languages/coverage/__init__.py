"""Words chosen to exercise every rule of a grammar, however far past the bound they lie."""
