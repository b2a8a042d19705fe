"""The three writers, and the reading of what a language model sends back."""
