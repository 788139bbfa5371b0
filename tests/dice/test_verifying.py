import hashlib
import json
import mailbox
from contextlib import closing

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from tests.desk.post import Post
from tests.dice.counter import ALICE, BOB, CAROL, heading, known, save, seal, slip, verify


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """Bob's mail: rolls 1 to 3, a roll in wider company, a deposit, the openings, and his record of rolls."""
    with closing(Post(tmp_path_factory.mktemp("state"))) as post:
        alice, bob = known(post, "alice"), post.player("bob")
        for whom in BOB, BOB, BOB, f"{BOB}, {CAROL}":
            alice.reply(f"roll 2d6+1 to {whom} for é")
        seal(alice, f"to {BOB}, open when all", "north\x1b[2J\nProved:")
        seal(bob, f"in {heading(bob.last)['id']}", "south")
        bob.reply("rolls")
        return bob.box, post.database.keys.derive("signing key")


@pytest.fixture
def mails(story):
    return story[0]


def message(*parts):
    return json.dumps(["referee-slip/1", *parts], sort_keys=True, separators=(",", ":")).encode()


def test_the_format_is_as_the_manual_gives_it(mails):
    body = slip(mails[2])
    signature = bytes.fromhex(body.pop("signature"))
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(body["key"])).verify(signature, message("slip", body))
    (roll,) = body["pages"][0]["entries"]
    link = bytes.fromhex(roll["link"])
    for _ in range(3):
        link = hashlib.sha256(link).digest()
    assert link.hex() == heading(mails[2])["commitment"]
    hashes = [hashlib.sha256(message("die", roll["link"], at)).digest() for at in (0, 1)]
    assert roll["faces"] == [int.from_bytes(each) % 6 + 1 for each in hashes]
    deposit, _, opening, _ = slip(mails[5])["pages"][0]["entries"]
    committed = message("envelope", heading(mails[5])["id"], ALICE, opening["salt"], opening["text"])
    assert deposit["commitment"] == hashlib.sha256(committed).hexdigest()


def test_a_folder_an_mbox_and_attachments_all_verify(mails, tmp_path):
    folder = save(tmp_path / "mail", mails[:6])
    (folder / "notes.json").write_text('{"format": "other"}')
    with closing(mailbox.mbox(tmp_path / "box")) as box:
        for mail in mails[:6]:
            box.add(mail.raw)
    files = {tmp_path / name: data for mail in mails[:6] for name, data in mail.files.items()}
    for path, data in files.items():
        path.write_bytes(data)
    for words in [folder], [tmp_path / "box"], [*files], [[*files][2], "--mail", folder]:
        code, said = verify(*words)
        assert (
            code == 0
            and "Each roll (4)" in said
            and "Each opened envelope (2)" in said
            and "Nothing is missing" in said
        )
        assert "| Proved:" in said and "\x1b" not in said


def test_one_mail_verifies_and_says_what_it_lacks(mails, tmp_path):
    code, said = verify(save(tmp_path, mails[2:3]) / "000.eml")
    assert code == 0 and "rolls 1-2 of dice" in said and "Nothing is missing" not in said


@pytest.mark.parametrize(("lost", "named"), [(0, "roll 1 of"), (1, "roll 2 of"), (2, "roll 3 of"), (3, "roll 1 of")])
def test_a_missing_roll_is_named_and_the_record_supplies_it(mails, tmp_path, lost, named):
    kept = mails[:lost] + mails[lost + 1 :]
    code, said = verify(save(tmp_path, kept[:-1]))
    assert code == 1 and f"missing: {named} dice {heading(mails[lost])['id']}." in said
    assert verify(save(tmp_path, kept))[0] == 0


def test_a_missing_envelope_is_named(tmp_path, alice, bob):
    name = heading(seal(alice, f"to {BOB} for one"))["id"]
    seal(alice, f"to {BOB} for two")
    code, said = verify(save(tmp_path, [bob.last]))
    assert code == 1 and f"entry 1 of envelopes {name}" in said


def changed(body, path, value):
    *steps, last = path
    place = body["pages"][0]
    for step in steps:
        place = place[step]
    place[last] = value
    return body


def signed(body, key):
    del body["signature"]
    signer = Ed25519PrivateKey.from_private_bytes(key)
    body["key"] = signer.public_key().public_bytes_raw().hex()
    return json.dumps(body | {"signature": signer.sign(message("slip", body)).hex()})


@pytest.mark.parametrize(
    ("mail", "path", "value", "why"),
    [
        (1, ("entries", 0, "faces"), [7, 7], "what its link gives"),
        (1, ("entries", 0, "total"), 14, "what its link gives"),
        (1, ("entries", 0, "link"), "0" * 64, "not the one that was committed to"),
        (1, ("entries", 0, "number"), 3, "not the one that was committed to"),
        (1, ("entries", 0, "purpose"), "practice", "two histories"),
        (1, ("entries", 0, "by"), CAROL, "no part"),
        (5, ("entries", 2, "text"), "east", "does not hold what was committed to"),
        (5, ("entries", 1, "by"), ALICE, "twice"),
        (5, ("entries", 2, "why"), "time", "too soon"),
        (5, ("heading", "when_all"), False, "too soon"),
        (5, ("heading", "at"), "2020-01-01 00:00:00 UTC", "too late"),
        (5, ("heading", "title"), "other", "two histories"),
    ],
)
def test_a_player_cannot_change_a_slip_nor_the_host_sign_a_false_one(story, tmp_path, mail, path, value, why):
    (mails, key), file = story, tmp_path / "x.slip.json"
    body = changed(slip(mails[mail]), path, value)
    file.write_text(json.dumps(body))
    assert verify(file) == (1, 'FAILED: "x.slip.json": the slip was changed after it was signed\n')
    file.write_text(signed(body, key))
    code, said = verify(save(tmp_path, mails))
    assert code == 1 and why in said


def test_a_slip_under_a_players_own_key_is_noticed(mails, tmp_path):
    (tmp_path / "x.slip.json").write_text(signed(slip(mails[0]), bytes(32)))
    assert "two keys" in verify(save(tmp_path, mails))[1]


def test_a_mail_must_say_what_its_slip_does(mails, tmp_path):
    file = tmp_path / "roll.eml"
    file.write_bytes(mails[0].raw.replace(b"  2d6+1: [", b"  2d6+1: [1"))
    assert "another roll than its slip" in verify(file)[1]


def test_what_is_no_slip_gets_one_line(mails, tmp_path):
    file = tmp_path / "x.slip.json"
    assert "no roll or envelope is there" in verify(tmp_path)[1] and "cannot be read" in verify(file)[1]
    good = json.dumps(slip(mails[0]))
    for text, why in [
        (good[:200], "cut short"),
        (good.replace('"version": 1', '"version": 2'), "newer release"),
        (good.replace('"total"', '"total": 1, "total"'), "key twice"),
        (good.replace('"total"', '"sum"'), "damaged at"),
    ]:
        file.write_text(text)
        code, said = verify(file)
        assert (code, said.count("\n")) == (1, 1) and why in said
    assert "leave out --turn" in verify(file, "--turn", 1)[1]


def test_the_check_page_is_attached_when_asked_for_or_linked(new_post):
    for site, files in ("", ["check.html"]), ("https://club.test/up-front/", []):
        alice = known(new_post(f"post {len(site)}", site_url=site), "alice")
        roll, record = alice.reply(f"roll d6 to {BOB}"), alice.reply("rolls")
        assert (len(roll.files), list(record.files)[1:]) == (1, files)
        assert all(("https://club.test/up-front/check.html" in mail) == bool(site) for mail in (roll, record))
