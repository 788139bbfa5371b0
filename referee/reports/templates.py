"""The wording of all mail: Jinja templates, any of which a host may replace."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the folder inside the package; a checkout has it at the root.
SHIPPED = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


class Templates:
    """A file in `override_dir` takes the place of the shipped file of the same name."""

    def __init__(self, override_dir: Path | None = None) -> None:
        self.environment = Environment(
            loader=FileSystemLoader([override_dir, SHIPPED] if override_dir else [SHIPPED]),
            undefined=StrictUndefined,
            autoescape=select_autoescape(["html"]),
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )

    def render(self, name: str, /, **context: object) -> str:
        return self.environment.get_template(name).render(context)
