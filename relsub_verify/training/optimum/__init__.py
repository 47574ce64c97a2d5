"""The exact Viterbi optimum: searches by turns that share one incumbent."""
