"""Games with undos: the position comes back, both verifiers follow it, and one that was not granted fails."""

import json
from dataclasses import replace

import pytest

from referee import audit
from referee.play import Match
from referee.players.memory import Memory
from referee.replay import account, replay_page
from referee.reports import Templates
from referee.rules.cardplay.card_count import all_there
from referee.rules.model.terms import SCENARIOS, agree
from referee.rules.sequence.undo import UNDO
from referee.rules.variants.nagel import with_nagel
from tests.audit.real import PATROL, Real, note
from tests.audit.toy import fails, holds, signed_file


def position(match):
    """The saved position at the start of the step in hand, but for what an undo rightly changes."""
    state = json.loads(match.table.save()["before"])
    state.pop("undone", None)
    deck = state["deck"]
    state["deck"] = deck | {"pile": sorted(deck["pile"]), "shuffles": 0, "drawn": 0}
    return state


class Undoer(Real):
    """Takes back a turn whenever `wants` says so, and stores and opens the game around each undo."""

    def __init__(self, *words, wants=lambda self, match: self.chance.random() < 0.2, **more):
        super().__init__(*words, **more)
        self.wants, self.log, self.openings, self.undos, self.across_decks = wants, [], {}, 0, 0

    def cheat(self, match):
        self.log += match.take_events()
        opened = [event.kind for event in self.log[-1:]] == ["turn"]
        if opened:
            self.openings[match.turn] = position(match), [each.gone for each in match._memories]
        people = [at for at in range(len(self.seats)) if at not in self.automatic]
        seat = self.chance.choice(people)
        if self.wants(self, match) and (start := match.table.last_turn(seat)):
            assert Match.resume(match.save(), self.stack).table.last_turn(seat) == start
            deck = match.table.game.deck.number
            self.log.append(note("undo asked", seat=seat, turn=start.number))
            self.log += [note("undo allowed", seat=other) for other in people if other != seat]
            self.log += match.undo(seat, self.log, b"luck")
            self.undos += 1
            self.across_decks += deck != match.table.game.deck.number
            assert all_there(match.table.game)
            assert Match.resume(match.save(), self.stack).save() == match.save()
            self.log += match.take_events()
            if start.number in self.openings and self.log[-1].kind == "turn":
                assert (position(match), [each.gone for each in match._memories]) == self.openings[start.number]

    def whole(self, turns):
        events = self.play(turns)
        events = [*events[: len(self.seats) + 2], *self.log, *events[len(self.seats) + 2 :]]
        return events if self.match.result else events + self.resignation()


def verifies(game, events):
    findings = audit.check_rulings(holds(signed_file(game.keys, events, None)))
    assert not findings.remarks
    end = next(at for at, event in enumerate(events) if event.kind in ("result", "resign"))
    for seat in None, 0, 1:
        audit.check_rulings(holds(signed_file(game.keys, events[:end], seat)))


@pytest.fixture(scope="module")
def played():
    game = Undoer(1)
    return game, game.whole(30)


def test_a_game_with_undos_verifies(played):
    assert played[0].undos >= 2
    verifies(*played)


def test_a_turn_in_which_the_deck_ran_out():
    for seed in range(10):  # some games are won within the first deck
        game = Undoer(seed, wants=lambda self, match: match.table.game.deck.number > 1 and self.undos < 3)
        events = game.whole(60)
        if game.undos:
            break
    verifies(game, events)
    assert game.across_decks


@pytest.mark.parametrize(
    ("terms", "automatic"),
    [(PATROL, (1,)), (with_nagel(PATROL, 1), (1,))],
    ids=["automatic player", "nagel"],
)
def test_nobody_is_asked_in_a_solo_game(terms, automatic):
    game = Undoer(3, terms, automatic, wants=lambda self, match: self.chance.random() < 0.3)
    verifies(game, game.whole(20))
    assert game.undos


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("name", sorted(SCENARIOS))
def test_every_scenario_with_undos(name):
    game = Undoer(4, agree(SCENARIOS[name], SCENARIOS[name].pairings()[0]), wants=lambda s, _: s.chance.random() < 0.2)
    events = game.whole(40)
    audit.check_rulings(holds(signed_file(game.keys, events, None)))


def test_the_new_shuffle_is_another_order_of_the_old_pile(played):
    _, events = played
    at = next(at for at, event in enumerate(events) if (event.kind, event.rule) == ("shuffle", UNDO))
    first = next(event for event in events if event.kind == "shuffle").private["pile"]
    pile = events[at].private["pile"]
    assert sorted(pile) == sorted(first[-len(pile) :]) and pile != first[-len(pile) :]


def test_an_undo_shows_nobody_a_card(played):
    _, events = played
    for event in (event for event in events if event.rule == UNDO):
        assert "cards" not in event.facts
        assert event.seat is None or f"hand:{event.seat}" in event.facts.values()
    onlooker = Memory(-1)
    onlooker.watch(event for event in events if event.rule == UNDO)
    assert onlooker.gone == []


def first(events, kind):
    return next(at for at, event in enumerate(events) if event.kind == kind)


def changed(events, kind, **facts):
    at = first(events, kind)
    return [*events[:at], replace(events[at], facts=events[at].facts | facts), *events[at + 1 :]]


def without(events, kind):
    return [event for at, event in enumerate(events) if at != first(events, kind)]


def before_undo(events, event):
    return [*events[: first(events, "undo")], event, *events[first(events, "undo") :]]


def other(events):
    return 1 - events[first(events, "undo")].facts["seat"]


def lapsed(events):
    """The request and its answer are moved to before the last order."""
    asked = first(events, "undo asked")
    order = max(at for at in range(asked) if events[at].kind == "order")
    return [*events[:order], *events[asked : asked + 2], *events[order:asked], *events[asked + 2 :]]


CHEATS = {
    "not allowed": (lambda events: without(events, "undo allowed"), "did not allow"),
    "allowed by the asker": (lambda events: changed(events, "undo allowed", seat=1 - other(events)), "did not allow"),
    "not asked for": (lambda events: without(events, "undo asked"), "no request"),
    "another turn": (lambda events: changed(events, "undo asked", turn=99), "no request"),
    "refused": (lambda events: before_undo(events, note("undo refused", seat=other(events))), "no request"),
    "lapsed": (lapsed, "no request"),
    "said to have resigned": (
        lambda events: before_undo(without(events, "undo allowed"), note("resign", seat=other(events))),
        "did not allow",
    ),
}


@pytest.mark.parametrize("cheat", CHEATS)
@pytest.mark.parametrize("finished", [True, False])
def test_an_undo_that_was_not_granted_fails(played, cheat, finished):
    game, events = played
    forge, reason = CHEATS[cheat]
    events = forge(events if finished else events[: first(events, "resign")])
    error = fails(signed_file(game.keys, events, None))
    assert error.entry == first(events, "undo") and reason in error.reason


def test_cards_that_do_not_go_back_fail(played):
    game, events = played
    at = next(at for at in range(first(events, "undo"), len(events)) if events[at].kind == "turn")
    kept = replace(events[at - 1], facts=events[at - 1].facts | {"to": "removed"})
    error = fails(signed_file(game.keys, [*events[: at - 1], kept, events[at]], None))
    assert error.entry == at and "not as they were" in error.reason


def test_the_replay_and_the_account_tell_of_it(played):
    game, events = played
    verdict, turn = audit.verify(signed_file(game.keys, events, None)), events[first(events, "undo")].facts["turn"]
    assert f"Turn {turn} was taken back" in replay_page(verdict, 0, Templates())
    assert "This turn was taken back" in account(verdict, turn, Templates())
    assert "taken back" not in account(verdict, 0, Templates())
