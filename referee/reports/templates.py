"""The wording of all mail: Jinja templates, any of which a host may replace."""

from pathlib import Path

from jinja2 import ChoiceLoader, DictLoader, Environment, FileSystemLoader, StrictUndefined, select_autoescape

from referee.rules.loading.house_rules import HOUSE_RULES
from referee.rules.model.terms import Scenario
from referee.rules.variants.registry import SPECIALS, made

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the folder inside the package; a checkout has it at the root.
SHIPPED = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


def _own_wording() -> dict[str, str]:
    """What the rule objects say of themselves, named as if it were in a folder `own`."""
    found: dict[str, str] = {}
    for name, special in SPECIALS.items():
        parts = {
            "about": special.about,
            "set-up": special.set_up_words or "",
            "aim": special.aim_words,
            "ending": special.endings,
            "news": special.news,
            "asks": special.asks,
        }
        for part, words in parts.items():
            texts = {name: words} if isinstance(words, str) else words
            found |= {f"own/{part}/{key}.txt": text for key, text in texts.items() if text}
    return found


def _decided(scenario: Scenario) -> bool:
    clauses = (*scenario.specials, *(clause for part in scenario.sides for clause in part.specials))
    return any(SPECIALS[clause.name].decides for clause in clauses)


class Templates:
    """A file in `override_dir` takes the place of the shipped file of the same name."""

    def __init__(self, override_dir: Path | None = None) -> None:
        files = FileSystemLoader([override_dir, SHIPPED] if override_dir else [SHIPPED])
        self.environment = Environment(
            loader=ChoiceLoader([files, DictLoader(_own_wording())]),
            undefined=StrictUndefined,
            autoescape=select_autoescape(["html"]),
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self.environment.globals |= {"made": made, "decided": _decided, "house_rules": HOUSE_RULES}

    def render(self, name: str, /, **context: object) -> str:
        return self.environment.get_template(name).render(context)
