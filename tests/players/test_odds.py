import pytest

from referee.players.odds import DrawOdds, chances, unseen
from referee.players.player import Decision
from referee.players.simulation import shuffler
from referee.rules.engine import Table
from referee.rules.shipped import CARDS
from referee.rules.view import ManView
from tests.games import varied_terms


def cards(*signed):
    return [next(number for number, card in CARDS.items() if card.signed == each) for each in signed]


def man(pinned=False):
    return ManView(4, "PVT", "Beck", "", 3, 4, 8 + pinned, 8, None, None, pinned=pinned)


def test_a_tie_pins_and_kills():
    # At strength 2 the results are -4, 2, 3, 7 and 8, against Morale 3 and KIA 8.
    assert chances(man(), 2, cards(-6, 0, 1, 5, 6)) == pytest.approx((2 / 5, 1 / 5))


def test_a_pinned_man_is_removed_from_his_panic_up():
    assert chances(man(pinned=True), 2, cards(-6, 1, 2, 6)) == (0, 2 / 4)


def test_strengths_beyond_every_draw():
    assert chances(man(), -20, cards(-6, 6)) == (0, 0)
    assert chances(man(), 20, cards(-6, 6)) == (0, 1)


def test_with_nothing_unseen_the_whole_deck_counts():
    assert chances(man(), 2, []) == chances(man(), 2, list(CARDS))


def test_morale_checks_ignore_colour_and_close_combat_needs_the_higher_total():
    assert DrawOdds(cards(-3, -2, 2, 3)).below(3) == 2 / 4
    assert DrawOdds(cards(-1, 1)).outfights(0) == 1 / 4
    assert DrawOdds(cards(-1, 1)).outfights(1) == 3 / 4


def test_unseen_leaves_out_the_hand_and_what_has_gone():
    table = Table.start(varied_terms(0), shuffler(0))
    while table.asked.kind == "deploy":
        table.answer(next(table.options()))
    gone = table.game.deck.pile[:3]
    assert set(CARDS) - set(unseen(Decision(table).view, gone)) == {*gone, *table.asked.side.hand}
