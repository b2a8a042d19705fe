"""Says how good and how fast Citewell is."""

from citewell.eval.sets.question_file import save_case

__all__ = ["save_case"]
