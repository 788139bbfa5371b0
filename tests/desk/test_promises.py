"""Hands stay hidden, the same mail signs the same history, and a turn takes one mail."""

import logging
import re
from random import Random

import pytest

from referee import audit
from referee.audit.checks import rerun, sequence
from referee.club_site.contents import published_games
from referee.club_site.site_pages import site_pages
from referee.desk.games.stored_game import StoredGame
from referee.play import Match
from referee.rules.shipped import CARDS
from tests.desk.post import TERMS, begin, mover, play
from tests.redealing import revealed

LOOK_UPS = "card 111\ncard Beck\nfirepower\nrule gully\nseen\nhint\nreplay\nnotes"


def peek(player):
    """His game as the desk holds it, and his seat."""
    post = player.post
    with post.database.transaction() as tx, post.desk.on_behalf(tx, "peek", post.now) as context:
        game = StoredGame.find(context, player.report.game)
        return game, next(seat.number for seat in game.seats if seat.address == player.address)


def written(player):
    """A whole turn in the notation, planned on a copy in which the cards that he cannot see are dealt anew."""
    game, seat = peek(player)
    match = Match.resume(game.state.match, game.shuffle)
    table = match.table.game
    if match.table.asked.kind in ("conceal", "hero"):
        return f"no {match.table.asked.kind}"
    other = table.sides[1 - seat]
    unseen = table.deck.pile + other.hand
    Random(game.log.tip.count).shuffle(unseen)
    other.hand, table.deck.pile = unseen[: len(other.hand)], unseen[len(other.hand) :]
    if not table.turn:
        return "deploy" if table.phase == "deploy" else "no terrain"
    match.submit(seat, ["auto"], luck=b"plan")
    lines = [line for line in match.take_receipt(seat).played if re.match("[A-EZ]: |discard|accept|reject|pass", line)]
    while lines and Match.resume(game.state.match, game.shuffle).submit(seat, [*lines, "check"]).refusal:
        lines.pop()  # it hung on a draw that only the copy made
    return "\n".join(lines or ["auto"])


def pair(post):
    return post.player("alice"), post.player("bob")


def bare(mail):
    files = "".join(each if isinstance(each, str) else each.decode() for each in mail.files.values())
    return mail.status, re.sub(r"[0-9a-f]{16,}", "", "\n".join([mail["Subject"], mail.text, mail.html, files]))


def site_at_the_end(alice, bob):
    """Bob's hand is never shown, since he resigns with it."""
    alice.reply("allow publishing")
    bob.reply("allow publishing\nclear comments\nresign")
    with alice.post.database.snapshot() as tx:
        context = alice.post.desk.for_reading(tx, alice.post.now)
        return site_pages(context, published_games(context)[0])


@pytest.mark.parametrize("asking", [pytest.param("ask nothing", marks=pytest.mark.slow), "ask conceal"])
def test_redealing_what_alice_cannot_see_changes_none_of_her_mail_a_watchers_or_the_site(new_post, monkeypatch, asking):
    def run(name, standing, orders):
        alice, bob = pair(new_post(name))
        begin(alice, bob)
        alice.reply(f"{asking}\nallow watchers")
        bob.reply("allow watchers\ncomment: " + standing)
        alice.post.player("carol").ask(f"watch {alice.report.game}")
        bob.reply(f"{asking}\nstanding hero nobody\n{standing}")
        alice.reply("allow hints\nnote: hold the Hero")
        bob.reply(f"allow hints\nnote: {standing}")
        for turn in 5, 10, 13, 14:
            play(alice, bob, until_turn=turn, orders=orders)
            for player in bob, alice:
                assert "Firepower at range" in player.reply(LOOK_UPS)
            for asker, asked in (alice, bob), (bob, alice):
                asker.reply("undo")
                assert "asks to undo" in asked.last
                asked.reply("refuse undo")
        alice.reply("undo")
        assert "taken back" in bob.reply("allow undo", bob.last)
        alice.reply("audit")
        return alice, bob

    plays = []
    alice, bob = run("one", "standing conceal never", lambda player: plays.append(written(player)) or plays[-1])
    game, seat = peek(bob)
    table = game.play.match.table.game
    assert (table.deck.number, table.deck.shuffles) == (1, 2)
    with game.context.tx.session:  # or it would keep the write lock
        log = game.all_events(notes=True)
    shown = revealed(event.seen_by(1 - seat) for event in log)
    dealt = revealed(event for event in log if event.kind == "deal")
    hand = [card for card in table.sides[seat].hand if card not in shown]
    unseen = [card for card in table.deck.pile if card not in shown | dealt]
    spare = [card for card in unseen if all(face.kind == "concealed" for face in CARDS[card].faces)]
    swaps = dict(zip(hand, spare, strict=False))
    swaps |= {new: old for old, new in swaps.items()}
    assert len(swaps) >= 4
    fair, again = audit.shuffle, iter(plays)
    for module in audit, rerun, sequence:  # the verifier too, since only a game that verifies is published
        monkeypatch.setattr(module, "shuffle", lambda *words: [swaps.get(card, card) for card in fair(*words)])
    other_alice, other_bob = run("two", "standing conceal at 40", lambda player: next(again))
    assert bare(other_bob.report) != bare(bob.report)
    assert any("the automatic player would write" in mail for mail in alice.box)
    assert list(map(bare, other_alice.box)) == list(map(bare, alice.box))
    # The token in a watcher's subject is a keyed hash of the mail that moved the game.
    watched, watched_again = (
        [re.sub(r"\[\w{6}-\w{19}\]", "", bare(mail)[1]) for mail in each.post.player("carol").box]
        for each in (alice, other_alice)
    )
    assert len(watched) > 14 and watched_again == watched
    redealt = site_at_the_end(other_alice, other_bob)
    monkeypatch.undo()
    assert f"game-{game.id}.html" in redealt and redealt == site_at_the_end(alice, bob)


def test_the_same_mail_signs_the_same_history_and_gets_the_same_answers(new_post, post, alice, bob):
    begin(alice, bob)
    play(alice, bob, until_turn=4).reply("say Enough\nresign")
    restored = new_post("restored")
    for raw, arrived in post.received:
        restored.deliver(raw, arrived)
    for player in alice, bob:
        assert [mail.raw for mail in restored.boxes[player.address]] == [mail.raw for mail in player.box]
    assert alice.last.status == "finished"


def test_no_card_mark_or_secret_is_stored_or_logged(post, alice, bob, caplog):
    caplog.set_level(logging.DEBUG, "referee")
    begin(alice, bob)
    play(alice, bob, until_turn=3)
    post.sending = False
    alice.reply("standing conceal at 4\nsay pelican\nnote: cormorant")
    post.player("carl").write("say flamingo")
    game, _ = peek(alice)
    hand = re.findall(r"(?m)^- (.*? #\d+)", alice.report.text)
    hidden = [
        *hand,
        "conceal",
        "pelican",
        "cormorant",
        "flamingo",
        alice.report["Subject"][-17:-1],
        game.log.keys.secret.hex(),
    ]
    stored = b"".join(path.read_bytes() for path in post.state.iterdir()) + caplog.text.encode()
    assert hand and alice.address.encode() in stored and game.log.keys.secret not in stored
    assert [word for word in hidden if word.encode() in stored] == []


@pytest.mark.slow
@pytest.mark.rotated(each="orders")
@pytest.mark.parametrize("number", range(20))
@pytest.mark.parametrize("orders", [lambda player: "auto", written], ids=["auto", "written"])
def test_a_turn_takes_one_mail(post, orders, number):
    one, other = post.player(f"one{number}"), post.player(f"other{number}")
    begin(one, other, TERMS.replace("scenario A", f"scenario {'ABC'[number % 3]}"))
    play(one, other, orders=orders)
    assert one.last.status == "finished" and not mover(one, other)
    mails = sum(mail.status == "your-move" and mail["X-Referee-Turn"] != "0" for mail in one.box + other.box)
    assert mails <= 1.1 * int(one.last["X-Referee-Turn"])
