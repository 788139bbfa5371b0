"""Dice for other games. A roll is made only if everyone named will be sent it, and then it stands."""

import re
from collections.abc import Sequence
from typing import Literal

from referee.audit.dice import slips
from referee.audit.dice.rolls import LENGTH, MOST_DICE, MOST_SIDES, Throw, link_of, read_throw
from referee.audit.dice.secret_dice import RollTree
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
from referee.desk.dice.stored_round import DiceRound, SlipMail, fresh_name, send_asked, topic_of, written
from referee.desk.dice.unwrap import SECRET_FIRST
from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request

MOST_ROLLS = 20  # in one mail
RECALLED = 3  # earlier rolls shown with a new one
EXAMPLE = "roll 2d6 to bob@example.org for the attack on Kursk"
_SECRETLY = r"(?:secretly|privately|in secret|in private|(?:a )?(?:secret|hidden))"
_SECRET_ASKED = re.compile(rf"(?i)^{SECRET_FIRST}roll:?(?: of)?|(?:^|,? )\(?{_SECRETLY}\)?(?=[,.]?(?: |$))")
_SECRET_AFTER = re.compile(rf"(?i)(?:, | \(){_SECRETLY}\)?\.?$")  # with no comma, these words are the purpose's own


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
@command(
    "roll 2d6 secretly to ADDRESS",
    rf"(?:please,? )?({SECRET_FIRST}roll(?:[: ]++(?:\d|d[\d%]|.*@).*)?)",
    free_text=True,
    everyday=True,
)
def roll(request: Request, words: str) -> None:
    """Make all the rolls in a mail. Those for the same people go out together."""
    check_dice_allowed(request)
    lines = [words, *(call.words[0] for call in request.take("roll"))]
    if len(lines) > MOST_ROLLS:
        raise MailRefused("dice.too_many_rolls", most=MOST_ROLLS)
    wanted: dict[tuple[tuple[str, ...], bool], list[tuple[Throw, str]]] = {}
    for line in lines:
        asked, purpose, *_ = [*re.split(r"(?i) for(?::? |:?$)", line.strip(": "), maxsplit=1), ""]
        open_asked, open_purpose = _SECRET_ASKED.sub("", asked), _SECRET_AFTER.sub("", purpose)
        people, throw = _read(request, open_asked.strip())
        secret = (open_asked, open_purpose) != (asked, purpose)
        wanted.setdefault((tuple(people), secret), []).append((throw, checked_text(request, open_purpose)))
    for (named, secret), throws in wanted.items():
        _roll(request, named, throws, secret)


def _read(request: Request, asked: str) -> tuple[list[str], Throw]:
    what, whom, *_ = [*re.split(r"(?i)(?:^| )to:? ", asked, maxsplit=1), ""]
    if not (throw := read_throw(what)):
        raise MailRefused("dice.bad_dice", what=what, dice=MOST_DICE, sides=MOST_SIDES, example=EXAMPLE)
    return people_named(request, re.sub(r"(?i),? please\.?$", "", whom), EXAMPLE), throw


@command("dice with ADDRESS", r"(secret )?dice (?:with|to) (.*@.*)", everyday=True)
def commit(request: Request, secret: str, whom: str) -> None:
    """Send the commitment before any roll. It never replaces a running sequence."""
    check_dice_allowed(request)
    _roll(request, people_named(request, whom, "dice with bob@example.org"), [], bool(secret))


def _sequence(context: Context, people: Sequence[str], rolls: int, is_secret: bool) -> DiceRound:
    kind: Literal["dice", "secret dice"] = "secret dice" if is_secret else "dice"
    topic = topic_of(context, kind, people)
    if dice_round := DiceRound.about(context, topic):
        if dice_round.row.count + max(rolls, 1) <= LENGTH:
            return dice_round
        dice_round.row.topic = None
    name, secret = fresh_name(context, topic)
    commitment = RollTree(secret.hex()).commitment if is_secret else link_of(secret, 0)
    heading = slips.Dice(kind=kind, id=name, people=list(people), commitment=commitment)
    return DiceRound.begin(context, topic, heading, secret)


def _roll(request: Request, people: Sequence[str], throws: Sequence[tuple[Throw, str]], secret: bool) -> None:
    context, sender = request.context, request.letter.sender
    if secret and any(context.config.owns_mailbox(each) for each in people if each != sender):
        raise MailRefused("dice.own_mailbox")
    for address in people:
        if address != sender:
            check_may_send(request, address)
    record_consent(request, people)
    dice_round = _sequence(context, people, len(throws), secret)
    first, heard = dice_round.row.count + 1, dice_round.last_heard(sender)
    for number, (throw, purpose) in enumerate(throws, first):
        asked = {"number": number, "by": sender, "time": written(context.now), "dice": str(throw), "purpose": purpose}
        if secret:  # its result is not stored, but worked out for whoever may see it
            dice_round.add(
                slips.SecretRoll.model_validate(asked | {"kind": "secret roll", "revealed": None, "proof": None})
            )
        else:
            link = link_of(bytes.fromhex(dice_round.state.secret), number)
            faces = throw.faces(link)
            shown = {"kind": "roll", "link": link, "faces": faces, "total": throw.total(faces)}
            dice_round.add(slips.Roll.model_validate(asked | shown))
    notes = []
    for reader in people:
        recent, follows = dice_round.page(first - RECALLED, reader), heard.get(reader)
        earlier = [each for each in recent.entries if each.number < first]
        page = slips.SlipPage(heading=recent.heading, entries=recent.entries[len(earlier) :])
        text = context.words("dice.rolled", page=page, earlier=earlier, sender=sender, follows=follows)
        subject = context.words("dice.subject", page=page)
        notes.append(SlipMail(reader, subject, [text, *invitation(context, reader, sender)], [page], follows))
    send_asked(request, notes)
    request.reply.progress = request.reply.progress or bool(throws)
