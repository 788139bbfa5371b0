"""Up Front's side of `GameType` in games/protocol.py."""

from referee import audit
from referee.desk.games.protocol import GamePlay
from referee.desk.games.stored_game import StoredGame
from referee.desk.upfront.campaigns.campaign_play import CampaignPlay
from referee.desk.upfront.challenge_terms import read_offer
from referee.desk.upfront.match_play import MatchPlay
from referee.desk.upfront.match_reports import replay_files
from referee.desk.upfront.tournament_games import (
    begin_unasked,
    read_tournament_offer,
    tournament_formats,
    tournament_result,
)
from referee.desk.upfront.turns import apply, think
from referee.replay import account
from referee.rules.corrections import newest_version

__all__ = [
    "apply",
    "begin_unasked",
    "explain_turn",
    "open_game",
    "read_offer",
    "read_tournament_offer",
    "replay_files",
    "rules_version",
    "think",
    "tournament_formats",
    "tournament_result",
]


def rules_version() -> str:
    return str(newest_version())


def open_game(game: StoredGame) -> GamePlay:
    return CampaignPlay(game) if game.state.series else MatchPlay(game)


def explain_turn(game: StoredGame, seat: int | None, turn: int) -> str:
    return account(audit.verify(game.audit_file(seat).content), turn, game.context.words.templates).strip()
