import hashlib

import pytest

from referee import audit
from tests.desk.post import TERMS, begin, mover, play

CHALLENGE = f"challenge bob@players.test {TERMS}"


def log_of(player):
    return audit.verify(player.reply("audit").log)


def statuses(player):
    return [mail.status for mail in player.box]


def test_a_script_plays_a_whole_game_and_it_verifies(alice, bob):
    begin(alice, bob)
    assert play(alice, bob) is None
    assert alice.last.status == bob.last.status == "finished"
    file = alice.last.files[f"{alice.last.game}.audit.json"]
    verdict = audit.verify(file)
    assert verdict.head.over and bob.last.log == file
    for player in alice, bob:
        mails = [mail for mail in player.box if mail.game]
        assert audit.find_commitments(mails[0].text) == [(verdict.head.game, verdict.commitment)]
        assert audit.find_fingerprints(mails[0].text) == [verdict.key]
        assert all(mail["Subject"].endswith(mails[0]["Subject"]) for mail in mails)
        assert all(mails[0]["Message-ID"] in mail["References"] for mail in mails[1:])
        assert len({mail["Message-ID"] for mail in mails}) == len(mails)
        for mail in mails:
            head = audit.find_heads(mail.text)[0]
            assert head.signed_by(verdict.key) and head.hash == verdict.entries[head.count - 1].hash
    assert alice.reply("auto").status == "refused"
    assert alice.reply("say Well played").status == "info" and "Well played" in bob.last


def test_a_challenge_waits_for_its_confirmation(alice, bob):
    assert alice.write(CHALLENGE).status == "confirm" and not bob.box
    confirmation = alice.last
    assert alice.reply("", confirmation).status == "waiting" and statuses(bob) == ["invited"]
    assert bob.last["X-Referee-Turn"] == "0" and bob.last.game == alice.last.game
    assert alice.reply("yes again", confirmation).status == "info" and len(bob.box) == 1


def test_a_confirmation_runs_only_its_own_request_for_its_own_address(post, alice, bob):
    alice.write(f"challenge eve@players.test {TERMS}")
    confirmation = alice.write(CHALLENGE)
    post.player("eve").reply("yes", confirmation)
    assert not bob.box
    alice.reply(CHALLENGE, confirmation)
    assert statuses(bob) == ["invited"] and not post.boxes["eve@players.test"]


def test_a_held_request_lapses(post, alice, bob):
    alice.write(CHALLENGE)
    post.wait(days=8)
    assert "no command" in alice.reply("yes") and not bob.box


def test_a_known_players_challenge_needs_a_reply_to_something(post, game):
    first, _ = game
    carl = post.player("carl")
    assert first.write(f"challenge {carl.address} {TERMS}").status == "confirm" and not carl.box
    first.reply(f"challenge {carl.address} {TERMS}")
    assert statuses(carl) == ["invited"] and first.last.game == carl.last.game


@pytest.mark.parametrize(
    ("subject", "text"),
    [
        (CHALLENGE, "Thanks"),
        ("hi", "Challenge <Bob@Players.test> scenario A german vs\namerican\nThanks"),
        ("hi", f"Hello!\n\n{CHALLENGE}."),
    ],
)
def test_ways_to_write_a_challenge(alice, bob, subject, text):
    alice.reply("ok", alice.write(text, subject))
    assert statuses(bob) == ["invited"] and "German: Alice" in bob.last


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("challenge bob@players.test scenario ZZ german vs american", "no scenario"),
        ("challenge bob@players.test", "name the scenario"),
        (f"challenge bob {TERMS}", "Name one opponent"),
        (f"challenge alice@players.test {TERMS}", "cannot challenge yourself"),
        (f"challenge referee+x@club.test {TERMS}", "does not write to"),
        (f"{CHALLENGE} clock 99 days", "1 to 30"),
        (f"{CHALLENGE}\ndeploy", "too early"),
        (f"{CHALLENGE}\nseed early bird", "too early"),
        (f"chalenge bob@players.test {TERMS}", "Did you mean"),
    ],
)
def test_a_bad_challenge_is_refused(alice, bob, line, why):
    answer = alice.ask(line)
    assert answer.status == "refused" and why in answer and not bob.box


def test_set_up_takes_three_mails_with_the_suggested_line_ups(alice, bob):
    def line_up(mail):
        return "\n".join(line for line in mail.text.splitlines() if line.startswith("  group "))

    alice.ask(CHALLENGE)
    assert alice.reply(line_up(alice.last)).status == "waiting" and len(bob.box) == 1
    bob.reply(f"accept\n{line_up(bob.last)}")
    for _ in range(2):
        mover(alice, bob).reply("no terrain")
    assert mover(alice, bob).report["X-Referee-Turn"] == "1"


def test_seeds_come_with_the_first_reply_and_stand(alice, bob):
    alice.ask(CHALLENGE)
    refusal = bob.reply("accept\nseed lucky  seven\ngroup A: Nobody")
    assert refusal.status == "refused" and '"lucky seven"' in refusal and len(alice.box) == 2
    assert audit.find_heads(refusal.text)[0].count == 2
    assert bob.reply("accept\nseed other words").status == "refused"
    assert bob.reply("accept\nseed lucky seven").status == "waiting"
    message = alice.draft("auto", to=alice.report["Reply-To"])
    alice.post.deliver(message.as_bytes())
    expected = hashlib.sha256(f"{message['Message-ID']}\n{message['Date']}\nauto\n".encode()).hexdigest()
    assert expected in alice.last
    bob.reply("resign")
    seeds = {e.facts["seat"]: e.private["seed"] for e in log_of(alice).events if e.kind == "seed"}
    assert seeds == {0: expected, 1: "lucky seven"}


def test_the_host_says_so_and_seeds_first(new_post):
    post = new_post(host="bob@players.test")
    alice, bob = post.player("alice"), post.player("bob")
    begin(alice, bob)
    assert "bob is the host" in alice.box[1]
    play(alice, bob, until_turn=1)
    first = next(event for event in log_of(alice).events if event.kind == "seed")
    assert first.facts["seat"] == 1 and first.facts["seed"]


def test_solo_mail_has_low_priority_and_no_clock(post, alice):
    report = alice.ask(f"challenge solo {TERMS}")
    assert report.status == "your-move" and report.low and audit.find_commitments(report.text)
    play(alice, until_turn=3)
    assert alice.reply("offer draw").status == "refused"
    count = len(alice.box)
    post.wait(days=30)
    assert len(alice.box) == count and set(post.boxes) == {alice.address}
    assert audit.verify(alice.reply("resign").log).head.over


@pytest.mark.parametrize("ending", ["declined", "cancelled", "lapsed"])
def test_an_invitation_ends(post, alice, bob, ending):
    alice.ask(CHALLENGE)
    if ending == "lapsed":
        post.wait(days=7, seconds=1)
    else:
        bob.reply("decline") if ending == "declined" else alice.reply("cancel")
        assert ending in bob.last
    assert ending in alice.last
    assert bob.reply("accept").status == "refused"


def test_only_the_invited_accepts_and_orders_do_not(alice, bob):
    alice.ask(f"{CHALLENGE}\nsay Fancy a game?")
    assert "Fancy a game?" in bob.last
    assert alice.reply("accept").status == "refused"
    assert "have not accepted" in bob.reply("auto")
    assert "waits for you to reply" in bob.reply("help")
