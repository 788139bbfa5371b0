"""A mailbox that takes no +tags."""

import html
import re
from types import SimpleNamespace
from urllib.parse import unquote

import pytest

from referee.desk import HostConfig, mailer
from tests.desk.post import REFEREE, begin, mover, play


def test_a_game_is_played_by_subject_or_message_id_and_an_old_link_is_refused(new_post):
    post = new_post(reply_tags=False)
    alice, bob = post.player("alice"), post.player("bob")
    begin(alice, bob)
    first = play(alice, bob, until_turn=1)
    assert {mail["Reply-To"] for mail in alice.box + bob.box} == {REFEREE}

    def link():
        found = re.search(r'href="mailto:([^?]+)\?subject=([^&]+)', html.unescape(first.report.html))
        return unquote(found[2]), found[1]

    old = link()
    for turn, keep in enumerate([("subject",), ("id",)], 2):
        mover(alice, bob).reply("auto", keep=keep)
        play(alice, bob, until_turn=turn)
    assert mover(alice, bob) is first
    assert first.write("auto", *old).status == "refused"
    assert first.write("auto", *link()).status in ("waiting", "your-move")


@pytest.mark.parametrize(("letters", "tagged"), [(34, True), (35, False)])
def test_no_reply_address_has_over_64_characters_before_the_at(letters, tagged):
    context = SimpleNamespace(config=HostConfig("r" * letters + "@club.test"))
    assert ("+" in mailer.reply_address(context, "t" * 26, 12)) is tagged  # 34 + 1 + 26 + 3 = 64
