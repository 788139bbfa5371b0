"""The mails of docs/club.md and docs/club-reference.md, sent as a new keeper and his members would."""

import json
import re

from sqlalchemy import delete

from referee.desk.registry import COMMANDS
from referee.store.journal import changes, rows
from referee.store.key_values import KeyValue
from tests.manual import follow, page

PAGES = ("club.md", "club-reference.md")


def copied(club):
    with club.database.transaction() as tx:
        return list(rows.every_row(tx.session.connection(), tx.keys))


def test_the_keepers_page_can_be_followed_and_the_mailboxs_copy_holds_all_of_it(new_club):
    club = new_club(host="host@example.org", members_only=None)
    snapshot = copied(club)
    follow(club, *PAGES)

    with club.database.transaction() as tx:
        changed = [(table, key) for _, table, key in changes.pending(tx.session)]
        record = list(rows.changed_rows(tx.session.connection(), tx.keys, changed))
    restored = new_club("restored", host="host@example.org", members_only=None)
    with restored.database.transaction() as tx:
        tx.session.exec(delete(KeyValue))
        rows.fill(tx.session.connection(), tx.keys, [*record, *snapshot])
    assert sorted(copied(restored)) == sorted(copied(club))
    assert {"host_act", "guest", "replay_note", "other_rating"} <= {json.loads(line)[0] for line in copied(restored)}


def test_every_command_on_the_page_is_one():
    named = [each for each in re.findall(r"`(host [^`]+)`", "".join(map(page, PAGES))) if each != "host help"]
    assert len(named) > 25
    for line in named:
        assert [call for call in COMMANDS.fitting(line.replace("NUMBER", "3")) if call.command.name != "host"], line
