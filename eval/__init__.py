"""Measures how good and how fast Citewell is."""
