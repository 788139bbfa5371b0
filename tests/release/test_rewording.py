"""The release's files verify, and its games open, when every label is reworded. Nothing else in them may differ."""

import json
from contextlib import closing
from copy import deepcopy

import pytest

from referee import audit
from referee.audit.campaign.verifier import verify_campaign
from referee.audit.log.encoding import canonical
from referee.campaign.events import CAMPAIGN_EVENTS
from referee.rules.event_kinds import GAME_EVENTS
from referee.rules.model.event_types import EventTypes, WordingFact
from referee.rules.model.game_data import FIRST
from referee.rules.model.state import Man
from referee.rules.model.tally import Tally
from referee.rules.model.terrain_types import GROUND
from tests.games import SWEEP
from tests.release.kept import bundle, open_save, position
from tests.release.test_release import FILES, SAVES, beyond, verified

QUICK = ("campaign-short", "design-drawn", "newsletter-iwo", "official-b", "official-u")
FINISHED = [name for name, label in FILES if label == "finished"]


def quick_or_slow(names):
    marked = [pytest.param(name, marks=SWEEP * (name not in QUICK)) for name in dict.fromkeys(names)]
    return pytest.mark.parametrize("name", marked)


@pytest.fixture
def reworded(monkeypatch):
    """Every weapon, kind of ground, term of a sum and sentence has other words, and no two the same."""
    for at, each in enumerate((*FIRST.weapons.values(), *GROUND.values())):
        monkeypatch.setitem(vars(each), "name", f"Ding {at}")
    add, change = Tally.add, Man.change
    monkeypatch.setattr(Tally, "add", lambda tally, what, *rest: add(tally, what[::-1], *rest))
    monkeypatch.setattr(Man, "change", lambda man, figure, why, *rest: change(man, figure, why[::-1], *rest))
    monkeypatch.setattr(WordingFact, "write", lambda fact, text: f"anders: {text[::-1]}")


@quick_or_slow(FINISHED)
def test_a_file_verifies_after_rewording(name, reworded):
    kept = bundle(name)["files"]["finished"]
    assert not beyond(verified(kept["content"].encode())[1], kept["unchecked"] or ())


@pytest.mark.parametrize("name", ["campaign-short", "official-b"])
def test_it_would_not_if_wording_were_compared(name, reworded, monkeypatch):
    monkeypatch.setattr(EventTypes, "without_wording", lambda types, event: event)
    with pytest.raises(audit.AuditError):
        verified(bundle(name)["files"]["finished"]["content"].encode())


@quick_or_slow(name for name, _ in SAVES)
def test_a_save_opens_after_rewording(name, reworded, tmp_path):
    for label, kept in bundle(name)["saves"].items():
        with closing(open_save(kept, tmp_path / label)) as post:
            assert {game: position(post, game) for game in kept["positions"]} == kept["positions"]


def leaves(value, path=()):
    if isinstance(value, (dict, list)):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, step))
    else:
        yield path, value


def changed(event, path, value):
    inner = (event := deepcopy(event)).facts
    for step in path[:-1]:
        inner = inner[step]
    inner[path[-1]] = value
    return event


def logs(name):
    content = bundle(name)["files"]["finished"]["content"].encode()
    if json.loads(content)["format"] != "upfront-campaign":
        return [(GAME_EVENTS, audit.verify(content))]
    found = verify_campaign(content)
    return [(CAMPAIGN_EVENTS, found.log), *((GAME_EVENTS, game) for game in found.games)]


@quick_or_slow(name for name in FINISHED if name not in ("invitation-declined", "invitation-expired"))  # no rulings
def test_every_number_rule_card_man_and_outcome_is_still_compared(name):
    """Each value of each shape of ruling is forged in turn. Only a label, a name of a thing or a sentence passes."""
    for types, verdict in logs(name):
        rulings = [event for event in verdict.events if event.rule]
        samples = {(event.kind, *path): (event, path, old) for event in rulings for path, old in leaves(event.facts)}
        assert samples
        for event, path, old in samples.values():
            forged = changed(event, path, f"{old}1" if isinstance(old, str) else (old or 0) + 1)
            if canonical(types.without_wording(forged).facts) == canonical(types.without_wording(event).facts):
                whole = path in (("what",), ("why",), ("name",), ("weapon",)) and event.kind != "result"
                label = path[2:] and path[-1] == int("awards" in path) and (path[0] != "firers" or path[3:])
                assert isinstance(old, str) and (whole or label), (event.kind, path)
