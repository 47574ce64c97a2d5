"""Whether some weights reach a threshold, for each objective."""
