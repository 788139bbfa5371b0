"""Who wrote a mail, and whether he is answered.

From proves nothing. A person is proved by a mark that was mailed to his address alone; or, if he is known and
the host has the sender checked, by his domain's word. Unproved mail is held for a confirmation, or gets an
answer that is harmless in a forger's name; and such answers are few.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from referee.desk.campaigns import read_choices
from referee.desk.context import Context
from referee.desk.dice import extract_envelope, unwrap
from referee.desk.games import outgoing
from referee.desk.games.stored_game import Seat
from referee.desk.intake import rate_limits
from referee.desk.intake.commands import near_miss, recognise, sort_out
from referee.desk.intake.confirmations import HeldRequest, hold, mailbox, release
from referee.desk.intake.dispatch import attend, refuse
from referee.desk.intake.reply_tokens import answers_ours, find_mark
from referee.desk.people.names import as_name
from referee.desk.recovery import incidents
from referee.desk.request import MailRefused, Request
from referee.desk.upfront import challenge_terms
from referee.mail.message import Letter
from referee.mail.parse.headers import Headers
from referee.orders.house import join_house
from referee.play import rejoin
from referee.store import inbox

RATE_REFUSALS = 3
_AT_THE_COUNTER = ("roll", "seal", "open", "dice")  # players of other games are used to replying to all


def receive(errand: Context, letter: Letter, raw: bytes) -> None:
    if letter.automatic:
        incidents.read_bounce(errand, letter)
        return
    if not letter.sender or errand.house.is_ours(letter.sender) or errand.person(letter.sender).blocked:
        return
    mark = find_mark(letter, errand.tx.keys)
    visit = Request(errand, letter, Headers(raw).get("date"), None if not mark or mark.personal else mark)
    seat = visit.seat
    if not seat:
        visit.letter, visit.enclosed = extract_envelope.take_out(letter, raw)
        if visit.enclosed and (readers := _outsiders(visit)) and any(map(errand.house.is_ours, letter.recipients)):
            visit.letter = replace(visit.letter, fault=errand.words("envelopes.copied", addresses=readers))
    _read(visit, subject_too=not answers_ours(letter))
    authentic = errand.house.authentic(raw, letter.sender) if errand.house.authentic else None
    if seat and seat.address != letter.sender:
        _wrong_sender(visit, seat)
    elif authentic is False:
        if mark and _may_answer(visit):
            refuse(visit, MailRefused("door.not_authentic"))
    elif seat and mark and mark.renewals != seat.state.renewals:
        if _may_answer(visit):
            refuse(visit, MailRefused("door.old_mark", show_report=True))
    elif seat:
        _seated(visit, seat)
    elif mark and mark.personal:
        if (readers := _outsiders(visit)) and any(each.command.word in _AT_THE_COUNTER for each in visit.requests):
            visit.notice("dice.exposed", addresses=readers)
        _proved(visit, release(errand, letter.sender, mark.game))
    elif authentic and visit.person.proved:
        _proved(visit)
    else:
        _unproved(visit)


def _read(visit: Request, *, subject_too: bool = False) -> None:
    letter = visit.letter
    sort_out(_rejoined(challenge_terms.mend(join_house(list(letter.lines)), visit.errand.house), visit), visit)
    request = recognise(letter.subject, visit) if subject_too else None
    if not request or (request.command.free_text and request.command.word != "roll") or request.command.in_game:
        return
    words = [each.command.word for each in visit.requests]
    if not words or (request.command.word == "challenge" and "challenge" not in words):
        visit.letter = replace(letter, lines=(letter.subject, "", *letter.lines))
        _read(visit)


def _rejoined(lines: Sequence[str], visit: Request) -> list[str]:
    def is_command(line: str) -> bool:
        request = recognise(line, visit)
        return bool(request and request.stands_alone)

    return rejoin(lines if visit.seat else unwrap.mend_rolls(lines, is_command), is_command)


def _idle(visit: Request) -> bool:
    return not visit.requests and not any(
        read_choices.is_order(line, visit) or near_miss(line, visit) for line in visit.orders
    )


def _streak(visit: Request, who: str) -> int:
    """How far this mail is beyond what a person, rather than a responder, would send in a row."""
    idle = _idle(visit)
    any_, alike = (
        (rate_limits.IDLE, rate_limits.IDLE_ALIKE) if idle else (rate_limits.FRUITLESS, rate_limits.FRUITLESS_ALIKE)
    )
    words = re.sub(r"\d{3,}", "", "\n".join(visit.letter.lines))  # without a ticket's number
    if not idle:  # a person may well ask the same of each of his games, or start many alike
        opens = not answers_ours(visit.letter) and any(each.command.word == "challenge" for each in visit.requests)
        words += visit.letter.fingerprint if opens else visit.mark.game if visit.mark else ""
    return max(any_.excess(visit.errand, who), alike.excess(visit.errand, who, words))


def _wrong_sender(visit: Request, seat: Seat) -> None:
    errand, sender = visit.errand, visit.letter.sender
    if seat.row.live and not seat.state.warned and visit.mark and visit.mark.renewals == seat.state.renewals:
        seat.state.warned = True
        outgoing.tell(seat, [errand.words("door.mark_used", sender=sender)])
    visit.mark = None
    if _may_answer(visit):
        refuse(visit, MailRefused("door.wrong_sender", sender=sender))


def _may_answer(visit: Request) -> bool:
    """Whether a mail whose sender is not proved is answered. It never counts against his proved mail."""
    errand, person, idle = visit.errand, visit.person, _idle(visit)
    address, reply = person.address, answers_ours(visit.letter)
    if reply and idle and not visit.seat:  # a responder that writes from another address
        return False
    if person.stopped or errand.person(mailbox(errand, address)).stopped:
        asks_again = any(request.command.word == "start" for request in visit.requests)
        return asks_again and rate_limits.AFTER_STOP.allows(errand, address)
    if _streak(visit, f"unproved {address}") > 0:
        return False
    caps = [(rate_limits.TO_PLAYER if person.proved else rate_limits.TO_STRANGER, address)]
    caps += [(rate_limits.DOUBTFUL, "")] if (idle or reply) and not person.proved else []
    caps += [] if person.proved else [(rate_limits.TO_STRANGERS, "")]
    return all(limit.allows(errand, who) for limit, who in caps)


def _stops(visit: Request) -> bool:
    """A `stop` outweighs all else in the mail."""
    if stops := visit.take("stop"):
        visit.requests, visit.orders = stops[:1], []
        visit.letter = replace(visit.letter, doubtful=())
    return bool(stops)


def _unproved(visit: Request) -> None:
    errand, letter, person = visit.errand, visit.letter, visit.person
    answered = _may_answer(visit)
    if _stops(visit):
        errand.enrol(letter.sender).stopped = True
        if answered:
            attend(visit)
    elif not answered:
        return
    elif not errand.house.admits(person) and not person.proved:
        refuse(visit, MailRefused("door.members_only"))
    elif person.proved and not any(each.command.proof and not each.command.in_game for each in visit.requests):
        attend(visit)
    else:
        shown = [request.line for request in visit.requests if request.command.word != "say"]
        shown += [line for text in visit.enclosed for line in text.splitlines() if line.strip()]
        text = errand.words("door.confirm", known=person.proved, lines=shown)
        kept = HeldRequest(lines=letter.lines, doubtful=letter.doubtful, enclosed=visit.enclosed, fault=letter.fault)
        hold(errand, letter.sender, [text], kept)


def _seated(visit: Request, seat: Seat) -> None:
    errand, letter = visit.errand, visit.letter
    # With no report number to go by, a copy whose other headers were changed on the way would be played again.
    written = "\n".join(["written", seat.game.id, letter.sender, letter.message_id, visit.date, *letter.lines])
    if not inbox.first_sight(errand.tx, written) and letter.message_id and not _marked_beyond_subject(letter, errand):
        return
    if (outsiders := _outsiders(visit)) and seat.row.live:
        visit.notice("door.exposed", addresses=outsiders)
    _proved(visit)


def _outsiders(visit: Request) -> list[str]:
    """Who else his mail went to."""
    letter, house = visit.letter, visit.errand.house
    return [each for each in letter.recipients if each != letter.sender and not house.is_ours(each)]


def _marked_beyond_subject(letter: Letter, errand: Context) -> bool:
    return find_mark(replace(letter, subject=""), errand.tx.keys) is not None


def _proved(visit: Request, kept: HeldRequest | None = None) -> None:
    errand, letter = visit.errand, visit.letter
    person = errand.enrol(letter.sender)
    person.proved = True
    if not person.named:
        person.name = as_name(letter.name) or person.name
    if kept and not _stops(visit):
        _take_up(visit, kept)
    idle = _idle(visit)
    streak = _streak(visit, person.address)
    orders = any(read_choices.is_order(line, visit) for line in visit.orders)
    if streak > 0 and not orders and not visit.confirmed:
        return
    if (excess := rate_limits.RATE.excess(errand, person.address)) > 0:
        if excess <= RATE_REFUSALS:
            refuse(visit, MailRefused("door.too_fast", most=rate_limits.RATE.most))
        return
    incidents.heard_from(errand, person.address)
    if streak == 0:
        visit.later.append(lambda: None if visit.progress else visit.notice("door.last_answer"))
    attend(visit, moving_from=kept.moving_from if kept and visit.confirmed else "", quiet=streak > 0)
    ended = [] if idle else [rate_limits.IDLE, rate_limits.IDLE_ALIKE]
    ended += [rate_limits.FRUITLESS, rate_limits.FRUITLESS_ALIKE] if visit.progress else []
    rate_limits.clear(errand, ended, person.address, f"unproved {person.address}")


def _take_up(visit: Request, kept: HeldRequest) -> None:
    """Run what was held, and any further command in the reply. The rest of the reply may be anything."""
    held = {request.command.word for line in _rejoined(kept.lines, visit) if (request := recognise(line, visit))}
    fresh = (request for request in visit.requests if not request.command.in_game and request.command.word not in held)
    # He has confirmed only what was held, so a change of address must still ask for itself.
    added = [part for request in fresh if request.command.word != "change" for part in ("", request.line)]
    lines = (*kept.lines, *added)
    visit.letter = replace(visit.letter, lines=lines, doubtful=kept.doubtful, unmarked_quote=(), fault=kept.fault)
    visit.confirmed, visit.enclosed = True, kept.enclosed if "seal" in held else visit.enclosed
    _read(visit)
