"""Dice for other games. A roll is made only if everyone named will be sent it, and then it stands."""

import re
from collections.abc import Sequence

from referee.audit.dice import slips
from referee.audit.dice.rolls import LENGTH, MOST_DICE, MOST_SIDES, Throw, link_of, read_throw
from referee.desk.context import Context
from referee.desk.dice.recipients import (
    check_dice_allowed,
    check_may_send,
    checked_text,
    invitation,
    outside_games,
    people_named,
    record_consent,
)
from referee.desk.dice.stored_round import DiceRound, SlipMail, fresh_name, send_later, topic_of, written
from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request

MOST_ROLLS = 20  # in one mail
RECALLED = 3  # earlier rolls shown with a new one
EXAMPLE = "roll 2d6 to bob@example.org for the attack on Kursk"


@command(
    "roll 2d6 to ADDRESS",
    r"(?:please,? )?roll((?:[: ]++(?:\d|d[\d%]|.*@).*|(?: (?:a|the))? (?:die|dice))?)",
    applies=outside_games,
    free_text=True,
    everyday=True,
)
@command(
    "roll 2d6 to ADDRESS for TEXT", r"(?:please,? )?roll:? (?=.*@)(\d*d[\d%].* to:? .*)", free_text=True, everyday=True
)
def roll(request: Request, words: str) -> None:
    """Make all the rolls in a mail. Those for the same people go out together."""
    check_dice_allowed(request)
    lines = [words, *(call.words[0] for call in request.take("roll"))]
    if len(lines) > MOST_ROLLS:
        raise MailRefused("dice.too_many_rolls", most=MOST_ROLLS)
    wanted: dict[tuple[str, ...], list[tuple[Throw, str]]] = {}
    for line in lines:
        people, throw, purpose = _read(request, line.strip(": "))
        wanted.setdefault(tuple(people), []).append((throw, purpose))
    for named, throws in wanted.items():
        _roll(request, named, throws)


def _read(request: Request, line: str) -> tuple[list[str], Throw, str]:
    asked, purpose, *_ = [*re.split(r"(?i) for(?::? |:?$)", line, maxsplit=1), ""]
    what, whom, *_ = [*re.split(r"(?i)(?:^| )to:? ", asked, maxsplit=1), ""]
    if not (throw := read_throw(what)):
        raise MailRefused("dice.bad_dice", what=what, dice=MOST_DICE, sides=MOST_SIDES, example=EXAMPLE)
    return people_named(request, re.sub(r"(?i),? please\.?$", "", whom), EXAMPLE), throw, checked_text(request, purpose)


@command("dice with ADDRESS", r"dice (?:with|to) (.*@.*)", everyday=True)
def commit(request: Request, whom: str) -> None:
    """Send the commitment before any roll. It never replaces a running sequence."""
    check_dice_allowed(request)
    _roll(request, people_named(request, whom, "dice with bob@example.org"), [])


def _sequence(context: Context, people: Sequence[str], rolls: int) -> DiceRound:
    topic = topic_of(context, "dice", people)
    if dice_round := DiceRound.about(context, topic):
        if dice_round.row.count + max(rolls, 1) <= LENGTH:
            return dice_round
        dice_round.row.topic = None
    name, secret = fresh_name(context, topic)
    heading = slips.Dice(kind="dice", id=name, people=list(people), commitment=link_of(secret, 0))
    return DiceRound.begin(context, topic, heading, secret)


def _roll(request: Request, people: Sequence[str], throws: Sequence[tuple[Throw, str]]) -> None:
    context, sender = request.context, request.letter.sender
    for address in people:
        if address != sender:
            check_may_send(request, address)
    record_consent(request, people)
    dice_round = _sequence(context, people, len(throws))
    first, heard = dice_round.row.count + 1, dice_round.last_heard(sender)
    earlier = dice_round.page(first - RECALLED).entries
    for number, (throw, purpose) in enumerate(throws, first):
        link = link_of(bytes.fromhex(dice_round.state.secret), number)
        faces = throw.faces(link)
        dice_round.add(
            slips.Roll(
                kind="roll", number=number, by=sender, time=written(context.now), dice=str(throw), purpose=purpose,
                link=link, faces=faces, total=throw.total(faces),
            )
        )  # fmt: skip
    page, notes = dice_round.page(first), []
    subject = context.words("dice.subject", page=page)
    for reader in people:
        text = context.words("dice.rolled", page=page, earlier=earlier, sender=sender, follows=heard.get(reader))
        notes.append(SlipMail(reader, subject, [text, *invitation(context, reader, sender)], [page], heard.get(reader)))
    send_later(request, notes)
    request.reply.progress = request.reply.progress or bool(throws)
