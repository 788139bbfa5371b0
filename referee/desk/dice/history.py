"""The record of a person's dice and envelopes: on request, when someone is forgotten, and when mail was lost."""

from collections.abc import Iterable, Sequence

from referee.audit.dice import slips
from referee.desk import hooks
from referee.desk.context import Context
from referee.desk.dice.envelopes import keep_time, open_due
from referee.desk.dice.recipients import at_the_counter, outside_games
from referee.desk.dice.stored_round import LAST_LOSS, NAME, DiceRound, Note, send_later
from referee.desk.intake.commands import command
from referee.desk.request import Request
from referee.store import dice, key_values
from referee.store.dice import CircleRow

MOST_BYTES = 1_000_000  # a slip takes no further page once it is so large
SHOWN = 10  # pages in the mail's text, and rolls of each


@command("rolls", rf"(?:my )?(rolls)(?: ({NAME}))?", applies=outside_games, proof=False, everyday=True)
@command("envelopes", rf"(?:my )?(envelopes)(?: ({NAME}))?", applies=outside_games, proof=False, everyday=True)
def record(visit: Request, word: str, name: str) -> None:
    at_the_counter(visit)
    errand, reader, kind = visit.errand, visit.letter.sender, "dice" if word.lower() == "rolls" else "envelopes"
    send_later(visit, open_due(errand))
    names = dict.fromkeys([name, *(request.words[1] for request in visit.take(word.lower()))])  # one answer for all
    rows = [DiceRound.named(visit, kind, each).row for each in names if each] or dice.shared_by(
        errand.tx.session, reader, kind
    )
    if not rows:
        visit.notice("dice.no_record", kind=kind)
        return
    pages = next(iter(_slipfuls(errand, rows)))
    text = errand.words("dice.record", pages=pages, shown=SHOWN, more=[row.id for row in rows[len(pages) :]], word=word)
    send_later(visit, [Note(reader, errand.words("dice.record_subject"), [text], pages)])


def _slipfuls(errand: Context, rows: Sequence[CircleRow]) -> Iterable[list[slips.SlipPage]]:
    pages, size = [], 0
    for row in rows:
        pages.append(DiceRound.load(errand, row).page())
        size += len(pages[-1].model_dump_json())
        if size > MOST_BYTES or row is rows[-1]:
            yield pages
            pages, size = [], 0


def _tell_all(errand: Context, rows: Sequence[CircleRow], key: str, but: str = "") -> None:
    """Only those who have ever answered the referee: to the others it owes no more mail."""
    shared: dict[str, list[CircleRow]] = {}
    for row in rows:
        for address in DiceRound.load(errand, row).people:
            shared.setdefault(address, []).append(row)
    for reader, his in shared.items():
        person = errand.person(reader)
        if reader != but and person.proved and not (person.stopped or person.blocked):
            for pages in _slipfuls(errand, his):
                Note(reader, errand.words("dice.record_subject"), [errand.words(key, pages=pages)], pages).send(errand)


@hooks.on_forget
def forget(errand: Context, address: str) -> None:
    """His address is signed into each, so they go whole. What is still sealed is never opened."""
    session = errand.tx.session
    keep_time(errand)
    rows = dice.shared_by(session, address, "dice", "envelopes")
    _tell_all(errand, rows, "dice.forgotten", but=address)
    for name in [row.id for row in rows]:
        dice.erase(session, name)
    dice.erase_consents(session, address)


@hooks.on_mail_lost
def mail_lost(errand: Context) -> None:
    """Someone may have seen the next rolls, or an envelope that is sealed again. So none of these takes any more."""
    keep_time(errand)
    key_values.put(errand.tx.session, LAST_LOSS, errand.now)
    rows = dice.running(errand.tx.session)
    for row in rows:
        row.topic = None
    _tell_all(errand, rows, "dice.mail_lost")
