"""Every word that is sent to a language model."""

from citewell.prompts.loader import hashes, render

__all__ = ["hashes", "render"]
