"""Up Front's side of `Notation` in games/protocol.py."""

from referee.desk.config import HostConfig
from referee.desk.upfront import challenge_terms
from referee.desk.upfront.challenge_sentence import challenge_in
from referee.orders.house import join_house
from referee.orders.reading import readable
from referee.orders.terms import BEGINNING
from referee.orders.words import tidy
from referee.play import end_of_talk, looks_like_order, rejoin
from referee.play.parsing.script import KEYWORDS
from referee.play.query import opening_answer
from referee.play.standing_orders.settings import is_setting

__all__ = [
    "TERMS_BEGIN",
    "agrees",
    "challenge_in",
    "end_of_talk",
    "is_complete",
    "is_readable",
    "looks_like_order",
    "mend_terms",
    "rejoin",
]

TERMS_BEGIN = BEGINNING


def mend_terms(lines: list[str], config: HostConfig) -> list[str]:
    return challenge_terms.mend(join_house(lines), config)


def is_readable(line: str) -> bool:
    return readable(line)


def agrees(line: str) -> bool:
    answer = opening_answer(line)
    return bool(answer and answer.kind != "no")


def is_complete(line: str) -> bool:
    return readable(line) or readable(f"A: {line}") or tidy(line) in KEYWORDS or is_setting(line)
