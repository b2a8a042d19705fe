"""One adapter for each model. Their libraries are imported only when a model is first used."""
