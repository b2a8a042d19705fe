"""The store of papers, and the indexes that are derived from it."""
