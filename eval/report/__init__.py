"""A run for people to read: tables for the terminal, and a self-contained HTML page."""

from citewell.eval.report.notices import notices
from citewell.eval.report.page import report_page
from citewell.eval.report.tables import change_table, metric_table

__all__ = ["change_table", "metric_table", "notices", "report_page"]
