"""A referee with the real key can sign anything. Neither verifier may crash on it, and they must agree."""

import json
import random
from copy import deepcopy

import pytest

import verify_audit
from referee.audit.log.chain import entry_hash, private_commitment
from referee.audit.log.heads import head_message
from tests.audit.toy import Toy, fails, holds, keys_for, signed_file
from tests.games import seeds

KEYS = keys_for()
EVENTS = Toy(KEYS).play(2)
FILES = [signed_file(KEYS, EVENTS), *(signed_file(KEYS, EVENTS[:-1], seat) for seat in (0, 1, None))]
KINDS = ["invite", "seed", "begin", "end", "shuffle", "draw", "deal", "cards", "turn", "order", "say"]
TEXTS = ["", "hand:9", "hand:1", "table", "pile", "host", "\x1b[2J\n", "0" * 32, "0" * 64]
ODD = [None, True, -1, 0, 1, 2, 163, 2**53 - 1, [], [[]], [True], [1], {}, *TEXTS]


def spoil(part, dice):
    key = dice.choice(list(part) if isinstance(part, dict) else range(len(part)))
    if isinstance(part[key], dict | list) and part[key] and dice.random() < 0.9:
        spoil(part[key], dice)
    elif dice.random() < 0.2:
        del part[key]
    elif isinstance(part, dict) and dice.random() < 0.2:
        part[dice.choice(["seat", "sealed", "proof", "private", "cards", "seed"])] = deepcopy(dice.choice(ODD))
    else:
        part[key] = deepcopy(dice.choice(KINDS if key == "kind" else ODD))


def signed_again(file):
    chain_hash, head = "", file["head"]
    for entry in file["entries"]:
        if "private" in entry:
            entry["sealed"] = private_commitment(entry["private"])
        chain_hash = entry_hash(chain_hash, {k: v for k, v in entry.items() if k not in ("private", "check")})
        entry["check"] = chain_hash[:16]
    signature = KEYS.signer.sign(head_message(head["game"], head["count"], chain_hash, head["over"]))
    head |= {"hash": chain_hash, "signature": signature.hex()}
    return json.dumps(file).encode()


@pytest.mark.parametrize("seed", seeds(1, 51))
def test_the_verifiers_agree_on_signed_nonsense(seed):
    dice, rounds, accepted = random.Random(5 + seed), 400, 0
    for _ in range(rounds):
        file = json.loads(dice.choice(FILES))
        entry = dice.choice(file["entries"])
        spoil(dice.choice([entry, entry["facts"], entry.get("private", entry)]), dice)
        data = signed_again(file)
        passed = verify_audit.check(data)[0]
        (holds if passed else fails)(data)
        accepted += passed
    assert 0.05 < accepted / rounds < 0.5
