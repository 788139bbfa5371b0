"""What one seat may see, as text and HTML. See docs/reports.md."""

from referee.reports.inputs import Body, Chapter, Line, Report
from referee.reports.reports import Reports
from referee.reports.templates import Templates

__all__ = ["Body", "Chapter", "Line", "Report", "Reports", "Templates"]
