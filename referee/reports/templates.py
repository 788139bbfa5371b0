"""The wording of all mail: Jinja templates, any of which a host may override.

When an override fails, that text is rendered again without it. The next text tries the override again: a failure can
depend on one player's cards, and what the other receives must not.
"""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    DictLoader,
    Environment,
    FileSystemLoader,
    StrictUndefined,
    TemplateNotFound,
    select_autoescape,
)

from referee.reports.overrides import Overrides
from referee.rules.loading.house_rules import HOUSE_RULES
from referee.rules.model.doctrine import doctrine
from referee.rules.model.terms import Clause, Scenario
from referee.rules.variants.registry import SPECIALS, made

T = TypeVar("T")

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the folder inside the package; a checkout has it at the root.
SHIPPED = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


def _own_wording() -> dict[str, str]:
    """The rule objects' own texts, named as if they were files in a folder `own`."""
    found: dict[str, str] = {}
    for name, special in SPECIALS.items():
        parts = {
            "about": special.about,
            "set-up": special.set_up_words or "",
            "aim": special.aim_words,
            "ending": special.endings,
            "news": {event.kind: text for event, text in special.news.items()},
            "asks": special.asks,
        }
        for part, words in parts.items():
            texts = {name: words} if isinstance(words, str) else words
            found |= {f"own/{part}/{key}.txt": text for key, text in texts.items() if text}
    return found


def _decided(scenario: Scenario) -> bool:
    clauses = (*scenario.specials, *(clause for part in scenario.sides for clause in part.specials))
    return any(SPECIALS[clause.name].decides for clause in clauses)


def _environment(*overrides: BaseLoader) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([*overrides, FileSystemLoader(SHIPPED), DictLoader(_own_wording())]),
        undefined=StrictUndefined,
        autoescape=select_autoescape(["html"]),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        cache_size=-1,  # keep them all, which needs no lock
    )
    environment.globals |= {
        "made": made,
        "clause": Clause,
        "doctrine_of": doctrine,
        "decided": _decided,
        "house_rules": HOUSE_RULES,
    }
    return environment


class Templates:
    """A file in `override_dir` takes the place of the shipped file of the same name."""

    def __init__(self, override_dir: Path | None = None) -> None:
        self.shipped = _environment()
        self.overrides = Overrides(override_dir, self.shipped)
        self._using = lru_cache(maxsize=8)(self._new_environment)

    def _new_environment(self, overrides: frozenset[str]) -> Environment:
        return _environment(self.overrides.loader(overrides)) if overrides else self.shipped

    def names(self, folder: str) -> list[str]:
        found = {*self.shipped.list_templates(), *self.overrides.sources}
        return sorted(name for name in found if name.startswith(f"{folder}/"))

    def render(self, name: str, /, **context: object) -> str:
        return self.with_fallback(name, lambda environment: environment.get_template(name).render(context))

    def macro(self, name: str, macro: str, /, **context: object) -> str:
        """Call a macro of that template."""

        def call(environment: Environment) -> str:
            try:
                return str(getattr(environment.get_template(name).module, macro)(**context))
            except Exception:
                environment.handle_exception()  # raises it again, with the templates' own line numbers

        return self.with_fallback(name, call)

    def with_fallback(self, name: str, render: Callable[[Environment], T]) -> T:
        """Call `render`, which starts from the template `name`, leaving out any overrides that make it fail."""
        using, faults = frozenset(self.overrides.sources), dict[str, str]()
        while True:
            try:
                result = render(self._using(using))
            except Exception as error:
                if isinstance(error, TemplateNotFound) and error.name == name:
                    self.overrides.record(faults)  # a page of the host's own has no shipped one behind it
                    raise
                if not using:
                    raise
                faults |= self.overrides.blame(error, name, using)
                using = using.difference(faults)
            else:
                self.overrides.record(faults)
                return result
