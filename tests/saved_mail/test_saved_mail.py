"""`referee verify --mail` on games over the real desk."""

import mailbox
from dataclasses import replace
from random import Random

import pytest

from referee import audit
from referee.play import Match
from referee.play.outcome import Outcome
from tests.audit.test_commands import run
from tests.audit.toy import signed_file
from tests.desk.conftest import alice, bob, game, new_post, post  # noqa: F401
from tests.desk.post import TERMS, Player, begin, mover, play
from tests.desk.test_promises import pair, peek, written

# ruff: noqa: F811


def saved(player):
    sent = [raw for raw, _ in player.post.received if f"<{player.address}>".encode() in raw.split(b"\r\n")[0]]
    return [*sent, *(mail.raw for mail in player.box)]


@pytest.fixture
def verify(tmp_path):
    def verify(file, mails, mbox=False):
        folder = tmp_path / f"mail {len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        (folder / "game.audit.json").write_bytes(file)
        box = mailbox.mbox(folder / "Inbox") if mbox else None
        for number, raw in enumerate(mails):
            box.add(raw.replace(b"\r\n", b"\n")) if mbox else (folder / f"{number}.eml").write_bytes(raw)
        if mbox:
            box.close()
        return run("verify", folder / "game.audit.json", "--mail", folder)

    return verify


def finish(*players):
    return mover(*players).reply("resign").log


def messy(alice, bob, chance, turns):
    alice.ask(f"challenge {bob.address} {TERMS}\nsay [key:{'0' * 64}]")
    alice.reply("Hello\nstanding conceal at 3\ndeploy")
    alice.reply("seed too late")
    alice.reply("ask conceal\ndeploy")
    bob.reply("seed the quick fox\naccept\nZ: nonsense 9", bob.last)
    bob.reply("accept\ndeploy\n\nCheers, Bob")
    for player in alice, bob:
        player.reply("auto")
    noise = [
        "status", "A: fire 99 at Z", "auto\ncheck", "say Nice one", "standing conceal always", "ask nothing",
        "ask conceal", "standing hero nobody\naudit", "thanks!", "offer draw\ndecline draw", "history",
    ]  # fmt: skip
    while (player := mover(alice, bob)) and int(player.report["X-Referee-Turn"]) < turns:
        chance.choice([alice, bob]).reply(chance.choice(noise))
        if chance.random() < 0.15:
            player.reply("pass", player.box[2])
        player.reply(f"Hi there\n{written(player)}\nsay Your go\n\nYours" if chance.random() < 0.6 else "auto")


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "turns"), [(0, 8), (1, 50)])
@pytest.mark.rotated
def test_messy_honest_play_is_no_cheat(new_post, verify, seed, turns):
    alice, bob = pair(new_post(root=seed + 1))
    messy(alice, bob, Random(seed), turns)
    middle = alice.reply("audit").log
    whole = finish(alice, bob) if mover(alice, bob) else alice.report.log
    for file, player, mbox in (middle, alice, False), (whole, alice, True), (whole, bob, False):
        code, text = verify(file, saved(player), mbox)
        assert code == 0 and "are as he sent them" in text and "those in your invitation" in text, text
    assert "add the mail that you sent" in verify(whole, [mail.raw for mail in bob.box])[1]


@pytest.mark.slow
def test_different_histories_for_the_two_players(new_post, post, alice, bob, verify):
    begin(alice, bob)
    first = play(alice, bob, until_turn=3)
    other = new_post("other")
    for raw, arrived in post.received:
        other.deliver(raw, arrived)
    first.reply("pass")
    other.player(first.name.lower()).reply("auto")
    code, text = verify(finish(*pair(other)), saved(bob if first is alice else alice))
    assert code == 1 and "two histories" in text and ("turn 2:" in text or "turn 3:" in text)
    (key,), heads = audit.find_fingerprints(text), audit.find_heads(text)
    assert len(heads) == 2 and all(head.signed_by(key) for head in heads)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changed", "reason"),
    [({"signing_key": bytes(32)}, "another key"), ({"secret": bytes(32)}, "was rewritten"), ({}, "two histories")],
)
def test_another_key_secret_or_invitation(game, verify, changed, reason):
    first, _ = game
    events = audit.verify(first.reply("audit").log).events[:1]
    keys = replace(peek(first)[0].log.keys, **changed)
    events[0].facts |= {"key": keys.public_key, "commitment": keys.commitment}
    events[0].facts["terms"]["days"] = 1
    code, text = verify(signed_file(keys, events), saved(first))
    assert code == 1 and "FAILED: entry 0, turn 0:" in text and reason in text


def test_a_key_changed_in_mid_game(game, verify, monkeypatch):
    first, second = game
    file, head = second.reply("audit").log, audit.Log.head
    monkeypatch.setattr(
        audit.Log, "head", lambda log: head(audit.Log(replace(log.keys, signing_key=bytes(32)), log.tip))
    )
    first.reply("pass")
    assert "turn 1: the key was changed" in verify(file, saved(second))[1]


def test_a_withheld_ending(game, verify, monkeypatch):
    first, second = game
    file = second.reply("audit").log
    monkeypatch.setattr("referee.desk.upfront.match_reports.last_files", lambda game: {})
    first.reply("resign")
    assert "turn 1: the ending is withheld" in verify(file, saved(second))[1]


def test_a_seed_that_he_did_not_send(alice, bob, verify, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(audit, "seed_of", lambda *_: "to the host's liking")
        begin(alice, bob)
    assert "turn 0: your seed is logged as" in verify(bob.reply("audit").log, saved(bob))[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sent", "played", "reason"),
    [
        ("auto", "pass", "with other lines than you wrote"),
        ("standing conceal never\npass", "pass", "with other lines than you wrote"),
        ("pass\ncheck", "pass", "with other lines than you wrote"),
        (None, "pass", "not among the mail that you saved"),
        (None, "resign", 'has you write "resign"'),
    ],
)
def test_an_order_that_he_did_not_send(game, verify, sent, played, reason):
    first, _ = game
    first.reply(played, quote=False)
    raw, arrived = first.post.received.pop()
    if sent:
        first.post.received.append((raw.replace(b"\r\n\r\npass", f"\r\n\r\n{sent}".encode()), arrived))
    else:
        first.post.received.append((b"", arrived))
    code, text = verify(first.reply("audit").log, saved(first))
    assert code == 1 and "turn 1:" in text and reason in text


@pytest.mark.slow
@pytest.mark.parametrize("lines", ["pass", "standing conceal never"])
def test_an_order_answered_as_played_but_dropped(game, verify, monkeypatch, lines):
    first, second = game
    with monkeypatch.context() as patch:
        patch.setattr(Match, "submit", lambda *_, **__: Outcome(ordered=lines == "pass", settings=[lines]))
        first.reply(lines)
    play(first, second, until_turn=3)
    code, text = verify(finish(first, second), saved(first))
    assert code == 1 and "turn 1: your mail" in text and "is not in the log" in text


def test_a_folder_without_the_games_mail(game, verify):
    first, _ = game
    code, text = verify(first.reply("audit").log, [b"\xff\x00junk", b"From x\n\n", first.report.raw[:90]])
    assert (code, text.count("\n")) == (1, 1) and "no mail from the referee" in text


def test_plain_answers_and_a_second_spelling_are_as_he_sent_them(new_post, verify):
    alice, bob = pair(new_post())
    alice.ask(f"challenge {bob.address} {TERMS}")
    other = Player(bob.post, "Bob", "bob+home@players.test")
    other.reply("Sure, you're on!\ndeploy", bob.last)
    other.reply("yes", bob.last)
    alice.reply("auto")
    alice.reply("offer draw")
    code, text = verify(bob.reply("ok, good game", bob.last).log, saved(bob) + saved(other))
    assert code == 0 and "are as he sent them" in text, text


def test_an_undo_that_he_did_not_allow(game, verify):
    first, second = game
    first.reply("auto")
    first.reply("undo")
    second.reply("allow undo", quote=False)
    file, mails = finish(*game), saved(second)
    assert verify(file, mails)[0] == 0
    code, text = verify(file, [raw for raw in mails if b"allow undo" not in raw])
    assert code == 1 and 'the log has you write "allow undo"' in text


@pytest.mark.slow
def test_a_substitute_and_the_old_player_each_answer_for_their_own_mail(post, alice, bob, verify):
    carol = post.player("carol")
    begin(alice, bob)
    play(alice, bob, until_turn=3, orders=written)
    bob.reply(f"standing conceal never\nsubstitute {carol.address}")
    alice.reply("allow substitute")
    carol.reply("yes", carol.last)
    play(alice, carol, until_turn=6, orders=written)
    whole = finish(alice, carol)
    for player in alice, bob, carol:
        code, text = verify(whole, saved(player))
        assert code == 0 and "are as he sent them" in text, text
    code, text = verify(whole, [raw for raw in saved(alice) if b"\r\n\r\nallow substitute" not in raw])
    assert code and "allow substitute" in text
