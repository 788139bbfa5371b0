"""Revealing secret rolls. Each is proved alone, so the roller's others stay secret."""

import re

from referee.audit.dice import slips
from referee.desk.dice.recipients import check_dice_allowed, may_send, outside_games
from referee.desk.dice.stored_round import NAME, DiceRound, SlipMail, send_asked, written
from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store import dice

_NUMBERS = r"#?\d{1,4}(?:(?:,? and |, ?| | to | ?- ?)#?\d{1,4})*"


@command(
    "reveal roll 3 in ID",
    rf"(?:reveal|prove|open) (all )?(?:of )?(?:my |the )?(?:secret )?rolls?(?: (?:number )?({_NUMBERS}))?"
    rf"(?: (?:in |of )?(?:(?:secret )?dice )?({NAME}))?",
    applies=outside_games,
)
def reveal(request: Request, every: str, numbers: str, name: str) -> None:
    check_dice_allowed(request)
    context, sender = request.context, request.letter.sender
    if name:
        rounds = [DiceRound.named(request, ["secret dice"], name)]
    else:
        rounds = [DiceRound.load(context, row) for row in dice.shared_by(context.tx.session, sender, "secret dice")]
    wanted = _read_numbers(numbers)
    hidden = [(each, rolls) for each in rounds if (rolls := _still_secret(each, sender))]
    fitting = [(each, rolls) for each, rolls in hidden if wanted <= rolls.keys()]
    if len(fitting) != 1 or not (wanted or every or len(fitting[0][1]) == 1):
        listed = [(each.state.heading, list(rolls.values())) for each, rolls in hidden]
        raise MailRefused("dice.which_secret", listed=listed, numbers="" if fitting else numbers)
    found, rolls = fitting[0]
    chosen = sorted(wanted or rolls)
    found.state.revealed |= dict.fromkeys(chosen, written(context.now))
    found.save()
    whole = found.page(chosen[0])
    page = slips.SlipPage(heading=whole.heading, entries=[each for each in whole.entries if each.number in chosen])
    told = [each for each in found.people if each == sender or may_send(request, each)]
    unsent = [each for each in found.people if each not in told]
    subject = context.words("dice.subject", page=page)
    texts = {each: context.words("dice.revealed", page=page, unsent=unsent if each == sender else []) for each in told}
    send_asked(request, [SlipMail(reader, subject, [text], [page]) for reader, text in texts.items()])
    request.reply.progress = True


def _read_numbers(words: str) -> set[int]:
    spans = [sorted((int(a), int(b or a))) for a, b in re.findall(r"(?i)(\d+)(?:(?: to | ?- ?)#?(\d+))?", words)]
    return {number for first, last in spans for number in range(first, last + 1)}


def _still_secret(found: DiceRound, owner: str) -> dict[int, slips.SecretRoll]:
    rolls = (each for each in found.stored_entries() if isinstance(each, slips.SecretRoll))
    return {roll.number: roll for roll in rolls if roll.by == owner and roll.number not in found.state.revealed}
