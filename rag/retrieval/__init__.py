"""Finds and ranks the papers for a search text."""
