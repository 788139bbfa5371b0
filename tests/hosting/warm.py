"""Imported only by the process that referees are forked from, so that 100 starts compile the templates once."""

from referee.desk import desk
from referee.reports import Templates, outline

_SHIPPED = Templates()
for _name in _SHIPPED.environment.list_templates(["txt", "html"]):
    _SHIPPED.environment.get_template(_name)
    if _name.startswith(("report/", "replay/")) and _name.endswith(".txt"):
        outline._environment(_SHIPPED).get_template(_name)
desk.Templates = lambda _: _SHIPPED
