"""The desk: a message or a clock tick comes in; new state and outgoing mail come out.

A mail passes `door` (who wrote it, and may he be answered?) and then `attending` (do all that it asks, or
nothing). To add mail commands, write a module here that registers them with `commands.command`, and put its
wording in templates/desk/.

Taking a mail in     desk, errand, visit, door, attending, commands, marks, holding, limits, copies, hooks, memos
Opening a game       challenges, invitations, opponents, solo, shelf, designing, bargains
A game in play       game, playing, mailing, talk, timing, clocks, endings, disputes, taking_back, troubles
A person's own       account, names; and what he may ask: reference, citations, catalogue
The club             ladder, matches, lapses, books, keeper, standings, ratings, seeks
Campaigns            campaigns, campaigning, choices, rosters
Dice and envelopes   dice, envelopes, enclosures, wrapping, opening, company, circles, records
"""

from importlib import import_module

from referee.desk.context import HostConfig
from referee.desk.desk import Desk

__all__ = ["Desk", "HostConfig"]

for _module in (
    "referee.desk.people.account",
    "referee.desk.intake.dispatch",
    "referee.desk.upfront.dyo_pages",
    "referee.desk.club.ladder_store",
    "referee.desk.campaigns.flow",
    "referee.desk.campaigns.commands",
    "referee.desk.upfront.scenario_commands",
    "referee.desk.upfront.challenge_terms",
    "referee.desk.campaigns.read_choices",
    "referee.desk.dice.stored_round",
    "referee.desk.upfront.rule_lookup",
    "referee.desk.games.time_commands",
    "referee.desk.intake.commands",
    "referee.desk.dice.recipients",
    "referee.desk.intake.quote_check",
    "referee.desk.upfront.dyo_orders",
    "referee.desk.desk",
    "referee.desk.dice.rolls",
    "referee.desk.games.disputes",
    "referee.desk.intake.authenticate",
    "referee.desk.dice.extract_envelope",
    "referee.desk.games.resign_draw",
    "referee.desk.dice.envelopes",
    "referee.desk.context",
    "referee.desk.games.stored_game",
    "referee.desk.intake.confirmations",
    "referee.desk.hooks",
    "referee.desk.games.invitations",
    "referee.desk.club.ladder_admin",
    "referee.desk.club.ladder_commands",
    "referee.desk.club.expired_challenges",
    "referee.desk.intake.rate_limits",
    "referee.desk.games.outgoing",
    "referee.desk.intake.reply_tokens",
    "referee.desk.club.ladder_results",
    "referee.desk.recovery.memos",
    "referee.desk.people.names",
    "referee.desk.dice.opening_time",
    "referee.desk.games.opponents",
    "referee.desk.games.turns",
    "referee.desk.club.ratings",
    "referee.desk.dice.history",
    "referee.desk.people.help",
    "referee.desk.campaigns.pages",
    "referee.desk.club.open_challenges",
    "referee.desk.upfront.scenario_library",
    "referee.desk.upfront.nagel",
    "referee.desk.club.standings",
    "referee.desk.upfront.rewind",
    "referee.desk.games.chat",
    "referee.desk.games.clock",
    "referee.desk.recovery.incidents",
    "referee.desk.request",
    "referee.desk.dice.unwrap",
):
    import_module(_module)
