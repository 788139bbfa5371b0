"""The games that may be published, each with its replay."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from referee import audit
from referee.club_site.addresses import public_name, public_verdict, without_addresses
from referee.desk.context import Context
from referee.desk.games.stored_game import StoredGame
from referee.desk.guests import publishing
from referee.desk.tournaments.stored_tournament import TOURNAMENT
from referee.desk.upfront.campaigns.stored_campaign import stored_campaign
from referee.desk.upfront.match_reports import turn_notes
from referee.replay import replay_page


@dataclass(frozen=True)
class PublishedGame:
    id: str
    names: list[str]  # by seat, of those who finished it
    winners: list[str]
    about: str  # the scenario and the nations
    turns: int
    ended: datetime
    tournament: str  # its id, if any
    campaign: str  # its name, if the game is a battle
    comments: int
    replay: str


def _matches(context: Context) -> Iterator[tuple[StoredGame, str]]:
    """Each game that has a table, with the name of its campaign."""
    for game in publishing.published(context):
        if not (stored := stored_campaign(game)):
            yield game, ""
            continue
        for name in reversed(stored.series.fought):
            if (battle := StoredGame.find(context, name)) and battle.state.match and not battle.state.annulled:
                yield battle, stored.begun.terms.plan.name


def _published(game: StoredGame, campaign: str) -> PublishedGame:
    """The replay is an onlooker's. The audit file stays out, since it has every hand and each mail's own lines."""
    verdict = public_verdict(audit.verify(game.audit_file(None).content))
    notes = [note._replace(by=public_name(note.by), text=without_addresses(note.text)) for note in turn_notes(game)]
    names = [public_name(verdict.last_name(seat.number)) for seat in game.seats]
    return PublishedGame(
        id=game.id,
        names=names,
        winners=[names[seat] for seat in (game.result or {}).get("winners", ())],
        about=game.row.about,
        turns=game.row.turn,
        ended=game.row.moved,
        tournament=game.state.belongs.get(TOURNAMENT, ""),
        campaign=campaign,
        comments=len(notes),
        replay=replay_page(verdict, 0, game.context.words.templates, public=True, notes=notes),
    )


def published_games(context: Context) -> tuple[list[PublishedGame], list[str]]:
    """The games, the latest first; and the ids of any whose log does not hold."""
    games, failed = [], []
    for game, campaign in _matches(context):
        try:
            games.append(_published(game, campaign))
        except audit.AuditError:
            failed.append(game.id)
    return games, failed
