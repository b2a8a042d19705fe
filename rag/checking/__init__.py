"""Decides whether an abstract supports a sentence."""
