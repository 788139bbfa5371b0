"""Writing the log.

The writer keeps nothing but its tip, and never reads an earlier entry, so a turn costs the same however
long the game is. Even the salt that opens a drawn card is derived afresh from the salt key.

An entry's hash covers a commitment to its private part, not the part itself. So the same signed chain
can be given to every seat, each with other parts left out.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime

from referee.audit.log.chain import CHECK_DIGITS, entry_hash, private_commitment
from referee.audit.log.encoding import VERSION, canonical, check_plain
from referee.audit.log.heads import Head, head_message
from referee.audit.log.keys import GameKeys
from referee.audit.log.milestones import is_milestone
from referee.audit.log.shuffles import position_commitment
from referee.rules.model.events import Event, Facts


@dataclass(frozen=True, slots=True)
class Tip:
    """All that must be stored to go on writing. Nothing in it is secret."""

    count: int = 0
    hash: str = ""
    turn: int = 0
    over: bool = False

    def to_json(self) -> str:
        return canonical({"version": VERSION, **asdict(self)})

    @classmethod
    def from_json(cls, text: str) -> "Tip":
        stored = json.loads(text)
        if stored.pop("version") != VERSION:
            raise ValueError("this log was written by a newer release: upgrade the referee")
        return cls(**stored)


class Log:
    def __init__(self, keys: GameKeys, tip: Tip | None = None) -> None:
        self.keys = keys
        self.tip = tip or Tip()

    def append(self, events: Iterable[Event], arrived: datetime) -> list[str]:
        """The new entries, all or none. They hold every private part: store them sealed."""
        if arrived.tzinfo is None:
            raise ValueError("an arrival time needs a time zone")
        tip, time, entries = self.tip, int(arrived.timestamp()), []
        for event in events:
            entry, tip = self._write(event, time, tip)
            entries.append(entry)
        self.tip = tip
        return entries

    def head(self) -> Head:
        stated = self.keys.game, self.tip.count, self.tip.hash, self.tip.over
        return Head(*stated, self.keys.signer.sign(head_message(*stated)).hex())

    def _write(self, event: Event, time: int, tip: Tip) -> tuple[str, Tip]:
        turn = event.facts["number"] if event.kind == "turn" else tip.turn
        entry = {"index": tip.count, "time": time, "turn": turn} | self._public(event)
        opening = {}
        if event.private is not None:
            opening["private"] = self._private(event, event.private, tip)
            entry["sealed"] = private_commitment(opening["private"])
        chain_hash = entry_hash(tip.hash, entry)
        entry |= opening | {"check": chain_hash[:CHECK_DIGITS]}
        check_plain(entry)  # once signed, an entry that no verifier accepts would spoil the game for good
        return canonical(entry), Tip(tip.count + 1, chain_hash, turn, tip.over or is_milestone(event, "end"))

    def _public(self, event: Event) -> Facts:
        facts = event.facts
        public: Facts = {"kind": event.kind, "rule": event.rule, "facts": facts}
        if event.seat is not None:
            public["seat"] = event.seat
        if event.kind == "draw":
            public["proof"] = self._salts(facts["shuffle"], facts["position"], [facts["card"]])
        elif event.kind == "shuffle" and event.private:
            number, pile = facts["number"], event.private["pile"]
            salted = enumerate(zip(pile, self._salts(number, 0, pile), strict=True))
            public["proof"] = [position_commitment(number, at, card, salt) for at, (card, salt) in salted]
        return public

    def _private(self, event: Event, facts: Facts, tip: Tip) -> Facts:
        private: Facts = {"facts": facts, "salt": self.keys.salt("private", tip.hash, event.seat, facts)}
        if event.kind == "deal":
            private["proof"] = self._salts(event.facts["shuffle"], event.facts["position"], facts["cards"])
        return private

    def _salts(self, number: int, first: int, cards: list[int]) -> list[str]:
        return [self.keys.salt("position", number, at, card) for at, card in enumerate(cards, first)]
