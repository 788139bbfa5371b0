"""The four entries from the desk that frame a game. Any other with no rule number is a note."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from referee.audit.log.encoding import VERSION
from referee.audit.log.keys import GameKeys
from referee.rules.model.events import Event, Facts

Holder = Literal["player", "host", "auto"]


@dataclass(frozen=True, slots=True)
class LoggedSeat:
    name: str
    holder: Holder = "player"


def invite(keys: GameKeys, rules_version: str, seats: Sequence[LoggedSeat], terms: Facts) -> Event:
    facts = {
        "game": keys.game,
        "format": VERSION,
        "rules": rules_version,
        "commitment": keys.commitment,
        "key": keys.public_key,
        "seats": [asdict(seat) for seat in seats],
        "terms": terms,
    }
    return Event("invite", "", facts)


def seed(seat: int, text: str, holder: Holder) -> Event:
    """The referee's own seats publish their seeds, and go first, since they could know the secret.

    A player's seed stays his until the end. It may be a hash of a mail that holds a hidden order, which
    another seat could find by trying every order.
    """
    if holder == "player":
        return Event("seed", "", {"seat": seat}, seat, {"seed": text})
    return Event("seed", "", {"seat": seat, "seed": text})


def begin(game: Facts) -> Event:
    """The entry that begins a game. `game` is its own copy of its scenario and men."""
    return Event("begin", "", game)


def end(keys: GameKeys, result: Facts) -> Event:
    """Publishes the secret, and opens every private part to everyone."""
    return Event("end", "", {"result": result, "secret": keys.secret.hex()})


def is_milestone(event: Event, kind: str) -> bool:
    """Whether it is the desk's entry of this kind. A ruling of the same name has a rule number."""
    return event.kind == kind and not event.rule


def seed_of(own_words: str | None, fields: Iterable[str]) -> str:
    """The player's own words, else a hash of what he wrote: Message-ID, Date, then each line of text."""
    if words := _tidy(own_words or ""):
        return words
    lines = "".join(f"{line}\n" for line in map(_tidy, fields) if line)
    return hashlib.sha256(lines.encode(errors="replace")).hexdigest()


def _tidy(text: str) -> str:
    return " ".join(text.split())
