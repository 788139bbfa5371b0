"""What the table page is given."""

from copy import deepcopy
from itertools import islice
from random import Random

import pytest

from referee.orders.terms import read_terms
from referee.pages.packing import unpack
from referee.pages.standing_menu import standing_menu
from referee.pages.table_page import LONGEST_LINK, table_link, table_page
from referee.play import Match
from referee.play.standing_orders import settings
from referee.play.standing_orders.model import usual
from referee.rules.engine import Table
from referee.rules.model.terms import SCENARIOS
from tests.games import match_at, seeds, varied_terms
from tests.pages.browsing import data_in
from tests.pages.positions import data_of, positions
from tests.redealing import redeal


def redealt(match, seat, chance):
    """The same position, with the cards that the seat cannot see in other places if `chance` is given."""
    game = match.table.game
    unchanging = (game.terms, game.specials, *(side.doctrine for side in game.sides))
    twin = deepcopy(game, {id(each): each for each in unchanging})
    if chance:
        redeal(twin, seat, {*match.seen_by(seat), *game.sides[seat].hand}, set(), chance)
    table = Table(twin, twin.shuffler)
    table.go_on()
    return Match(table, match.held, match._memories)


@pytest.mark.parametrize("seed", seeds(1, len(SCENARIOS)))
def test_redealing_what_a_seat_cannot_see_leaves_its_data_the_same(seed):
    turns = (
        match for match in positions(varied_terms(seed), seed, 30) if match.table.asked.kind in ("turn", "terrain")
    )
    changed = 0
    for match in islice(turns, 1, 14, 6):
        for seat in {match.waiting_for, (match.waiting_for + 1) % len(match.held.seats)}:
            same, other = redealt(match, seat, None), redealt(match, seat, Random(seed))
            changed += same.table.game.deck.pile != other.table.game.deck.pile
            assert data_of(same, seat) == data_of(other, seat)
    assert changed


@pytest.mark.parametrize("seed", seeds(1, 6))
def test_changing_who_is_in_a_hidden_group_leaves_the_enemys_data_the_same(seed):
    """In Jam each hidden group shows its first man, so the others change places."""
    matches = positions(read_terms("scenario jam german vs british with gun"), seed, 30)
    turns = (match for match in matches if match.table.asked.kind == "turn" and match.waiting_for == 0)
    compared = 0
    for match in islice(turns, 2):
        same, other = redealt(match, 0, None), redealt(match, 0, None)
        hidden = [group for group in other.table.game.groups() if group.hidden]
        if len(hidden) > 1:
            hidden[0].men += [man for group in hidden[1:] for man in group.men[1:]]
            moved = [man.name for man in hidden[0].men[1:]]
            for group in hidden[1:]:
                del group.men[1:]
            data = data_of(same, 0)
            assert data == data_of(other, 0) and not [name for name in moved if name in str(data)]
            compared += [len(g.men) for g in same.table.game.groups() if g.hidden] != [len(g.men) for g in hidden]
    assert compared


def test_every_standing_order_on_offer_can_be_read():
    for line in (line for setting in standing_menu() for line in setting["lines"]):
        assert settings.is_setting(line)
        settings.change(usual(), line, {})


@pytest.fixture(scope="module")
def data():
    position = """
        scenario A german vs american
        german A: Wolff, Beck | chit 1
        german B: Schüssel + Hessel, Schultz
        american A: Fox, Myers | chit 1
        american B: Allen, Smith
        german hand: #12, #10, fire 1
    """
    return data_of(match_at(position), names=["</script><!--", "Bob"])


def test_either_of_two_like_cards_can_be_played_and_a_group_acts_once(data):
    choices = data["stages"][0]["choices"]
    at = {way[0]: number for number, choice in enumerate(choices) for way in choice["ways"]}
    advance, other = at["A: advance with movement #10"], at["B: advance with movement #12"]
    bars = int(choices[advance]["bars"], 16)
    assert bars >> at["A: entrench"] & 1 and not bars >> other & 1


def test_firepower_wire_and_rare_orders_are_explained_and_his_own_shot_stands_out():
    match = match_at("""
        scenario A german vs american
        german A: Wolff, Beck | wire
        german B: Schüssel + Hessel, Schultz | chit 1
        american A: Fox, Myers | chit 1
        american B: Allen, Smith
        german hand: fire 1 fp 1, #112
    """)
    data = data_of(match)
    own = data["table"]["sides"][0]
    wired, other = own["groups"]
    assert wired["firepower"] == [0, 2] and "A Movement card removes one Wire" in wired["help"] and "help" not in other
    assert [card[4] for card in own["hand"] if card[0] == 112] == [[17, other["firepower"][-1]]]
    assert {"uncrew", "order"} <= set(data["verbs"]) and "unbog" not in data["verbs"]
    match.submit(0, ["B: fire 1 at A"])
    events = match.take_events()
    for seat, shots in (0, 1), (1, 0):
        story = data_of(match, seat, events=[each.seen_by(seat) for each in events])["story"]
        assert sum(line[1:] == ["shot"] and "B fired at" in line[0] for line in story) == shots


def test_a_name_cannot_end_the_script_that_holds_it(data):
    page = table_page(data, story=["</noscript><b>"])
    assert data_in(page) == data and page.count("</script>") == 2 and page.count("</noscript>") == 1
    assert "connect-src 'none'" in page


def test_a_long_link_loses_its_story_before_any_order_and_is_left_out_if_that_is_not_enough(data):
    noise = Random(1).randbytes(LONGEST_LINK).hex()
    whole, cut = (table_link("https://club.test/", each) for each in (data, data | {"story": [[noise]]}))
    assert whole.startswith("https://club.test/table.html#1.") and len(cut) < len(whole) <= LONGEST_LINK
    assert unpack(cut.partition("#")[2]) == data | {"story": [], "about": []}
    assert table_link("https://club.test", data | {"prompt": noise}) == ""
