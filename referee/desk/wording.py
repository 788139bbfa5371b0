"""Rendering the desk's templates."""

from pathlib import Path

from jinja2 import TemplateNotFound

from referee.desk.games.protocol import MailBody
from referee.reports import Reports, Templates


class DeskWording:
    def __init__(self, own_templates: Path | None) -> None:
        self.templates = Templates(own_templates)
        self.reports = Reports(self.templates)

    def __call__(self, key: str, /, **values: object) -> str:
        """Render one macro: `chat.said` is the macro `said` in templates/desk/chat.txt."""
        file, _, macro = key.partition(".")
        return self.templates.macro(f"desk/{file}.txt", macro, **values).strip()

    def page(self, name: str, /, **values: object) -> str:
        """Render a whole template. Returns an empty string if there is none of that name."""
        try:
            return self.templates.render(name, **values).strip()
        except TemplateNotFound:
            return ""

    def plain(self, text: str) -> MailBody:
        return self.reports.plain(text)
