"""Labelled sets: their records, their files, and the model-labelled set for the sample."""
