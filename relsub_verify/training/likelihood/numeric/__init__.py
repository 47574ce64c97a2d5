"""The floating-point engine behind training: a normal form, two layouts and one kernel."""
