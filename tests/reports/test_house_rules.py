"""What a report and the standing orders make of house rules."""

from referee.orders.writing import write
from referee.play.odds import odds
from referee.play.outcome import Outcome
from referee.play.standing_orders.answer import answer
from referee.play.standing_orders.model import Standing
from referee.rules.combat.fire import Fire
from referee.rules.shipped import CARDS
from tests.positions import position
from tests.reports.parts import flat
from tests.reports.playing import REPORTS, briefing_of, report_of


def told(table, **more):
    return flat(REPORTS.report(report_of(briefing_of(table, table.asked.side.seat), **more)).text)


def test_fire_that_would_be_called_off_is_not_offered_and_has_no_odds():
    table = position(
        "german vs american house rules no nuisance fire",
        "german A: Schüssel + Beck, Diettinger, Hessel | chit 3",
        "american A: Watson | buildings -2",
        "american B: Fox",
        "german hand: fire 1",
    )
    assert "fire 1 at B" in told(table) and "fire 1 at A" not in told(table)
    order = next(each for each in table.options(Fire) if each.target.letter == "A")
    checked = Outcome(checked=True, odds=list(odds(table.game, table.asked.side, order, "A: fire 1 at A", list(CARDS))))
    text = told(table, outcome=checked)
    assert "would be called off" in text and "Watson: pinned" not in text


def test_standing_orders_stack_the_least_that_will_do():
    table = position(
        "german vs american house rules stacked concealment",
        "german A: Schüssel + Beck, Diettinger, Hessel | chit 5",
        "american A: Myers",
        "german hand: fire 5",
        "american hand: concealed -2, concealed -2, concealed -1",
        "german> A: fire 5 at A",
    )
    side = table.asked.side
    for card in [*side.hand]:  # whichever card comes first in his hand
        side.hand.remove(card)
        side.hand.append(card)
        assert write(answer(Standing(), table), table).count("-2") == 1
    assert "standing orders stack Concealed cards" in told(table)
