"""Up Front's side of `GameType` in games/protocol.py."""

from referee import audit
from referee.desk.games.protocol import GamePlay
from referee.desk.games.stored_game import StoredGame
from referee.desk.upfront.campaigns.campaign_play import CampaignPlay
from referee.desk.upfront.campaigns.stored_campaign import CAMPAIGN, stored_campaign
from referee.desk.upfront.challenge_terms import read_offer, read_series
from referee.desk.upfront.lookups.public_view import public_view
from referee.desk.upfront.match_play import MatchPlay
from referee.desk.upfront.match_reports import replay_files
from referee.desk.upfront.seat_page import page_files
from referee.desk.upfront.tournament_games import (
    begin_unasked,
    read_squad,
    read_tournament_format,
    read_tournament_offer,
    tournament_formats,
    tournament_result,
)
from referee.desk.upfront.turns import apply, think
from referee.mail.message import Attachment
from referee.replay import account
from referee.rules.corrections import newest_version

__all__ = [
    "apply",
    "begin_unasked",
    "explain_turns",
    "last_files",
    "open_game",
    "page_files",
    "part_in_hand",
    "public_view",
    "read_offer",
    "read_series",
    "read_squad",
    "read_tournament_format",
    "read_tournament_offer",
    "replay_files",
    "rules_version",
    "think",
    "tournament_formats",
    "tournament_result",
    "whole_of",
]


def rules_version() -> str:
    return str(newest_version())


def open_game(game: StoredGame) -> GamePlay:
    return CampaignPlay(game) if game.state.series else MatchPlay(game)


def explain_turns(game: StoredGame, seat: int | None, *turns: int) -> list[str]:
    verdict = audit.own_log(game.entries(), game.log.head(), seat)
    return [account(verdict, turn, game.context.words.templates).strip() for turn in turns]


def whole_of(game: StoredGame) -> str:
    return game.state.belongs.get(CAMPAIGN, game.id)


def part_in_hand(game: StoredGame) -> str:
    stored = stored_campaign(game)
    return stored.series.battle if stored else ""


def last_files(game: StoredGame) -> list[Attachment]:
    return [game.audit_file(None), *(replay_files(game, 0) if game.state.match else ())]
