"""Local search for weights: Viterbi EM, inside-outside EM and their stopping points."""
