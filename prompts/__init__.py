"""Every word that is sent to a language model."""
