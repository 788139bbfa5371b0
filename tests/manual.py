"""Following a page of the manual: its mails are sent, and its answers must be in what comes back.

A block `mail NAME` replies to NAME's last mail. With `new` it is a fresh mail, with `game` a reply to his game's last
mail, and with `refused` such a reply that must be refused. In a block `answer NAME`, `…` stands for what is left out.
"""

import re
from pathlib import Path

from tests.desk.post import Player

ROOT = Path(__file__).parents[1]
EXAMPLE_GAME = "k7m2qp"


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def shows(text, excerpt):
    pieces = [re.escape(" ".join(piece.split())) for piece in excerpt.split("…")]
    return re.search(".*".join(pieces), " ".join(text.split()))


def follow(post, *names):
    game = ""
    for name in names:
        blocks = re.findall(r"```(mail|answer) (\w+) ?(\w*)\n(.*?)\n```", page(name), re.DOTALL)
        assert len(blocks) == len(re.findall("```(?:mail|answer)", page(name))) > 0
        for kind, who, how, text in blocks:
            person, text = Player(post, who.title(), f"{who}@example.org"), text.replace(EXAMPLE_GAME, game)
            if kind == "answer":
                assert shows(person.last.text, text), f"{name} shows:\n{text}\n\nThe mail is:\n{person.last.text}"
                continue
            if how == "new":
                answer = person.write(text)
            else:
                answer = person.reply(text, [each for each in person.box if each.game or not how][-1])
            expected = {"new": "confirm", "refused": "refused"}.get(how)
            assert answer.status == expected if expected else answer.status not in ("confirm", "refused"), (
                text,
                answer,
            )
            game = game or answer.game
