"""Telling a player's choices between battles from his chatter, and mending those that a client broke."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from referee.campaign import Campaign, is_choice
from referee.campaign.choices import KEY_WORDS, WHOLE
from referee.desk.reply import MailRefused
from referee.orders.errors import Unreadable
from referee.orders.words import LONGEST, fold, without_courtesy
from referee.play import looks_like_order
from referee.rules.model.questions import Illegal

USUAL = ("usual", "the usual", "auto")
AGREEING = ("ok", "okay", "accept", "i accept")  # these never take back choices that he has sent
_BULLET = re.compile(r"^(?:[-*\u2022\u2013]|\d{1,2}[.)])\s+")
_FULL = 50  # characters in a line that a client may have broken
_SHORT = 6  # words in a line that is taken for a choice gone wrong


@dataclass
class Choices:
    lines: list[str] = field(default_factory=list)
    usual: bool = False
    check: bool = False
    ignored: list[str] = field(default_factory=list)


def bare(line: str) -> str:
    return re.sub(r"(?i)^please,? |,? please$", "", _BULLET.sub("", line).strip(" .!\"'`"))


def is_meant(line: str) -> bool:
    """Whether it is a choice, or a word that takes the usual ones."""
    return is_choice(bare(line)) or bare(line).lower() in (*USUAL, *AGREEING)


def read(lines: Sequence[str], campaign: Campaign, seat: int) -> Choices:
    """Raises MailRefused for a line that is no choice, but would be rash to pass over."""
    answer, above = Choices(), ""
    for line in lines:
        text, word = bare(line), bare(line).lower()
        if is_choice(text):
            answer.lines.append(text)
        elif is_choice(without_courtesy(text)) and _names_a_man(text, campaign, seat):
            answer.lines.append(without_courtesy(text))
        elif word in (*USUAL, *AGREEING):
            answer.usual |= word in USUAL or seat in campaign.waiting
        elif word == "check":
            answer.check = True
        elif above and _runs_on(above, [*answer.lines[:-1], f"{answer.lines[-1]} {text}"], campaign, seat):
            answer.lines[-1] += f" {text}"
        elif _is_slip(line, campaign, seat):
            raise MailRefused("campaigns.no_choice", show_report=True, line=line)
        else:
            answer.ignored.append(line)
        above = line if answer.lines and answer.lines[-1].endswith(text) else ""
    return answer


def _runs_on(above: str, joined: list[str], campaign: Campaign, seat: int) -> bool:
    if above.endswith(",") or len(above) < _FULL:
        return above.endswith(",")
    try:
        campaign.check(seat, joined)
    except (Illegal, Unreadable):
        return False
    return True


def _is_slip(line: str, campaign: Campaign, seat: int) -> bool:
    words = re.findall(r"\w+", fold(line[:LONGEST]))
    keyed = any(get_close_matches(word, [*KEY_WORDS - {"for", "no"}, *WHOLE], 1, 0.75) for word in words[:_SHORT])
    return looks_like_order(line) or (keyed and len(words) <= _SHORT and _names_a_man(line, campaign, seat))


def _names_a_man(line: str, campaign: Campaign, seat: int) -> bool:
    names = {fold(man.name).split()[0] for man in campaign.state.rosters[seat].men.values()}
    return not names.isdisjoint(re.findall(r"\w+", fold(line[:LONGEST])))
