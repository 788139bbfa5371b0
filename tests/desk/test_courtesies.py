"""Which ignored lines the answer to a mail lists, and what it says to a complaint or a question."""

from contextlib import closing

import pytest

from referee.desk.complaints import concern
from referee.desk.courtesies import without_courtesies
from tests.desk.post import Post, begin, play


def test_greetings_and_sign_offs_are_not_listed():
    lines = ["Hello there,", "Nice weather.", "Cheers, Sam", "Thanks,", "Sam J. O'Neil", "Leeds"]
    assert without_courtesies(lines, "Bob") == ["Nice weather."]


@pytest.mark.parametrize("signature", ["Sam", "sam", "- Sam", "Sam Hill."])
def test_his_own_name_is_not_listed(signature):
    assert without_courtesies([signature, "Beck"], "Sam Hill") == ["Beck"]


def test_a_greeting_with_more_to_it_is_listed():
    lines = ["Hi, send the lads in", "Charge"]
    assert without_courtesies(lines, "Sam") == lines
    assert without_courtesies(["Thanks", "dig in lads"], "Sam") == ["dig in lads"]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Hang on, I said the bigger one.", "complaint"),
        ("That isn\u2019t right. Can I have it back?", "complaint"),
        ("Why do I only have four cards?", "question"),
        ("Nice weather. See https://example.org/?a=1", ""),
    ],
)
def test_complaints_and_questions_are_told_from_chatter(line, kind):
    assert concern([line]) == kind


def test_a_complaint_is_told_the_way_forward_once_with_or_without_orders(tmp_path):
    with closing(Post(tmp_path)) as post:
        ann, bob = post.player("ann"), post.player("bob")
        begin(ann, bob)
        player = play(ann, bob, until_turn=1)
        for orders in ("", "pass\n"):
            answer = player.reply(f"{orders}That is not what I meant.\nCheers,\nSam", quote=False)
            assert " ".join(answer.text.split()).count('"dispute turn N: WHY"') == 1
            assert '"Cheers,"' not in answer.text and '"Sam"' not in answer.text
