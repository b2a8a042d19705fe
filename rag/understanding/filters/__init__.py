"""Finds the venues, years, authors and areas in a question, by what the library holds."""
