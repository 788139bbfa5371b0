"""The host's commands by mail."""

from datetime import timedelta

import pytest

from referee.desk import long_text
from referee.store import outbox
from referee.store.outbox import Departure
from tests.club.clubhouse import match
from tests.club.workbooks import workbook
from tests.desk.post import begin


def order(officer, text):
    """Reply to his latest mail outside a game, or else write anew and confirm."""
    own = [mail for mail in officer.box if not mail.game and mail.status != "confirm"]
    return officer.reply(text, own[-1]) if own else officer.ask(text)


@pytest.fixture
def host(club):
    return club.player("host")


@pytest.fixture
def pair(club):
    ann, bob = club.seed(["ann", "bob"])
    begin(ann, bob)
    return ann, bob


@pytest.mark.parametrize("reply", ["host players", "What is this?", "no", "yes, but only if he agrees"])
def test_a_forged_from_changes_nothing(club, host, reply):
    asked = host.write("host deputy eve@players.test\nhost block ann@players.test")
    assert asked.status == "confirm" and "host block ann@players.test" in asked
    host.reply(reply, asked)
    answer = order(host, "host players\nhost log")
    assert "People: 1." in answer and "No act" in answer and list(club.boxes) == [host.address]


def test_neither_a_forged_stop_nor_a_copied_reply_lets_another_act_for_the_host(club, host):
    assert host.write("stop").status == "confirm"
    first = order(host, "host players\n\nHal\nHost of the club")
    assert "stopped" not in first and "signature" not in first
    assert "new mark" in host.reply("host games", first, Cc="ann@players.test")
    assert host.reply("host deputy ann@players.test", first).status == "confirm"


def test_only_an_officer_gives_the_commands_and_a_games_mark_is_not_enough(club, host):
    ann = club.player("ann")
    assert "is for the club's host" in ann.ask("host players")
    begin(host, ann)
    assert host.reply("host block bob@players.test").status == "confirm"
    assert "bob@players.test is blocked" in host.reply("yes", host.last)
    assert ann.reply("host unblock bob@players.test").status == "refused"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("host admit bob@", "no email address"),
        ("host blok bob@players.test", "host block ADDRESS"),
        ("host ruling abcdef void", 'no game "abcdef"'),
        ("host unblock bob@players.test", "is not blocked"),
        ("host import", "Attach the list"),
        ("host ladder count", "host ladder propose"),
        ("host recovery-key", "none of the host's commands"),
    ],
)
@pytest.mark.slow
def test_a_bad_command_names_its_cause_and_changes_nothing(club, host, line, cause):
    answer = order(host, f"host admit ann@players.test\n{line}")
    assert answer.status == "refused" and cause in answer and "`referee" not in answer, answer
    assert "People: 1." in order(host, "host players") and list(club.boxes) == [host.address]


@pytest.mark.slow
def test_nobody_rules_on_his_own_game_but_a_deputy_rules_on_the_hosts(club, host):
    ann, dan = club.seed(["ann", "dan"])
    order(host, "host deputy dan@players.test")
    begin(host, ann)
    game = ann.reply("dispute turn 0: why").game
    assert f"host ruling {game} void" in dan.last and "YOUR HAND" not in dan.last and not dan.last.files
    for line in f"ruling {game} void", f"annul {game}", f"pause {game}", "block ann@players.test", "forget Ann":
        assert order(host, f"host {line}").status == "refused", line
    assert "Only the host" in order(dan, "host deputy ann@players.test")
    assert order(dan, "host block host@players.test").status == "refused"
    order(dan, f"host ruling {game} award Ann: He left")
    assert ann.last.status == "finished" and "goes to Ann" in ann.last
    assert f"dan@players.test: ruling {game} award" in club.host("acts").said
    own = match(dan, ann)
    assert "cannot rule on it" in order(dan, f"host ladder settle {own} winner Dan: I say so")
    order(host, "host deputy remove Dan")
    assert order(dan, "host players").status == "refused"


@pytest.mark.slow
def test_a_paused_game_takes_no_orders_and_its_clock_stands(club, host, pair):
    ann, bob = pair
    game = ann.report.game
    assert club.host("pause", game, "--why", "Holidays").exit_code == 0 and "Holidays" in bob.last
    mover = next(each for each in pair if each.report.status == "your-move")
    assert mover.reply("auto").status == "refused"
    club.wait(days=30)
    order(host, f"host resume {game}")
    assert (bob if mover is ann else ann).reply("claim").status == "refused"
    assert mover.reply("auto").status != "refused"


@pytest.mark.slow
def test_blocking_and_forgetting_tell_those_touched_and_leave_no_address_in_the_log(club, host, pair):
    ann, bob = pair
    order(host, "host block Bob")
    assert "blocked your address" in bob.last and "blocked Bob" in ann.last
    asked = order(host, "host forget bob@players.test")
    assert asked.status == "confirm" and "for good" in asked
    assert "Games erased: 1" in host.reply("yes", asked) and ann.last.status == "finished"
    log = order(host, "host log\nhost players")
    assert "block (forgotten)" in log and "bob@" not in log.text


def test_forgetting_is_warned_of_whatever_else_was_confirmed(club, host):
    club.seed(["ann"])
    under_a_yes = host.reply("yes\nhost forget ann@players.test", host.write("name Hal"))
    anew = host.ask("host forget ann@players.test")
    assert any("for good" in mail and mail.status == "confirm" for mail in host.box[:-2]), under_a_yes
    assert anew.status == "confirm" and not any("Games erased" in mail for mail in host.box)
    assert "Games erased: 0" in host.reply("yes", anew)


def test_a_turkish_keyboard_gives_the_same_commands_and_keeps_its_names(club, host):
    assert "ann@players.test is" in order(host, "HOST ADM\u0130T ann@players.test") and host.last.status == "info"
    assert "\u0130lker" in order(host, "name \u0130lker")


def test_many_announcements_in_a_mail_have_it_parsed_once_for_their_lists(host, monkeypatch):
    parsed, list_items = [], long_text._list_items
    monkeypatch.setattr(long_text, "_list_items", lambda letter: parsed.append(letter) or list_items(letter))
    host.write("*host announce Hello*\n*all*\n" * 5)
    assert len(parsed) == 1


def test_an_announcement_stays_text_and_passes_over_those_who_opted_out(club, host):
    ann, bob = club.seed(["ann", "bob"])
    bob.ask("announcements off")
    text = "Rules for April:\n\n1. To leave, write\nstop\n2. See https://example.org/cup\n\nchallenge solo scenario A"
    answer = order(host, f"host announce {text}\nhost deputies")
    assert "goes to 1 person" in answer and "Deputies: nobody" in answer
    assert text in ann.last.text and ann.last.low and "April" not in bob.last


def test_announcements_leave_half_the_quota_to_the_games(new_club):
    club = new_club(quotas=((timedelta(days=1), 10),))
    players, host = club.seed(), club.player("host")
    with club.database.transaction() as tx:
        for _ in range(2):
            outbox.note_departure(tx.session, Departure(left=club.now, recipient="x"), timedelta(days=1))
    assert "wait their turn, so that games are not held up: 4" in order(host, "host announce Hello")
    assert sum(bool(each.box) for each in players) == 10 // 2 - 2
    club.wait(days=1)
    assert [len(each.box) for each in players] == [1] * 7


@pytest.mark.slow
def test_the_digest_comes_only_with_something_to_say(club, host, pair):
    ann, bob = pair
    club.wait(seconds=1)
    club.wait(days=7)
    assert "NO MOVE FOR A WEEK" in host.last and ann.report.game in host.last
    club.wait(days=6)
    ann.reply("dispute turn 0")
    club.wait(days=1)
    assert "IN DISPUTE" in host.last and "NO MOVE" not in host.last
    bob.reply("resign")
    mails = len(host.box)
    club.wait(days=7)
    assert len(host.box) == mails
    assert "comes every week" in host.ask("host digest weekly")
    club.wait(days=7)
    assert "No game is stalled" in host.last and "a week without it" in host.last
    mails = host.reply("host digest when needed", host.last) and len(host.box)
    club.wait(days=7)
    assert len(host.box) == mails


@pytest.mark.slow
def test_members_come_from_an_attached_workbook_after_the_confirmation(new_club):
    club = new_club(members_only=None)
    host, sheet = club.player("host"), workbook([["Rung", "Name", "Email"], [1, "Ann Lee", "ann@players.test"]])

    def attach(text):
        mail = host.draft(text)
        mail.add_attachment(sheet, maintype="application", subtype="octet-stream", filename="Club.XLSX")
        club.deliver(mail.as_bytes())
        return host.reply("yes", host.last)

    assert "This was a check" in attach("host import check") and club.rungs == ""
    assert "members only" in attach("host welcome Hello there\nhost import") and club.rungs == "Ann Lee"
    assert "Hello there" in club.player("ann").last
    assert set(order(host, "host ladder export").files) == {"standings.html", "standings.csv"}


@pytest.mark.slow
def test_the_ladder_is_kept_by_mail(club, host):
    ann, bob, cat = club.seed(["ann", "bob", "cat"])
    order(host, "host ladder place Cat 1\nhost ladder propose Four months\nfor a match")
    assert club.rungs == "Cat Ann Bob" and "Four months for a match" in ann.last
    order(host, f"host ladder settle {match(bob, cat)} winner Bob: No move for weeks")
    assert club.rungs == "Bob Cat Ann" and "No move for weeks" in cat.last
