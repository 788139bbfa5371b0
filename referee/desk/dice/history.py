"""The record of a person's dice and envelopes: on request, when someone is forgotten, and when mail was lost."""

from collections.abc import Iterable, Sequence

from referee.audit.dice import slips
from referee.desk.context import Context
from referee.desk.dice.envelopes import open_due, send_due
from referee.desk.dice.recipients import check_dice_allowed, outside_games
from referee.desk.dice.stored_round import LAST_LOSS, NAME, DiceRound, SlipMail, send_later
from referee.desk.intake.commands import command
from referee.desk.request import Request
from referee.store import dice, key_values
from referee.store.dice import RoundRow

MOST_BYTES = 1_000_000  # a slip takes no further page once it is so large
SHOWN = 10  # pages in the mail's text, and rolls of each


@command("envelopes", rf"(?:my )?(envelopes)(?: ({NAME}))?", applies=outside_games, proof=False, everyday=True)
@command("rolls", rf"(?:my )?(rolls)(?: ({NAME}))?", applies=outside_games, proof=False, everyday=True)
def record(request: Request, word: str, name: str) -> None:
    check_dice_allowed(request)
    context, reader = request.context, request.letter.sender
    kinds = slips.DICE_KINDS if word.lower() == "rolls" else slips.SEALED_KINDS
    send_later(request, open_due(context))
    names = dict.fromkeys([name, *(call.words[1] for call in request.take(word.lower()))])  # one answer for all
    rows = [DiceRound.named(request, kinds, each).row for each in names if each] or dice.shared_by(
        context.tx.session, reader, *kinds
    )
    if not rows:
        request.reply.notice("dice.no_record", kind=kinds[0])
        return
    pages = next(iter(_slip_batches(context, rows, reader)))
    more = [row.id for row in rows[len(pages) :]]
    text = context.words("dice.record", pages=pages, shown=SHOWN, more=more, word=word)
    send_later(request, [SlipMail(reader, context.words("dice.record_subject"), [text], pages, is_record=True)])


def _slip_batches(context: Context, rows: Sequence[RoundRow], reader: str) -> Iterable[list[slips.SlipPage]]:
    pages, size = [], 0
    for row in rows:
        pages.append(DiceRound.load(context, row).page(reader=reader))
        size += len(pages[-1].model_dump_json())
        if size > MOST_BYTES or row is rows[-1]:
            yield pages
            pages, size = [], 0


def _tell_all(context: Context, rows: Sequence[RoundRow], key: str, but: str = "") -> None:
    """Send these rounds' slips to their people, but only to those who have ever answered the referee."""
    shared: dict[str, list[RoundRow]] = {}
    for row in rows:
        for address in DiceRound.load(context, row).people:
            shared.setdefault(address, []).append(row)
    for reader, his in shared.items():
        person = context.person(reader)
        if reader != but and person.proved and not (person.stopped or person.blocked):
            for pages in _slip_batches(context, his, reader):
                SlipMail(reader, context.words("dice.record_subject"), [context.words(key, pages=pages)], pages).send(
                    context
                )


def forget(context: Context, address: str) -> None:
    """Erase his rounds whole, since his address is signed into each. What is still sealed is never opened."""
    session = context.tx.session
    send_due(context)
    rows = dice.shared_by(session, address, *slips.ENTRY_KINDS)
    _tell_all(context, rows, "dice.forgotten", but=address)
    for name in [row.id for row in rows]:
        dice.erase(session, name)
    dice.erase_consents(session, address)


def mail_lost(context: Context) -> None:
    """Close every running round: someone may have seen its next rolls, or an envelope that is sealed again."""
    send_due(context)
    key_values.put(context.tx.session, LAST_LOSS, context.now)
    rows = dice.running(context.tx.session)
    for row in rows:
        row.topic = None
    _tell_all(context, rows, "dice.mail_lost")
