"""Playing a seat's logged choices between two battles.

What is played is the whole answer in the referee's own spelling, so neither the reading of a player's words nor the
usual choices can change it. As for orders, typed words can fail a log only where they are that exact spelling.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations, takewhile

from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import AuditError, quoted
from referee.campaign import Campaign
from referee.campaign.events import ChoicesEvent
from referee.orders.errors import Unreadable
from referee.rules.model.questions import Illegal


def play_answer(campaign: Campaign, entries: Sequence[LogEntry]) -> list[str]:
    """`entries` begin with an `answer`. Returns remarks."""
    entry, private = entries[0], entries[0].event.private or {}
    seat, typed = entry.event.facts["seat"], private.get("lines", [])
    if seat not in campaign.state.asked:
        raise AuditError(f"seat {seat}'s choices are not open to him")
    his = [each.event for each in entries[1:] if each.event.facts.get("seat") == seat]
    replaced = any(each.kind == "answer" for each in takewhile(lambda each: each.kind != ChoicesEvent.kind, his))
    # Release 0.1.0 logged no reading, and another seat's is sealed until the end. The choices made are public.
    made = next((each.lines for each in ChoicesEvent.all_in(his) if not replaced), None)
    usual = campaign.question(seat).usual
    settled = private.get("read", usual if made is None else made)
    words_are_known = bool(private) or not entry.sealed
    remarks = _compare(campaign, seat, typed, settled) if words_are_known and (made or "read" in private) else []
    try:
        campaign.settle(seat, settled, private.get("usual", settled == usual or (words_are_known and not typed)))
    except (Illegal, Unreadable):
        raise AuditError(f"seat {seat}'s choices are not open to him") from None
    if private.get("usual") is False and not typed:
        raise AuditError(f"seat {seat}'s choices do not follow from his mail")
    return [f"Entry {entry.index}: {remark}." for remark in remarks]


def _compare(campaign: Campaign, seat: int, typed: list[str], settled: list[str]) -> list[str]:
    today = settled
    with suppress(Illegal, Unreadable):
        today = campaign.check(seat, typed)
    if sorted(today) == sorted(settled):
        return []
    # Several lines of a purchase are added up and spelt anew, so one of them alone proves nothing.
    whole = [line for line in today if not line.startswith("buy") or set(today) >= set(typed)]
    if any(line in whole and line not in settled for line in typed):
        raise AuditError(f"seat {seat}'s choices do not follow from his mail")
    both = settled, today
    words = quoted("; ".join(typed)) if typed else "usual answer"
    then, now = (", ".join(quoted(line) for line in one if line not in other) for one, other in permutations(both))
    return [f"seat {seat}'s {words} came to {then or 'less'}, where today it would come to {now or 'less'}"]
