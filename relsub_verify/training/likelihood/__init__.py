"""What given weights make of a corpus, exactly or in floating point."""
