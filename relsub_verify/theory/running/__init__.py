"""Running claims under limits, on this machine or a cluster."""
