"""Summaries, comparisons, similar papers and surveys."""
