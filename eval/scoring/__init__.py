"""From what a system did with each case to figures with confidence intervals."""
