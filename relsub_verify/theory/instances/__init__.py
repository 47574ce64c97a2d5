"""Families of instances for `all` and `any`."""
