import html
import textwrap

import pytest

from referee.desk.intake import rate_limits
from tests.dice.counter import ALICE, BOB, CAROL, entries, heading, known, opened, seal

AWKWARD = (
    "  1.  A Par\u2013Bur\t\u201cquoted\u201d \u00e9\u200b \U0001f3b2\n* bullet\n\n\n> not a quote\n-- \nstop\nend\n"
    f"roll 2d6 to {CAROL}\nSent from my iPhone\n-----\nOn Monday, Bob wrote:\n<b>&amp;</b> {{{{ 7 }}}}  "
)


@pytest.mark.parametrize("confirmed", [False, True])
def test_the_text_survives_as_written_and_none_of_it_is_run(alice, bob, post, confirmed):
    text = f"Hello!\n\nseal to {BOB} for my set-up:\n{AWKWARD}\nend seal\n\nname Al\n-- \nAlice"
    receipt = alice.ask(text) if confirmed else alice.reply(text)
    assert "| * bullet" in receipt and 'go by "Al"' in receipt
    (deposit,) = entries(bob.last, "deposit")
    assert deposit["commitment"] in bob.last.text.replace("\n", "")
    assert "bullet" not in bob.last.text + bob.last.html + str(bob.last.files) + str(bob.reply("envelopes").files)
    assert "no sealed envelope" in bob.reply(f"open {heading(receipt)['id']}")
    alice.reply("open envelope")
    assert opened(bob.last) == {ALICE: AWKWARD} and "| &lt;b&gt;&amp;amp;" in bob.last.html
    assert not post.boxes[CAROL] and bob.reply(f"roll d6 to {ALICE}").status == "info"


def test_the_text_is_encrypted_at_rest(alice, bob, post):
    post.sending = False
    alice.write(f"seal to {BOB} for Zanzibar:\nTimbuktu\nend seal")
    seal(alice, f"to {BOB} for Zanzibar", "Timbuktu")
    kept = b"".join(path.read_bytes() for path in post.state.iterdir())
    assert BOB.encode() in kept and b"Timbuktu" not in kept and b"Zanzibar" not in kept


@pytest.mark.slow
def test_equal_texts_have_unlike_commitments(alice, bob):
    seal(alice, f"to {BOB}")
    one, other = entries(seal(bob, f"to {ALICE}"), "deposit")
    assert one["commitment"] != other["commitment"]


def test_all_open_when_all_have_deposited(alice, bob, post):
    carol = post.player("carol")
    name = heading(seal(alice, f"to {BOB}, {CAROL} for Turn 3: orders, open when all have deposited", "a"))["id"]
    assert heading(bob.last)["title"] == "Turn 3: orders" and f"seal in {name}:" in bob.last
    assert "already deposited" in seal(alice, f"in {name}", "changed my mind")
    assert f"seal in {name}:" in seal(bob, f"to {CAROL} and {ALICE} for TURN 3: orders, open in 2 days")
    assert not opened(seal(bob, f"to {CAROL} and {ALICE} for TURN 3: orders, open when all", "b"))
    assert seal(known(post, "dave"), f"in {name}").status == "refused"
    carol.reply(f"seal in {name}: c")
    for player in alice, bob, carol:
        assert opened(player.last) == {ALICE: "a", BOB: "b", CAROL: "c"}
    assert "no more deposits" in seal(carol, f"in {name}")


@pytest.mark.parametrize(
    "when", ["at 2026-03-04 9:30", "at 2026-03-04T04:30-05:00", "when all or 2026-03-04 09:30 UTC"]
)
@pytest.mark.slow
def test_they_open_at_the_set_time(alice, bob, post, when):
    assert "2026-03-04 09:30:00 UTC" in seal(alice, f"to {BOB}, open {when}")
    post.wait(days=2)
    assert not opened(bob.last)
    post.wait(minutes=30)
    assert opened(bob.last) == opened(alice.last) == {ALICE: "north"}
    before = len(bob.box)
    post.wait(days=1)
    assert len(bob.box) == before


def test_a_deposit_after_the_time_is_refused_even_before_the_clock_has_looked(alice, bob, post):
    name = heading(seal(alice, f"to {BOB}, open in 5 seconds"))["id"]
    assert "no more deposits" in seal(bob, f"in {name}")
    post.wait(seconds=1)
    assert opened(bob.last) == {ALICE: "north"}


def test_he_opens_only_his_own_and_says_which(alice, bob):
    one, two = (heading(seal(alice, f"to {BOB} for {title}", title))["id"] for title in ("one", "two"))
    seal(bob, f"in {one}", "his")
    assert one in alice.reply("open envelope") and two in alice.last and alice.last.status == "refused"
    assert opened(alice.reply(f"Open envelope {one.upper()}.")) == {ALICE: "one"}


def test_nobodys_stop_keeps_an_envelope_out_or_shut(alice, bob, post):
    carol = post.player("carol")
    name = heading(seal(alice, f"to {BOB}, {CAROL}"))["id"]
    carol.reply("stop")
    alice.reply("stop")
    before = len(carol.box)
    assert f"not sent to {CAROL}" in seal(bob, f"in {name}", "south")
    bob.reply("open envelope")
    assert opened(alice.last) == {BOB: "south"}
    alice.reply("open envelope")
    assert len(opened(bob.last)) == 2 and len(carol.box) == before
    assert seal(bob, f"to {CAROL}").status == "refused"


@pytest.mark.slow
def test_a_round_cannot_flood_a_stranger_nor_his_cap_bar_a_deposit(new_post):
    post = new_post(limited=True)
    players = [known(post, f"p{number}") for number in range(8)]
    everyone = " ".join(player.address for player in players)
    name = heading(seal(players[0], f"to {everyone} {BOB}"))["id"]
    assert all(seal(player, f"in {name}").status == "info" for player in players[1:])
    assert all(player.reply("open envelope").status == "info" for player in players)
    assert len(post.boxes[BOB]) == rate_limits.INVITATIONS_TO.most + 1 and len(opened(post.boxes[BOB][-1])) == 8


@pytest.mark.slow
def test_bad_input_is_refused_with_an_example(alice, post):
    good = f"seal to {BOB}:\nnorth\nend seal"
    for text, words in [
        ("seal", "end seal"),
        (f"seal to {BOB}\nnorth\nend seal", "end seal"),
        (f"seal to {BOB}:\nnorth\nroll d6 to {BOB}", "end seal"),
        (f"seal to {BOB}: north\n\nand more", "end seal"),
        (f"seal to {BOB}:\n\nend seal", "end seal"),
        ("seal to bob:\nnorth\nend seal", "seal to bob@example.org"),
        (f"{good}\n{good}", "one envelope"),
        (f"seal to {BOB}:\n" + "north\n" * 2000 + "end seal", "room for 10000"),
        (f"seal to {BOB}, open on Friday: north", "open at 2026-03-09 18:00 UTC:"),
        (f"seal to {BOB}, open at 2026-02-30 10:00: north", "open at"),
        (f"seal to {BOB}, open at 2026-03-01 10:00: north", "next 366 days"),
        (f"seal to {BOB}, open in 999999 weeks: north", "open at"),
        (f"seal to {BOB}: {alice.last['Reply-To']}", "holds your mark"),
        ("seal in zzzzzz: north", 'reply "envelopes"'),
        (f"{good}\nvacation 99 days", "Nothing in your mail"),
    ]:
        answer = alice.reply(text)
        assert answer.status == "refused" and words in answer, text[:80]
    assert not post.boxes[BOB]


LONG = "The first platoon waits behind the hill until the smoke has cleared, and then goes for the bridge."
FIRST = f"seal to {BOB}, {CAROL} for the second turn of the campaign, open when all have deposited:"


@pytest.mark.parametrize("client", ["gmail", "html only", "flowed", "outlook", "below the quote", "wrapped"])
@pytest.mark.slow
def test_however_a_client_dresses_it(alice, bob, post, client):
    asked, lines = alice.reply("help dice"), [FIRST, LONG, "", "Then rest.", "end seal"]
    message = alice.draft("\n".join(lines), "Re: hello", asked["Reply-To"])
    page = "".join(f"<div>{html.escape(line) or '<br>'}</div>" for line in lines)
    if client == "gmail":
        message.set_content("\n".join(textwrap.fill(line, 74) for line in lines))
        message.add_alternative(page, subtype="html")
    elif client == "html only":
        message.set_content(f"{page}<blockquote>{asked.html}</blockquote>", subtype="html")
    elif client == "flowed":
        message.set_content(
            "\n".join(" \n".join(textwrap.wrap(line, 70)) for line in lines), params={"format": "flowed"}
        )
    elif client == "outlook":
        message.set_content("\n".join([*lines, "", "From: Referee", "Sent: Monday", "To: Alice", "", asked.text]))
    elif client == "below the quote":
        message.set_content(textwrap.indent(asked.text, "> ", bool) + "\n" + "\n".join(lines))
    else:
        message.set_content("\n".join([textwrap.fill(FIRST, 72), *lines[1:]]))
    post.deliver(message.as_bytes())
    found = heading(alice.last)
    assert found["when_all"] and found["title"] == "the second turn of the campaign" and len(found["people"]) == 3
    assert opened(alice.reply("open envelope")) == {ALICE: f"{LONG}\n\nThen rest."}


@pytest.mark.slow
def test_the_end_of_a_quoted_example_does_not_end_his_envelope(alice, bob):
    example = alice.reply("help dice")
    assert alice.reply(f"seal to {BOB}:\nnorth\n\n{example.text}", quote=False).status == "refused"


@pytest.mark.parametrize("fresh", [False, True])
def test_an_envelope_that_was_copied_to_someone_is_not_taken(alice, bob, fresh):
    text, before = f"seal to {BOB}:\nnorth\nend seal", len(bob.box)
    answer = alice.reply("yes", alice.write(text, Cc=BOB)) if fresh else alice.reply(text, Cc=BOB)
    assert answer.status == "refused" and f"also went to {BOB}" in answer and len(bob.box) == before
    assert entries(alice.reply(text, Cc=ALICE), "deposit")


def test_a_full_first_line_without_its_colon_does_not_make_a_title_of_the_text(alice, bob, post):
    first = f"seal to {BOB}, {CAROL} for the second turn of it"
    assert alice.reply(f"{first}\nParis goes north: Burgundy\nBrest holds\nend seal").status == "refused"
    assert not post.boxes[CAROL]
    assert heading(alice.reply(f"{first}\nall: north"))["title"] == "the second turn of it all"
