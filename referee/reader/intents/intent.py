"""What an intent is, and the builder that serves for the simple ones."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from referee.reader.clause import MailClause, OrderPlan, plan
from referee.rules.model.state import Man

Builder = Callable[[MailClause], Iterable[OrderPlan]]
MOVEMENT = ("movement", "flank", "ford")  # the names of Movement cards


@dataclass(frozen=True)
class Intent:
    cues: tuple[str, ...]  # the senses that call for it; with none, the builder decides
    build: Builder
    allows: tuple[str, ...] = ()  # other verbs that may stand in its clause
    aims: bool = False  # at an enemy group
    for_each: bool = False  # several groups may be given it at once
    needs_group: bool = True


def intent(cues: str, build: Builder, allows: str = "", **traits: bool) -> Intent:
    return Intent(tuple(cues.split()), build, tuple(allows.split()), **traits)


def filled(template: str, fit: Callable[[Man], object] = bool, spends: tuple[str, ...] = MOVEMENT) -> Builder:
    """Fills in an action's {enemy}, {man} and {using}, in each way that the clause leaves open."""

    def build(clause: MailClause) -> Iterator[OrderPlan]:
        cards = clause.using(*spends) if "{using}" in template else [""]
        for group in clause.actors():
            men = [clause.scene.name(man) for man in clause.man(group, fit)] if "{man}" in template else [""]
            for target in clause.targets() if "{enemy}" in template else [None]:
                enemy = clause.scene.enemy(target) if target else ""
                lines = (template.format(enemy=enemy, man=man, using=using) for man, using in product(men, cards))
                yield plan((f"{group}: {line}" for line in lines), group, target)

    return build


def when(test: Callable[[MailClause], object], build: Builder) -> Builder:
    return lambda clause: build(clause) if test(clause) else ()


def naming(kind: str) -> Callable[[MailClause], object]:
    """A test that the clause names such a card as the thing acted on, as "cut the wire" does."""
    return lambda clause: clause.use(word for word in clause.of_kind("card") if word.card == kind and not word.number)
