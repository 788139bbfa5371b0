"""The player's own man, in the personal campaign (42.9)."""

import re

from referee.campaign.choices import FILLER, KEY_WORDS, SYNONYMS, Wishes
from referee.campaign.roster import NAMESAKE, RosterEditor, RosterLine, arm_of, named_apart
from referee.campaign.terms import NAMESAKES
from referee.orders.errors import Unreadable
from referee.orders.names import RANKS
from referee.orders.words import CARD_WORDS, fold
from referee.rules.model.forces import Soldier
from referee.rules.model.questions import Illegal
from referee.text_files import with_plain_i

USUAL = ("Novak", "Lang")  # by seat
_LINE = r"(?i)namesake:? +([^\W\d_]{3,16}),?(?: +(?:with +)?(?:an? +)?(rifle|machine pistol))?\.?"


def enlist(book: RosterEditor, wishes: Wishes) -> None:
    about = "Name your own man, and give him a rifle or a machine pistol."
    lines = wishes.take("namesake", about, "42.9", lambda: [f"namesake {USUAL[book.seat]} with rifle"])
    found = re.fullmatch(_LINE, lines[0])
    if not found or lines[1:] or not fold(found[1]).isascii():
        raise Unreadable('write one line like "namesake Novak with machine pistol"; a name is 3 to 16 Latin letters')
    name, arm, men = found[1].title(), with_plain_i(found[2] or "rifle").lower(), book.roster.men
    if fold(name) in {*KEY_WORDS, *FILLER, *SYNONYMS, *CARD_WORDS, *RANKS, "order"}:
        raise Illegal("42.9", f'"{name}" is a word of the notation: choose another name')
    morale, panic = NAMESAKES[book.roster.nation]
    weapon = next(man.card.weapon for man in men.values() if arm_of(man.card.weapon) == arm and not man.leads)
    card = Soldier(rank="PVT", name=name, weapon=weapon, morale=morale, panic=panic, rout=panic, points=0)
    book.enrol(RosterLine.of(NAMESAKE, named_apart(card, men)), "the player's namesake", "42.9")
    wishes.settled.append(f"namesake {name} with {arm}")
