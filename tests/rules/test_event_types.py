from pathlib import Path

import pytest
from mypy import api

from referee.campaign.events import CAMPAIGN_EVENTS
from referee.rules.cardplay.deck import cards_moved
from referee.rules.cardplay.events import CardsMovedEvent
from referee.rules.dyo.events import BidsEqualEvent, FirstMoveEvent
from referee.rules.event_kinds import GAME_EVENTS
from referee.rules.model.event_types import EventTypes, Fact, TypedEvent, logged, unlogged
from referee.rules.model.events import Event
from referee.rules.model.facts import DrawnFact, GroupFact, TallyFact
from referee.rules.model.state import Group, Spot
from referee.rules.model.tally import Tally
from referee.rules.sequence.undo import UndoEvent
from referee.rules.shipped import CARDS


class SampleEvent(TypedEvent, kind="sample"):
    firer: GroupFact = logged("group")
    card: DrawnFact = logged("drawn")
    working: TallyFact = logged("strength")
    more: Fact[int | None] = logged("others", default=None)
    aside: Fact[bool] = unlogged("aside")


def sample():
    return SampleEvent(
        "6.5", firer=Group(1, 0, "B"), card=CARDS[20], working=Tally([("Woods", -2, "8.31")]), aside=True
    )


def subclasses(base):
    return [each for child in base.__subclasses__() for each in (child, *subclasses(child))]


def test_an_event_is_logged_under_its_keys_and_read_back_by_its_attributes():
    facts = {"group": [0, "B"], "drawn": {"card": 20, "rnc": 2, "red": True}, "strength": [["Woods", -2, "8.31"]]}
    assert sample().to_log() == Event("sample", "6.5", facts) and sample().aside
    read = SampleEvent.from_log(Event("sample", "6.5", facts))
    assert (read.rule, read.firer, read.card, read.working.total, read.more) == (
        "6.5",
        Spot(0, "B"),
        (20, 2, True),
        -2,
        None,
    )
    assert SampleEvent.from_log(Event("other", "6.5", facts)) is None


def test_a_private_fact_is_in_the_private_part_alone():
    event = cards_moved("4.4", [25], "hand:0", "discard", hidden_by=0)
    assert event == Event("cards", "4.4", {"from": "hand:0", "to": "discard", "count": 1}, 0, {"cards": [25]})
    assert [CardsMovedEvent.from_log(event.seen_by(seat)).cards for seat in (0, 1, None)] == [[25], [], []]


def test_the_steps_of_one_kind_are_told_apart():
    event = FirstMoveEvent("4.1", seat=1).to_log()
    assert event == Event("design", "4.1", {"step": "first", "seat": 1})
    assert type(GAME_EVENTS.read(event)) is FirstMoveEvent and BidsEqualEvent.from_log(event) is None


@pytest.mark.parametrize("names", [{"kind": "shot"}, {"kind": "design"}, {"kind": "design", "step": "first"}])
def test_two_types_for_one_kind_are_refused(names):
    with pytest.raises(ValueError, match=f'two events have the kind "{names["kind"]}"'):
        EventTypes([*GAME_EVENTS.types, type("SecondEvent", (TypedEvent,), {}, **names)])


def test_every_declared_type_is_listed():
    ours = [each for each in subclasses(TypedEvent) if each.__module__.startswith("referee.")]
    declared = {each for each in ours if not set(each.__subclasses__()) & set(ours)}  # not the bases
    assert declared == {*GAME_EVENTS.types, *CAMPAIGN_EVENTS.types, UndoEvent}  # an undo is no ruling
    assert "undo" not in GAME_EVENTS.by_kind


@pytest.mark.parametrize("forged", [None, 3, "Woods", [3], [[3, -2, "8.31"]], [["Woods", -2]], {"0": "Woods"}])
def test_wording_of_another_shape_does_not_pass_for_a_sum(forged):
    types, event = EventTypes([SampleEvent]), sample().to_log()
    other = Event(event.kind, event.rule, event.facts | {"strength": forged})
    assert types.without_wording(other) != types.without_wording(event)


@pytest.mark.slow
def test_mypy_finds_a_wrong_or_missing_fact_where_it_is_told(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    program = """from referee.rules.model.state import Group
from referee.rules.combat.events import SniperEvent
def tell(group: Group) -> int:
    SniperEvent("14.1", seat=0, target=group, card=1, pins=2)
    SniperEvent("14.1", seat=0, target="A", card=1, pins=2, kills=5)
    SniperEvent("14.1", seat=0, target=group, card=1, pins=2, kills=5, range=1)
    return SniperEvent("14.1", seat=0, target=group, card=1, pins=2, kills=5).target.seat
"""
    report = api.run(["--config-file=", "--follow-imports=silent", "--cache-dir=/dev/null", "-c", program])[0]
    errors = [(line.split(":")[1], line.split()[-1]) for line in report.splitlines() if ": error:" in line]
    assert errors == [("4", "[call-arg]"), ("5", "[arg-type]"), ("6", "[call-arg]")]
