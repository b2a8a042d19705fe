"""Speed and memory: beside the default stack, and alone at the size of the user's library."""

from citewell.eval.bench.race import Race, run_race
from citewell.eval.bench.scale import Scale, measure_scale
from citewell.eval.bench.workload import choose_papers, choose_queries

__all__ = ["Race", "Scale", "choose_papers", "choose_queries", "measure_scale", "run_race"]
