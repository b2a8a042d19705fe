"""Says how good and how fast Citewell is."""

from citewell.eval.evaluation import evaluate
from citewell.eval.runs import Run
from citewell.eval.sets.question_file import save_case
from citewell.eval.sets.selection import Selection

__all__ = ["Run", "Selection", "evaluate", "save_case"]
