"""The words for what seldom comes up in a test's games: rare events, and the notices to the host."""

from datetime import UTC, datetime

import pytest

from referee.reports import Templates
from referee.reports.narration import Viewer, event_blocks
from referee.reports.outline import outline
from referee.reports.short_story import fold
from referee.rules.model.events import Event
from tests.reports.parts import flat

TEMPLATES = Templates()
ANN = Viewer(0, ["german", "american"], ["Ann", "Bob"], (), ())
FACTS = {"group": [0, "A"], "target": [1, "B"], "man": "Beck", "strength": [["strength", 3, "6.4"]], "weapon": "LMG"}
WHEN = datetime(2026, 3, 2, 9, tzinfo=UTC)
RESTORED = {"taken": WHEN, "whole": False, "certain": False, "blind": False, "paused": [], "gone": []}


def text_of(blocks):
    return flat(" ".join(block.fields[0] for block in blocks))


@pytest.mark.parametrize(
    ("kind", "facts", "words"),
    [
        ("fire", {"cards": [], "flame": True}, "Your A fired at their B with a flamethrower, strength 3"),
        ("concealed", {"value": 2, "against": "ordnance"}, "Concealed -2 then lowered the To Hit number"),
        ("concealed", {"value": 2, "against": "overrun"}, "Concealed -2 then lowered the attack"),
        ("buttoned", {"pinned": True}, "Beck PINNED"),
        ("crew_killed", {}, "Beck's crewman KILLED"),
        ("malfunction", {"ruined": True}, "In your A, Beck's LMG was RUINED"),
        ("sniper_check", {"found": False, "left": 0}, "Your A did not find the sniper"),
        ("sniper_check", {"found": True, "left": 1}, "found the sniper, with 1 still to find"),
        ("sniper_check", {"found": True, "left": 0, "seat": 1}, "their Snipers are now Cower cards"),
        ("ordnance", {"at_crew": True}, "Beck of your A fired the LMG at the crew of their B"),
        ("boxed_attack", {}, "trength 3 on the armour or shield"),
        ("overrun", {}, "Your A overran their B, strength 3"),
        ("radio", {}, "Your A called artillery on their B, strength 3"),
        ("fire_mission", {"lands": True}, "was on target"),
        ("fire_mission", {"lands": False}, "missed"),
        ("demolition", {}, "Beck of your A set off his demo charge on their B, strength 3"),
        ("bog", {"bogged": True}, "Beck of your A BOGGED"),
        ("rally", {"men": [], "value": 0}, "Your A played Rally All"),
        ("moves", {"way": 1, "chit": 2, "to": "B"}, "Your A advanced to chit 2, heading for B"),
        ("ford", {"across": True}, "Beck of your A forded"),
        ("ford", {"man": "", "across": False}, "Your A failed to ford"),
        ("repair", {"mended": False, "ruined": True}, "failed to repair his LMG, and a bad draw RUINED it"),
    ],
)
def test_a_rare_event_in_a_brief_report(kind, facts, words):
    assert words in text_of(
        fold(event_blocks(TEMPLATES.shipped, [Event(kind, "9.99", FACTS | facts)], ANN, full=False))
    )


@pytest.mark.parametrize(
    ("kind", "facts", "words"),
    [
        ("say", {"seat": 1, "text": "Hi"}, 'Bob: "Hi"'),
        ("ruling", {"outcome": "award", "winners": [0], "why": "Late"}, 'The host ruled: award to Ann. "Late"'),
        ("go on", {"lapsed": True}, "The dispute lapsed, and the game went on."),
        ("substitute", {"name": "Cy", "seat": 1}, "Cy took over the seat of Bob, as a substitute."),
        ("annulled", {"by": "host", "why": "Twice"}, 'The game was annulled by the host. "Twice"'),
        ("date", {}, "The referee's date went back, and the time for this turn began again."),
        ("version", {"rules": "2"}, "From here on, version 2 of the rules."),
    ],
)
def test_a_note_in_the_replay(kind, facts, words):
    assert text_of(outline(TEMPLATES.shipped, "replay/notes.txt", notes=[Event(kind, "", facts)], eyes=ANN)) == words


NOTICES = [
    ("blocked", {"recipient": "bob@x.test"}, "blocked a mail from r@x.test to bob@x.test"),
    ("cannot_read", {"trouble": "No route."}, "trouble with its mailbox. No route. It keeps trying"),
    ("cannot_send", {"trouble": "Over quota."}, "Over quota. No mail is lost"),
    ("fault", {"lane": "abcdef", "fault": "KeyError"}, "in abcdef. A reminder or deadline there may be missed"),
    ("job_failed", {"game": "abcdef", "fault": "KeyError"}, "referee ruling abcdef go-on"),
    ("probe", {}, "You can delete it"),
    ("quota", {"used": 400, "limit": 450, "hours": 24}, "400 of the 450 mails that it may send in a day"),
    ("quota", {"used": 40, "limit": 45, "hours": 1}, "40 of the 45 mails that it may send in an hour"),
    ("restored", RESTORED | {"whole": True, "certain": True}, "2026-03-02, 09:00 UTC. The restore is exact"),
    ("restored", RESTORED | {"whole": True}, "no play since then, so all games go on"),
    ("restored", RESTORED | {"blind": True, "paused": ["abcdef"]}, "given again. Paused: abcdef"),
    ("restored", RESTORED | {"gone": ["abcdef"]}, "begun after the backup: abcdef"),
    ("second_referee", {}, "the newer one stops by itself"),
    ("set_aside", {"number": 7, "sender": "", "arrived": WHEN, "fault": "x"}, "mail 7, from an unknown sender on"),
    ("simplified", {"form": "text-only"}, "here is its text alone"),
    ("simplified", {"form": "notice"}, 'Reply "status"'),
    ("unsaved", {"folder": "Backup", "cause": "full"}, "folder Backup of its mailbox. Cause: full"),
    ("withheld", {"folder": "INBOX", "uid": 5}, "UID 5 in INBOX"),
]


def test_every_notice_to_the_host():
    assert sorted({f"host/{name}.txt" for name, _, _ in NOTICES}) == TEMPLATES.names("host")
    for name, facts, words in NOTICES:
        assert words in flat(TEMPLATES.render(f"host/{name}.txt", address="r@x.test", **facts)), name
