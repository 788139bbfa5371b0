"""Whole games of more than two seats by mail, each played again with the cards that one seat cannot see redealt."""

import re
from collections import defaultdict
from dataclasses import replace

import pytest

from referee import audit
from referee.audit.checks import rerun, sequence
from referee.desk.upfront import scenario_library
from referee.players.player_list import PLAYERS
from referee.rules.cardplay.discards import Discard
from referee.rules.model.terms import SCENARIOS
from tests.desk.post import play
from tests.desk.test_promises import bare, peek
from tests.desk.test_scenarios import verified
from tests.desk.test_seats import CHIPS, seat
from tests.games import sized
from tests.redealing import ordinary_cards, revealed

DERBY = "scenario derby german vs american vs russian vs british vs japanese"
GAMES = {"derby": (5, DERBY), "chips": (3, CHIPS)}


def hidden_cards(events, watched, ordinary):
    """By the number of the shuffle: the cards that other seats drew from it and discarded unseen before the next."""
    passes = defaultdict(list)
    number = 0
    for event in events:
        number = event.facts["number"] if event.kind == "shuffle" else number
        passes[number].append(event)
    for number, during in passes.items():
        dealt = revealed(event for event in during if event.kind == "deal")
        moves = [event for event in during if event.kind == "cards" and event.facts["from"].startswith("hand")]
        thrown = revealed(event for event in moves if event.facts["to"] == "discard")
        yield number, sorted(dealt & thrown & ordinary - revealed(event.seen_by(watched) for event in during))


def whole_game(post, count, terms, watched, secret):
    """Two enemies talk in private, and the watched seat asks for all that might give a card away."""
    players = seat(post, count, terms)
    play(*players, until_turn=1)
    game = peek(players[0])[0].play.match.table.game
    ordinary = ordinary_cards(game, watched)
    for player in players:  # or a card that is redealt to him would be played for him
        player.reply("standing conceal never\nstanding hero nobody", quote=False)
    speaker, listener = [player for at, player in enumerate(players) if at != watched][:2]
    turns = []

    def orders(player):
        turns.append(player)
        if player is players[watched] and turns.count(player) % 4 == 1:
            player.reply(f"seen\nfirepower\nthe big group shoots at {speaker.name}'s B, I think\ncheck", quote=False)
        return f"say to {listener.name}: {secret}\nauto" if player is speaker and turns.count(player) < 3 else "auto"

    play(*players, orders=orders)
    told = [player for player in players if player is not speaker and any(secret in mail for mail in player.box)]
    allies = players.index(listener) in game.sides[players.index(speaker)].allies
    assert told == [listener] or (allies and not told)  # allies begin out of contact
    return players, ordinary, len(turns)


def hands_of(player):
    return [re.findall(r"(?m)^- .*? #(\d+)", mail.text) for mail in player.box]


def mail_of(player):
    """The files of the last report open every hand, as they should."""
    *before, last = player.box
    assert last.status == "finished"
    return [*map(bare, before), re.sub(r"[0-9a-f]{16,}", "", last.text + last.html)]


@pytest.mark.slow
@pytest.mark.rotated(quarter=2)
@pytest.mark.parametrize(("name", "watched"), [("derby", 0), ("chips", 0), ("derby", 3), ("chips", 1), ("chips", 2)])
def test_a_whole_game_takes_one_mail_a_turn_and_shows_no_hidden_card(new_post, monkeypatch, name, watched):
    (count, terms), scenario = GAMES[name], SCENARIOS[name]
    decks = sized(1 + len(scenario.sides) - count, scenario.decks)  # one in all, since each further seat adds one
    monkeypatch.setitem(scenario_library._load(()).scenarios, name, scenario.model_copy(update={"decks": decks}))
    automatic, choices = PLAYERS["auto"], []

    def recording(decision, chance):
        choices.append(automatic(decision, chance))
        return choices[-1]

    monkeypatch.setitem(PLAYERS, "auto", recording)
    players, ordinary, mails = whole_game(new_post("one"), count, terms, watched, "pelican")
    events = verified(*players).events
    turns = [event.facts["seat"] for event in events if event.kind == "turn"]
    assert set(turns) == set(range(count)) and mails <= len(turns)
    assert all("Your rating" in player.report for player in players)

    hidden = dict(hidden_cards(events, watched, ordinary))
    swaps = {number: dict(zip(cards, cards[1:] + cards[:1], strict=True)) for number, cards in hidden.items()}
    assert sum(map(len, swaps.values())) >= 5
    fair, again = audit.shuffle, iter(choices)

    def redealt(secret, seeds, number):
        return [swaps.get(number, {}).get(card, card) for card in fair(secret, seeds, number)]

    def repeating(decision, chance):
        order, swap = next(again), swaps[decision._table.game.deck.shuffles]
        return replace(order, card=swap.get(order.card, order.card)) if isinstance(order, Discard) else order

    for module in audit, rerun, sequence:  # the last report's replay is drawn from the verified log
        monkeypatch.setattr(module, "shuffle", redealt)
    monkeypatch.setitem(PLAYERS, "auto", repeating)
    others, _, _ = whole_game(new_post("two"), count, terms, watched, "cormorant")
    assert any("Firepower at range" in mail for mail in players[watched].box)
    assert mail_of(others[watched]) == mail_of(players[watched])
    assert list(map(hands_of, others)) != list(map(hands_of, players))
