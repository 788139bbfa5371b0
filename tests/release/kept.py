"""The files that a release wrote, and how to open them under today's code.

A bundle (`*.json.xz`) holds what one database gave: `files`, the audit files as they were mailed, and `saves`, its
rows at some moments. Sealed values do not compress, so a save has the bytes that were under each seal, and the seal's
header. They are sealed again here, without the referee's code, into the release's own tables.
"""

import json
import lzma
import os
import sqlite3
from contextlib import closing
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from referee.desk.games.stored_game import StoredGame
from referee.desk.upfront.stored_match import match_of
from referee.rules.view import view
from tests.desk.post import REPORTS, Mail, Post

FOLDER = Path(__file__).parent / "0.1.0"
CIPHER = AESGCM(bytes(range(32)))  # the key that Post uses
DATABASE = "referee.db"


@lru_cache(maxsize=2)
def bundle(name):
    return json.loads(lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()))


def _cell(value):
    if not isinstance(value, dict):
        return value
    header, nonce = bytes.fromhex(value["header"]), os.urandom(12)
    return header + nonce + CIPHER.encrypt(nonce, value["plain"].encode(), header)


def open_save(save, state):
    """A post with the save's database, whose players hold their last reports."""
    state.mkdir()
    with closing(sqlite3.connect(state / DATABASE)) as database:
        database.executescript(f"PRAGMA synchronous=OFF; BEGIN; {(FOLDER / 'schema.sql').read_text()}")
        for table, rows in save["tables"].items():
            for row in rows:
                columns, places = ", ".join(f'"{name}"' for name in row), ", ".join("?" * len(row))
                database.execute(f'INSERT INTO "{table}" ({columns}) VALUES ({places})', [*map(_cell, row.values())])
        database.commit()
    return hand_out(Post(state), save)


def hand_out(post, save):
    post.now = datetime.fromisoformat(save["now"])
    for name, mails in save["mail"].items():
        post.player(name).box.extend(Mail(raw.encode(), False) for raw in mails)
    return post


def reports(player):
    """His latest report of each game, by its id."""
    return {mail.game: mail for mail in player.box if mail.status in REPORTS}


def stored(post, game):
    with post.database.transaction() as tx, post.desk.on_behalf(tx, "test", post.now) as errand:
        return StoredGame.find(errand, game)


def position(post, name):
    """How a game stands, in figures. The keys and values are fixed by the files; only the way to them may change."""
    game = stored(post, name)
    if game.state.series and (campaign := game.play.campaign):
        return {"waiting": list(campaign.waiting), "winners": [list(each.winners) for each in campaign.state.fought]}
    if not (match := match_of(game)):
        return None
    table, held = match.table, match.held.seats
    views = [view(table.game, seat.number, table.asked) for seat in game.seats]
    return {
        "waiting": match.waiting_for,
        "turn": views[0].turn,
        "deck": [views[0].deck, views[0].pile],
        "hands": [[card.number for card in each.hand] for each in views],
        "held": [len(each.lines) for each in held],
        "sides": [_side(each.own) for each in views],
    }


def _side(side):
    return {"lost": len(side.losses), "points": side.points.total, "groups": [*map(_group, side.groups)]}


def _group(group):
    return {
        "letter": group.spot[1],
        "chit": group.chit,
        "cover": group.cover,
        "moves": list(group.moves),
        "smoke": group.smoke,
        "wire": group.wire,
        "entrenched": group.entrenched,
        "men": [man.number for man in group.men],
        "pinned": [man.number for man in group.men if man.pinned],
        "wounded": [man.number for man in group.men if man.wounded],
        "infiltrating": [man.number for man in group.men if man.infiltrates],
        "armed": [man.number for man in group.men if man.weapon and not man.weapon.broken],
    }
