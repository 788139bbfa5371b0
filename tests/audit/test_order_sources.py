"""An honest log holds whatever becomes of the reader and the automatic player. A false one fails in either format."""

import re

import pytest

from referee import audit
from referee.audit.checks import notation
from referee.orders.errors import Unreadable
from referee.orders.reading import read
from referee.play import Match
from referee.play.standing_orders import answer, model
from referee.rules.model.questions import Decline
from referee.rules.sequence.turn import EndTurn
from tests.audit.real import Real, check
from tests.audit.toy import keys_for, signed_file
from tests.release.kept import bundle

KEYS = keys_for()
FORMATS = pytest.mark.parametrize("as_released", [False, True], ids=["with readings", "as released"])


def verified(events, as_released=False):
    typed = {}  # that release logged each line as it was typed
    for event in events if as_released else ():
        if event.kind == "order":
            read = [line for mail in event.private.get("mails", []) for line in mail["read"]]
            typed |= {(event.seat, line["words"]): line["typed"][0] for line in read if line.get("loose")}
            if (event.seat, event.private.get("line")) in typed:
                event.private["line"] = typed[event.seat, event.private["line"]]
            event.private.pop("branches", None)
            event.private["mails"] = [{"id": m["id"], "lines": m["lines"]} for m in event.private.get("mails", [])]
    return check(signed_file(KEYS, events))


class Scripted(Real):
    """Seat 0 sends `lines` in the first of his turns in which they are legal. `tamper` then changes what is held."""

    def __init__(self, lines, tamper=lambda orders: None, standing="ask nothing"):
        super().__init__()
        self.lines, self.tamper, self.standing = lines, tamper, standing

    def cheat(self, match):
        """The standing orders begin as the release's, which its logs take for granted."""
        for orders in match.held.seats:
            if orders.standing == model.usual():
                orders.standing = model.Standing()

    def mail(self, match, seat):
        if self.lines and seat == 0 and match.table.asked.kind == "turn":
            run = match._run
            match._run = lambda luck: (self.tamper(match.held.seats[0]), run(luck))
            refusal = match.submit(0, self.lines).refusal
            del match._run
            if not refusal:
                self.lines = None
                return
        assert not match.submit(seat, [self.standing, "auto"]).refusal

    def log(self, turns=12):
        events = self.resigned(turns)
        assert not self.lines
        return events


TWO = ["A: entrench", "B: advance"]
EITHER = ["if my A is gone: A: entrench, else B: advance"]


@FORMATS
@pytest.mark.parametrize("lines", [TWO, EITHER, ["I advance group B", "A entrenches"], ["B: advance", "more"]])
def test_honest_lines_hold_without_a_remark(lines, as_released):
    assert not verified(Scripted(lines).log(), as_released).remarks


def test_standing_orders_and_brackets_in_his_own_words_hold_without_a_remark():
    lines = ["A: entrench (and B advances with a Movement card)", "From now on only conceal against 5 or more"]
    assert not verified(Scripted(lines).log()).remarks


@FORMATS
@pytest.mark.parametrize(
    ("lines", "tamper", "reason"),
    [
        (TWO, lambda orders: orders.lines.pop(0), '"A: entrench" is passed over'),
        (TWO, lambda orders: orders.lines.pop(), '"B: advance" is passed over'),
        (["B: advance", "more"], lambda orders: setattr(orders, "more", False), "holds none"),
        (["B: advance"], lambda orders: vars(orders.lines[0]).update(exact="a: advance"), 'from his line "B: advance"'),
        (["B: advance"], lambda orders: vars(orders.lines[0]).update(words="A: advance"), "no line of his"),
    ],
)
def test_a_held_line_that_is_dropped_or_changed(lines, tamper, reason, as_released):
    with pytest.raises(audit.AuditError, match=re.escape(reason)):
        verified(Scripted(lines, tamper).log(), as_released)


def test_an_exact_line_that_is_left_out_of_the_reading():
    def forget(orders):
        del orders.lines[0], orders.mails[-1]["read"][0]

    with pytest.raises(audit.AuditError, match='"A: entrench" is passed over'):
        verified(Scripted(TWO, forget).log())


def test_a_condition_that_is_true_today_and_was_taken_as_false_is_remarked_on():
    events = Scripted(EITHER, lambda orders: vars(orders.lines[0]).update(exact="my a is not gone")).log()
    (remark,) = verified(events).remarks
    assert "was taken as true" in remark


@FORMATS
@pytest.mark.parametrize(
    ("standing", "changed"),
    [("standing conceal always", {"conceal": {"": 99}}), ("ask conceal", {"ask": {}})],
)
def test_standing_orders_that_are_not_followed(standing, changed, as_released, monkeypatch):
    run = Match._run

    def meddle(match, luck):
        for orders in match.held.seats:
            vars(orders.standing).update(changed)
        run(match, luck)

    monkeypatch.setattr(Match, "_run", meddle)
    with pytest.raises(audit.AuditError, match="does not follow from his mail and standing orders"):
        verified(Scripted(None, standing=standing).log(20), as_released)


def test_standing_orders_that_are_not_those_of_his_mail():
    events = Scripted(None, standing="standing conceal at 4").log(2)
    next(e for e in events if e.kind == "order").private["mails"][0]["standing"]["conceal"][""] = 99
    with pytest.raises(audit.AuditError, match="are not those that his mail gives"):
        verified(events)


@FORMATS
def test_loose_words_that_are_read_otherwise_today_give_a_remark(as_released, monkeypatch):
    events = Scripted(["I advance group B"]).log()
    monkeypatch.setattr(notation, "read", lambda text, table: EndTurn() if text[0] == "I" else read(text, table))
    (remark,) = verified(events, as_released).remarks
    assert re.search(r'turn \d+: seat 0\'s "I advance group B" was played as .*"is":"Move"', remark)


@pytest.mark.parametrize("name", ["official-a", "design-bids"])
def test_the_releases_files_hold_with_no_reader_and_other_standing_answers(name, monkeypatch):
    def unreadable(*_):
        raise Unreadable("these words have been retired")

    monkeypatch.setattr(notation, "read", unreadable)
    monkeypatch.setattr(notation, "read_design", unreadable)
    monkeypatch.setattr(model, "CONCEAL_AT", 1)
    monkeypatch.setattr(answer, "answer", lambda standing, table: Decline())
    monkeypatch.setattr(Match, "_choose", None)
    findings = check(bundle(name)["files"]["finished"]["content"].encode())
    assert "Played again, those orders give every ruling." in findings.proved
