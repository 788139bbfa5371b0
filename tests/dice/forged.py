"""Honest slips of every kind, and what a host who holds the key could sign in their place."""

import json
from contextlib import closing
from copy import deepcopy
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from referee.audit.dice import rolls
from tests.desk.post import Post
from tests.dice.counter import ALICE, BOB, CAROL, heading, known, seal, slip

MARKUP = '<img src=x onerror="document.title=1"> \u00e9 \U0001f3b2'


@cache
def story():
    """Bob's slips by name, and the signing key."""
    with TemporaryDirectory() as folder, closing(Post(Path(folder))) as post:
        alice, bob, kept = known(post, "alice"), known(post, "bob"), {}

        def keep(name, player, text):
            assert player.reply(text).status == "info"
            kept[name] = slip(bob.last)

        keep("rolls", alice, f"roll 2d6+1d4-1 to {BOB} for {MARKUP}\nroll d% to {BOB}")
        keep("secret", alice, f"secret roll d1000 to {BOB}\nsecret roll d1000 to {BOB}")
        keep("revealed", alice, "reveal roll 2")
        name = heading(seal(alice, f"to {BOB}, open when all", MARKUP))["id"]
        keep("envelopes", bob, f"seal in {name}: south")
        alice.reply(f"plot to {BOB}: C4, C5, D6")
        keep("met", bob, f"plot to {ALICE}: C4, D6, E7")
        alice.reply("open plot")
        keep("plots", bob, "open plot")
        seal(alice, f"in parts to {BOB}", "Kursk: go\nOrel: stay\notherwise: wait")
        keep("asked", bob, "open part Kursk")
        keep("parts", alice, "open all parts")
        keep("record", bob, "rolls")
        return kept, post.database.keys.derive("signing key")


def signed(body):
    body = {key: value for key, value in body.items() if key != "signature"}
    signature = Ed25519PrivateKey.from_private_bytes(story()[1]).sign(rolls.message("slip", body))
    return json.dumps(body | {"signature": signature.hex()}).encode()


def slot(label):
    return next(each for each in story()[0]["parts"]["pages"][0]["entries"][-1]["slots"] if each["label"] == label)


def without(entry, label):
    entry["slots"] = [each for each in entry["slots"] if each["label"] != label]


# Each names a slip, and changes its heading or its entries.
CHEATS = {
    "another face": ("rolls", lambda _, e: e[1].update(faces=[101], total=101)),
    "another total": ("rolls", lambda _, e: e[0].update(total=99)),
    "other dice": ("rolls", lambda _, e: e[0].update(dice="3d6")),
    "a skipped roll": ("rolls", lambda _, e: e[1].update(number=3)),
    "a roll twice": ("rolls", lambda _, e: e.append(e[1])),
    "an outsider": ("rolls", lambda _, e: e[0].update(by=CAROL)),
    "another secret roll": ("revealed", lambda _, e: e[0].update(number=1)),
    "another secret face": ("revealed", lambda _, e: e[0]["proof"].update(faces=[0], total=0)),
    "another tree": ("revealed", lambda h, _: h.update(commitment="0" * 64)),
    "a withheld proof": ("revealed", lambda _, e: e[0].update(proof=None)),
    "a roll shown unrevealed": ("revealed", lambda _, e: e[0].update(revealed=None)),
    "another text": ("envelopes", lambda _, e: e[2].update(text="east")),
    "two deposits": ("envelopes", lambda _, e: e[1].update(by=ALICE)),
    "opened early": ("envelopes", lambda h, _: h.update(when_all=False)),
    "deposited late": ("envelopes", lambda h, _: h.update(at="2020-01-01 00:00:00 UTC")),
    "a lost entry": ("envelopes", lambda _, e: e.pop(2)),
    "an invented meeting": ("met", lambda _, e: [each.update(label="Z9") for each in e[2]["slots"][::2]]),
    "a meeting in one plot": ("met", lambda _, e: e[2]["slots"].pop()),
    "no comparison": ("met", lambda _, e: e.pop()),
    "a plot over the limit": ("met", lambda _, e: e[1]["commitments"].append("0" * 64)),
    "a meeting left out": ("plots", lambda _, e: without(e[2], "D6")),
    "a place left out": ("plots", lambda _, e: [without(each, "D6") for each in e[2:]]),
    "another part's text": ("asked", lambda _, e: e[1]["slots"][0].update(text="stay")),
    "another part": ("asked", lambda _, e: e[1].update(slots=[slot("OREL")])),
    "a part too many": ("asked", lambda _, e: e.append(e[1] | {"number": 3, "asked": "OREL", "slots": [slot("OREL")]})),
    "a part denied": ("parts", lambda _, e: e[1].update(slots=[])),
    "otherwise for a part": ("parts", lambda _, e: e[1].update(slots=[slot("*")])),
}


def forged(cheat):
    name, change = CHEATS[cheat]
    body = deepcopy(story()[0][name])
    change(body["pages"][0]["heading"], body["pages"][0]["entries"])
    return body
