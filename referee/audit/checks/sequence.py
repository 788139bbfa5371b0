"""Checking the sequence of a log's entries: the invitation, the seeds, the game, the end."""

import re
from functools import partial
from typing import Any, get_args

from referee.audit.checks.cards import Cards
from referee.audit.checks.undo import UndoCheck
from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import GAME_ID, VERSION, AuditError, field, fields, hex_text
from referee.audit.log.milestones import Holder, LoggedSeat, is_milestone
from referee.audit.log.shuffles import secret_commitment, shuffle
from referee.rules.model.events import Event

MAX_SEATS = 32


class LogSequence:
    def __init__(self, invitation: Event) -> None:
        if not is_milestone(invitation, "invite"):
            raise AuditError("the log must begin with the invitation")
        facts = invitation.facts
        self.game = field(facts, "game", str)
        if not re.fullmatch(GAME_ID, self.game) or field(facts, "format", int) != VERSION:
            raise AuditError("the invitation's game id or format is not valid")
        field(facts, "rules", str)
        field(facts, "terms", dict)
        self.key = hex_text(facts.get("key"), 64, "the key")
        self.commitment = hex_text(facts.get("commitment"), 64, "the commitment")
        self.seats = [_seat(seat) for seat in field(facts, "seats", list)]
        if not 2 <= len(self.seats) <= MAX_SEATS:
            raise AuditError(f"a game has 2 to {MAX_SEATS} seats")
        self.cards = Cards(len(self.seats))
        self._undos = UndoCheck(self.seats, self.cards)
        self.seeds: dict[int, str] = {}
        self.secret: bytes | None = None
        self.begun = self.ended = False
        self._steps = {
            "shuffle": self._shuffle,
            "draw": self.cards.draw,
            "deal": self.cards.deal,
            "cards": self.cards.move,
            "turn": self._turn,
            "order": self._seat_of,
        }
        self._milestones = {
            "invite": self._invite,
            "seed": self._seed,
            "begin": self._begin,
            "end": self._end,
            "substitute": self._substitute,
        }

    def learn_secret(self, ending: Event) -> None:
        """Look ahead to the end, so that a false shuffle is caught in its own turn."""
        self.secret = bytes.fromhex(hex_text(ending.facts.get("secret"), 64, "the secret"))
        if secret_commitment(self.game, self.secret) != self.commitment:
            raise AuditError("the secret is not the one committed to in the invitation")

    def follow(self, entry: LogEntry) -> None:
        event = entry.event
        if event.seat is not None and not 0 <= event.seat < len(self.seats):
            raise AuditError(f"there is no seat {event.seat}")
        step = self._steps.get(event.kind) or (None if event.rule else self._milestones.get(event.kind))
        if self.ended and (step or event.rule):
            raise AuditError("only notes may follow the end")
        self._undos.follow(event, self.secret is not None)
        if step:
            step(entry)

    def _invite(self, entry: LogEntry) -> None:
        if entry.index:
            raise AuditError("this is a second invitation")

    def _seed(self, entry: LogEntry) -> None:
        event, seat = entry.event, self._seat_of(entry)
        if seat in self.seeds:
            raise AuditError(f"seat {seat} has given its seed already")
        if self.seats[seat].holder != "player":
            self.seeds[seat] = field(event.facts, "seed", str)
            return
        if any(other.holder != "player" and at not in self.seeds for at, other in enumerate(self.seats)):
            raise AuditError("the host's and automatic seats must give their seeds before any player")
        if not entry.sealed or event.seat != seat or "seed" in event.facts:
            raise AuditError("a player's seed must be sealed, and opened to him")
        self.seeds[seat] = "" if event.private is None else field(event.private, "seed", str)

    def _shuffle(self, entry: LogEntry) -> None:
        if len(self.seeds) < len(self.seats):
            raise AuditError("the cards are shuffled before every seat has given its seed")
        seeds = [self.seeds[seat] for seat in range(len(self.seats))]
        self.cards.shuffle(entry, partial(shuffle, self.secret, seeds) if self.secret else None)

    def _begin(self, entry: LogEntry) -> None:
        if self.begun:
            raise AuditError("the game begins a second time")
        self.begun = True

    def _substitute(self, entry: LogEntry) -> None:
        seat, allowed = self._seat_of(entry), field(entry.event.facts, "allowed", list)
        field(entry.event.facts, "name", str)
        if not self.begun or self.seats[seat].holder == "auto":
            raise AuditError(f"a substitute takes seat {seat}, where no person plays")
        for other, each in enumerate(self.seats):
            if each.holder != "auto" and other not in (seat, *allowed, *self._undos.gone):
                raise AuditError(f"a substitute takes seat {seat}, but seat {other} did not allow it")

    def _turn(self, entry: LogEntry) -> None:
        self._seat_of(entry)
        if not self.begun:
            raise AuditError("a turn is played before the game has begun")

    def _end(self, entry: LogEntry) -> None:
        field(entry.event.facts, "result", dict)
        self.ended = True

    def _seat_of(self, entry: LogEntry) -> int:
        seat = field(entry.event.facts, "seat", int)
        if not 0 <= seat < len(self.seats):
            raise AuditError(f"there is no seat {seat}")
        return seat


def _seat(raw: object) -> LoggedSeat:
    seat = fields(raw, {"name", "holder"}, "a seat")
    holder: Any = seat.get("holder")
    if holder not in get_args(Holder):
        raise AuditError("a seat's holder is not player, host or auto")
    return LoggedSeat(field(seat, "name", str), holder)
