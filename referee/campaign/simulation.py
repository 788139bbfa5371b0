"""Whole campaigns in memory, between automatic players."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from referee.campaign.campaign import Campaign, debrief_of
from referee.campaign.cross_check import Sums
from referee.campaign.terms import CampaignTerms
from referee.players.player import Player
from referee.players.player_list import PLAYERS
from referee.players.simulation import Results, play, shuffler
from referee.rules.engine import Table
from referee.rules.model.events import Event
from referee.rules.model.questions import Illegal, Order


def haphazard(campaign: Campaign, seat: int, random: Random) -> list[str]:
    """The random player's answer: any of the listed choices that go together."""
    lines: list[str] = []
    for matter in campaign.question(seat).matters:
        with suppress(Illegal):
            campaign.check(seat, more := [*lines, random.choice(matter.choices)])
            lines = more
    return lines


def play_campaign(
    terms: CampaignTerms, players: Sequence[Player], seed: int, hear: Callable[[list[Event], bool], None]
) -> Campaign:
    """`hear` gets the campaign's events and those of its games, and whether an order led to them.

    Raises Unsound unless the rosters add up after each battle.
    """
    campaign, sums = Campaign.start(terms, shuffler(-1 - seed)), Sums(terms)
    random, logged = Random(f"{seed} choices"), list[Event]()

    def watch(table: Table, order: Order | None, events: list[Event]) -> None:
        logged.extend(events)
        hear(events, order is not None)

    while True:
        events = campaign.take_events()
        hear(events, False)
        sums.follow(events)
        if campaign.waiting:
            seat = campaign.waiting[0]
            at_random = players[min(seat, len(players) - 1)] is PLAYERS["random"]
            campaign.answer(seat, haphazard(campaign, seat, random) if at_random else [])
            continue
        sums.hold_against(campaign.save()["rosters"])
        if not (game := campaign.game):
            return campaign
        logged.clear()
        table = play(game, players, seed * 100 + campaign.state.at, watch)
        if not terms.linked:
            sums.battle(table.game, logged)
        campaign.report(debrief_of(logged))


def run_campaigns(
    terms: CampaignTerms, players: Sequence[Player], count: int, seed: int, complain: Callable[[str], None]
) -> Results:
    results, rules, start = Results(count, [0, 0]), Counter[str](), time.perf_counter()

    def hear(events: list[Event], ordered: bool) -> None:
        results.decisions += ordered
        for event in events:
            rules.update(event.rules())

    for number in range(seed, seed + count):
        try:
            winners = play_campaign(terms, players, number, hear).winners
        except Exception as error:  # finding these is the purpose
            results.errors += 1
            complain(f"The campaign with seed {number} failed: {type(error).__name__}: {error}")
            continue
        results.finished += 1
        for seat in winners or ():
            results.wins[seat] += 1
    results.seconds, results.rules = round(time.perf_counter() - start, 3), dict(sorted(rules.items()))
    return results
