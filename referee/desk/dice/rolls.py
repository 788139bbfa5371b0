"""Dice for other games. A roll is made only if everyone named will be sent it, and then it stands."""

import re
from collections.abc import Sequence

from referee.audit.dice import rolls as dice
from referee.audit.dice import slips
from referee.desk.context import Context
from referee.desk.dice.recipients import at_the_counter, company, invitation, outside_games, passed_on, reach, welcome
from referee.desk.dice.stored_round import DiceRound, Note, fresh_name, send_later, topic_of, written
from referee.desk.intake.commands import command
from referee.desk.request import MailRefused, Request

MOST_ROLLS = 20  # in one mail
RECALLED = 3  # earlier rolls shown with a new one
EXAMPLE = "roll 2d6 to bob@example.org for the attack on Kursk"


@command(
    "roll 2d6 to ADDRESS for TEXT", r"(?:please,? )?roll:? (?=.*@)(\d*d[\d%].* to:? .*)", free_text=True, everyday=True
)
@command(
    "roll 2d6 to ADDRESS",
    r"(?:please,? )?roll((?:[: ]++(?:\d|d[\d%]|.*@).*|(?: (?:a|the))? (?:die|dice))?)",
    applies=outside_games,
    free_text=True,
    everyday=True,
)
def roll(visit: Request, words: str) -> None:
    """All his rolls for the same people go out in one mail."""
    at_the_counter(visit)
    lines = [words, *(request.words[0] for request in visit.take("roll"))]
    if len(lines) > MOST_ROLLS:
        raise MailRefused("dice.too_many_rolls", most=MOST_ROLLS)
    wanted: dict[tuple[str, ...], list[tuple[dice.Throw, str]]] = {}
    for line in lines:
        people, throw, purpose = _read(visit, line.strip(": "))
        wanted.setdefault(tuple(people), []).append((throw, purpose))
    for named, throws in wanted.items():
        _roll(visit, named, throws)


def _read(visit: Request, line: str) -> tuple[list[str], dice.Throw, str]:
    asked, purpose, *_ = [*re.split(r"(?i) for(?::? |:?$)", line, maxsplit=1), ""]
    what, whom, *_ = [*re.split(r"(?i)(?:^| )to:? ", asked, maxsplit=1), ""]
    if not (throw := dice.read_throw(what)):
        raise MailRefused("dice.bad_dice", what=what, dice=dice.MOST_DICE, sides=dice.MOST_SIDES, example=EXAMPLE)
    return company(visit, re.sub(r"(?i),? please\.?$", "", whom), EXAMPLE), throw, passed_on(visit, purpose)


@command("dice with ADDRESS", r"dice (?:with|to) (.*@.*)", everyday=True)
def commit(visit: Request, whom: str) -> None:
    """The commitment, before any roll. It never replaces a sequence."""
    at_the_counter(visit)
    _roll(visit, company(visit, whom, "dice with bob@example.org"), [])


def _sequence(errand: Context, people: Sequence[str], rolls: int) -> DiceRound:
    topic = topic_of(errand, "dice", people)
    if circle := DiceRound.about(errand, topic):
        if circle.row.count + max(rolls, 1) <= dice.LENGTH:
            return circle
        circle.row.topic = None
    name, secret = fresh_name(errand, topic)
    heading = slips.Dice(kind="dice", id=name, people=list(people), commitment=dice.link_of(secret, 0))
    return DiceRound.begin(errand, topic, heading, secret)


def _roll(visit: Request, people: Sequence[str], throws: Sequence[tuple[dice.Throw, str]]) -> None:
    errand, sender = visit.errand, visit.letter.sender
    for address in people:
        if address != sender:
            reach(visit, address)
    welcome(visit, people)
    circle = _sequence(errand, people, len(throws))
    first, heard = circle.row.count + 1, circle.last_heard(sender)
    earlier = circle.page(first - RECALLED).entries
    for number, (throw, purpose) in enumerate(throws, first):
        link = dice.link_of(bytes.fromhex(circle.state.secret), number)
        faces = throw.faces(link)
        circle.add(
            slips.Roll(
                kind="roll", number=number, by=sender, time=written(errand.now), dice=str(throw), purpose=purpose,
                link=link, faces=faces, total=throw.total(faces),
            )
        )  # fmt: skip
    page, notes = circle.page(first), []
    subject = errand.words("dice.subject", page=page)
    for reader in people:
        text = errand.words("dice.rolled", page=page, earlier=earlier, sender=sender, follows=heard.get(reader))
        notes.append(Note(reader, subject, [text, *invitation(errand, reader, sender)], [page], heard.get(reader)))
    send_later(visit, notes)
    visit.progress = visit.progress or bool(throws)
