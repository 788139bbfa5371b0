"""Standing orders: a player's answers to the questions that interrupt a turn. His opponent never sees them."""

from dataclasses import dataclass, field
from typing import Annotated

from referee.stored import StoredData, key

NEVER = 99
ANY = -99
BY_ODDS = 100  # in place of a strength: see by_odds.py
CONCEAL_AT = 3


@dataclass
class Standing(StoredData):
    """The defaults are those of release 0.1.0, which its games keep. A new game begins with `usual`."""

    # least strength, by group letter; "" for every other group
    conceal: Annotated[dict[str, int], key("conceal")] = field(default_factory=dict)
    conceal_in_combat: Annotated[bool, key("conceal_in_combat")] = True
    # anyone, key men (leaders, gunners, vehicles and the like), by odds, nobody, or named
    hero: Annotated[str, key("hero")] = "key men"
    hero_men: Annotated[list[str], key("hero_men")] = field(default_factory=list)
    # the least strength; None presses whatever can have an effect, as ordnance does
    press: Annotated[int | None, key("press")] = None
    # a kind of question, to how his answer begins
    prefer: Annotated[dict[str, str], key("prefer")] = field(default_factory=dict)
    # a kind of question, to the least strength at which he is asked
    ask: Annotated[dict[str, int], key("ask")] = field(default_factory=dict)

    def conceal_at(self, letter: str) -> int:
        return self.conceal.get(letter, self.conceal.get("", CONCEAL_AT))

    def lines(self) -> list[str]:
        """All of them, in the exact notation."""
        lines = [f"standing conceal {_level(self.conceal_at(''))}"]
        lines += [
            f"standing conceal {_level(at)} for {letter}" for letter, at in sorted(self.conceal.items()) if letter
        ]
        lines += [] if self.conceal_in_combat else ["standing conceal never in combat"]
        lines += [f"standing hero {', '.join(self.hero_men) if self.hero == 'named' else self.hero}"]
        lines += [] if self.press is None else [f"standing press {_level(self.press)}"]
        lines += [f"standing {words}" for words in self.prefer.values()]
        return lines + [f"ask {kind}" + (f" at {at}" if at != ANY else "") for kind, at in self.ask.items()]


def usual() -> Standing:
    return Standing(conceal={"": BY_ODDS}, hero="by odds", press=BY_ODDS)


def _level(strength: int) -> str:
    return {NEVER: "never", ANY: "always", BY_ODDS: "by odds"}.get(strength, f"at {strength}")
