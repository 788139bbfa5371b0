"""Finding, loading and saving a tournament. The club's lock guards them all."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from typing import Self

from referee.club.names import name_key
from referee.desk.context import Context
from referee.desk.reply import MailRefused
from referee.store import club
from referee.store.club import TournamentRow
from referee.stored import opening
from referee.tournament import flow, tables
from referee.tournament.lots import TournamentDice
from referee.tournament.state import Tournament

TOURNAMENT = "tournament"  # the key in a game's `belongs`
AT_ONCE = datetime(2000, 1, 1, tzinfo=UTC)  # the scheduler's time can be a little behind a mail's
OPEN_FOR = timedelta(days=180)  # then one that was never started lapses


@dataclass
class StoredTournament:
    context: Context
    row: TournamentRow
    state: Tournament

    @classmethod
    def load(cls, context: Context, row: TournamentRow) -> Self:
        with opening(f"Tournament {row.id}"):
            return cls(context, row, Tournament.model_validate_json(row.state))

    def save(self) -> None:
        """Store it, and have the scheduler look at it if there may be work."""
        row, state = self.row, self.state
        row.state, row.live = state.model_dump_json(exclude_defaults=True), state.phase in ("open", "playing")
        row.due = state.created + OPEN_FOR if state.phase == "open" else None
        if state.phase == "playing" or state.unsent:
            row.due = AT_ONCE
        self.context.tx.session.add(row)

    @property
    def dice(self) -> TournamentDice:
        secret = self.context.tx.keys.derive("tournament lots", self.row.id, self.state.origin)
        return TournamentDice(self.state, secret, self.context.now)

    def name_of(self, address: str) -> str:
        return self.context.person(address).shown if address else self.context.words("ladder.gone")

    @property
    def names(self) -> list[str]:
        """One for each entrant."""
        addresses = [each.address for each in self.state.entrants]
        self.context.load_people(addresses)
        return [self.name_of(address) for address in addresses]

    def sheet(self) -> tables.TournamentSheet:
        return tables.sheet(self.state, self.names)

    def settle(self) -> None:
        flow.settle(self.state, self.dice)


@contextmanager
def editing(context: Context, id_: str) -> Iterator[StoredTournament]:
    """The tournament, locked and saved afterwards. End no game inside this: its result would be overwritten."""
    context.tx.lock(club.LANE)
    row = club.tournament(context.tx.session, id_)
    assert row
    stored = StoredTournament.load(context, row)
    yield stored
    stored.save()
    context.tx.timed_work_due |= row.due == AT_ONCE


def by_id(context: Context, id_: str) -> StoredTournament:
    row = club.tournament(context.tx.session, id_)
    assert row
    return StoredTournament.load(context, row)


def by_name(context: Context, name: str) -> str:
    """The id of the latest of that name, or MailRefused."""
    latest = {name_key(row.name): row for row in club.tournament_names(context.tx.session)}
    if found := latest.get(name_key(name)):
        return found.id
    alike = get_close_matches(name_key(name), latest, 3)
    raise MailRefused("tournaments.unknown", name=name, alike=[latest[each].name for each in alike])


def naming(context: Context, address: str) -> list[str]:
    """The ids of those that may hold this address."""
    context.tx.lock(club.LANE)
    return club.tournaments_holding(context.tx.session, json.dumps(address, ensure_ascii=False))


def all_sheets(context: Context) -> dict[str, tables.TournamentSheet]:
    """Every tournament that was not cancelled, by id, the latest first."""
    found = (by_id(context, row.id) for row in reversed(club.tournament_names(context.tx.session)))
    return {each.row.id: each.sheet() for each in found if each.state.phase != "cancelled"}
