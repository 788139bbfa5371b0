"""Following every card, without knowing the rules.

For each place we keep how many cards are there and which cards may be there. A card that is seen to move
must be one that may be where it came from, and is then nowhere else. When cards move unseen, whatever may
be in the old place may now be in the new. In a finished file every move is seen, so "may be" is "is", and
the same code proves each card's whole path.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import AuditError, field, hex_text, quoted
from referee.audit.log.shuffles import CARDS, position_commitment
from referee.rules.model.events import Facts


@dataclass(slots=True)
class CardPlace:
    name: str
    count: int
    may_hold: set[int]


class Cards:
    def __init__(self, seats: int) -> None:
        names = ["table", "removed", *(f"hand:{seat}" for seat in range(seats))]
        self.places = {name: CardPlace(name, 0, set()) for name in names}
        self.places["discard"] = CardPlace("discard", len(CARDS), set(CARDS))
        self.pile = CardPlace("the draw pile", 0, set())
        self.everywhere = [self.pile, *self.places.values()]
        self.shuffles = 0
        self.commitments: list[str] = []
        self.order: list[int] | None = None  # of the present shuffle, once the secret is out

    def shuffle(self, entry: LogEntry, fair_shuffle: Callable[[int], list[int]] | None) -> None:
        facts, discard = entry.event.facts, self.places["discard"]
        self.shuffles += 1
        if field(facts, "number", int) != self.shuffles:
            raise AuditError(f"this should be shuffle {self.shuffles}")
        if not entry.sealed or entry.event.seat is not None:
            raise AuditError("a shuffle's pile must be sealed from every seat")
        self._move_unseen(discard, self.pile, discard.count)
        if not field(facts, "size", int) == len(entry.proof) == self.pile.count:
            raise AuditError(f"the shuffle should hold, and commit to, {self.pile.count} cards")
        self.commitments = [hex_text(item, 64, "a position's commitment") for item in entry.proof]
        if fair_shuffle:
            self.order = [card for card in fair_shuffle(self.shuffles) if card in self.pile.may_hold]
            if _cards(entry.event.private or {}, "pile", self.pile.count) != self.order:
                raise AuditError("the pile is not the one that the secret and seeds give")

    def draw(self, entry: LogEntry) -> None:
        self._take(entry, [field(entry.event.facts, "card", int)], 1)

    def deal(self, entry: LogEntry) -> None:
        event, count = entry.event, field(entry.event.facts, "count", int)
        to = self._place(event.facts, "to").name
        if to.startswith("hand:") and to != f"hand:{event.seat}":
            raise AuditError(f"cards dealt to {to} must be opened to that seat")
        self._take(entry, _face_down(entry, count), count)

    def move(self, entry: LogEntry) -> None:
        facts = entry.event.facts
        count = field(facts, "count", int)
        cards = _cards(facts, "cards", count) if "cards" in facts else _face_down(entry, count)
        self._move(self._place(facts, "from"), self._place(facts, "to"), cards, count)

    def _take(self, entry: LogEntry, cards: list[int] | None, count: int) -> None:
        facts, top = entry.event.facts, len(self.commitments) - self.pile.count
        claimed = field(facts, "shuffle", int), field(facts, "position", int)
        if claimed != (self.shuffles, top):
            raise AuditError(
                f"it takes position {claimed[1]} of shuffle {claimed[0]}, "
                f"but the next card is at position {top} of shuffle {self.shuffles}"
            )
        self._move(self.pile, self._place(facts, "to"), cards, count)
        if cards is not None:
            if len(entry.proof) != count:
                raise AuditError("it must have one salt for each card")
            for position, (card, salt) in enumerate(zip(cards, entry.proof, strict=True), top):
                self._open(position, card, hex_text(salt, 32, "a card's salt"))

    def _open(self, position: int, card: int, salt: str) -> None:
        if position_commitment(self.shuffles, position, card, salt) != self.commitments[position]:
            raise AuditError(f"card {card} is not the one committed to at position {position}")
        if self.order is not None and card != self.order[position]:
            raise AuditError(f"card {card} is not the one that the shuffle put at position {position}")

    def _move(self, source: CardPlace, target: CardPlace, cards: list[int] | None, count: int) -> None:
        if not 0 <= count <= source.count:
            raise AuditError(f"it takes {count} from {source.name}, which holds {source.count}")
        if cards is None:
            self._move_unseen(source, target, count)
            return
        for card in cards:
            if card not in source.may_hold:
                raise AuditError(f"card {card} is not in {source.name}")
            for place in self.everywhere:
                place.may_hold.discard(card)
        target.may_hold.update(cards)
        _recount(source, target, count)

    @staticmethod
    def _move_unseen(source: CardPlace, target: CardPlace, count: int) -> None:
        if count:
            target.may_hold |= source.may_hold
            _recount(source, target, count)

    def _place(self, facts: Facts, key: str) -> CardPlace:
        name = field(facts, key, str)
        if name not in self.places:
            raise AuditError(f"there is no place {quoted(name)}")
        return self.places[name]


def _recount(source: CardPlace, target: CardPlace, count: int) -> None:
    source.count -= count
    target.count += count
    if not source.count:
        source.may_hold.clear()


def _face_down(entry: LogEntry, count: int) -> list[int] | None:
    if not entry.sealed:
        raise AuditError("it moves cards face down without committing to them")
    return None if entry.event.private is None else _cards(entry.event.private, "cards", count)


def _cards(facts: Facts, key: str, count: int) -> list[int]:
    cards: list[Any] = field(facts, key, list)
    if len(cards) != count or any(type(card) is not int for card in cards):
        raise AuditError(f'"{key}" is not a list of {count} card numbers')
    return cards
