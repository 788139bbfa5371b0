"""Imported only by the process that referees are forked from, so that 100 starts compile the templates once."""

from referee.desk import desk
from referee.reports import Templates, outline

_SHIPPED = Templates()
for _name in _SHIPPED.shipped.list_templates(["txt", "html"]):
    _SHIPPED.shipped.get_template(_name)
    if _name.startswith(("report/", "replay/", "page/")) and _name.endswith(".txt"):
        outline.for_outlines(_SHIPPED.shipped).get_template(_name)
desk.Templates = lambda _: _SHIPPED
