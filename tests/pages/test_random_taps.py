"""In every scenario, whatever can be tapped out is accepted, and every kind of legal order can be tapped out."""

from collections import Counter
from random import Random

import pytest

from referee.pages.packing import pack
from referee.pages.table_page import table_page
from referee.pages.ways import written
from referee.rules.model.forces import NATIONS
from referee.rules.model.questions import Decline
from referee.rules.model.terms import SCENARIOS, agree
from referee.rules.sequence.turn import EndTurn
from tests.games import SWEEP, sized, varied_terms
from tests.pages.browsing import IN_CHROMIUM, browser, mail_of, opened  # noqa: F401
from tests.pages.positions import copy_of, data_of, positions

pytestmark = [IN_CHROMIUM, *SWEEP]
SEVEN = "seven seats"
SHOW = """packed => new Promise(shown => {
    new MutationObserver(shown).observe(document.querySelector("main"), {childList: true});
    location.hash = packed;
}).then(() => null)"""


def taps_for(order, table, data):
    """The group, cards and men that the order names, and then the button that says it."""
    stage, way = data["stages"][0], written(order, table)
    if stage["takes"] == "line-up":
        return [], way.text.split("; ")[0]
    if order in (EndTurn(), Decline()) and "idle" in stage:
        return ["idle"], way.text
    if stage["takes"] == "one":
        return [*(f"c{card}" for card in way.cards), f"choice {way.text}"], way.text
    his = [group.spot for group, man in table.asked.side.men() if man.number in way.men]
    groups = [f"g{seat}{letter}" for seat, letter in dict.fromkeys([*way.groups, *his])]
    return [*groups, *sorted(way.spends), f"choice {way.text}"], way.text


def check_position(page, match, chance, reached):
    data, table = data_of(match), match.table
    page.evaluate(SHOW, pack(data | {"game": str(chance.random())}))
    links = [
        page.evaluate("([seed, taps]) => tapAtRandom(seed, taps)", [chance.randrange(1, 2**30), n]) for n in (9, 25)
    ]
    for order in table.options():
        if order.key not in reached:
            reached.add(order.key)
            taps, text = taps_for(order, table, data)
            links.append(page.evaluate("taps => tapInTurn(taps)", taps))
            assert links[-1].startswith("mailto:") and text in mail_of(links[-1])[2], (text, links[-1])
    mails = [mail_of(link)[2] for link in links if link]
    for lines in mails:
        outcome = copy_of(match).submit(match.waiting_for, lines, luck=None)
        assert not outcome.refusal and not outcome.ignored, (lines, outcome.refusal)
    return len(mails)


def terms_for(name, chance):
    if name == SEVEN:
        return agree(SCENARIOS["derby"], tuple(NATIONS))
    return varied_terms(chance.randrange(1000), (name,))


@pytest.mark.parametrize("name", [*SCENARIOS, SEVEN])
def test_random_taps_are_accepted_and_reach_every_kind_of_order(browser, tmp_path, name):  # noqa: F811
    file, sent, reached, asked = tmp_path / "table.html", 0, set(), Counter()
    file.write_text(table_page(), encoding="utf-8")
    with opened(browser, file.as_uri()) as page:
        page.evaluate("document.body.hidden = true")  # painting would be most of this test's cost
        for seed in range(sized(1, 4)):
            chance = Random(f"{name} {seed}")
            for match in positions(terms_for(name, chance), seed, sized(40, 300)):
                kind, kinds = match.table.asked.kind, {order.key for order in match.table.options()}
                asked[kind] += 1
                if asked[kind] == 1 or kind == "deploy" or kinds - reached or chance.random() < 0.04:
                    sent += check_position(page, match, chance, reached)
        page.evaluate("document.body.hidden = false")
    assert sent > 10 and {"Discard", "EndTurn"} <= reached
