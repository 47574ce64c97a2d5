"""Figures as grids of text and as drawings, which every format can set."""
