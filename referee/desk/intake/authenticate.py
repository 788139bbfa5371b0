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
from referee.desk.intake.reply_tokens import answers_ours, find_token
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
_DICE_WORDS = ("roll", "seal", "open", "dice")  # players of other games are used to replying to all


def receive(context: Context, letter: Letter, raw: bytes) -> None:
    if letter.automatic:
        incidents.read_bounce(context, letter)
        return
    if not letter.sender or context.config.is_ours(letter.sender) or context.person(letter.sender).blocked:
        return
    token = find_token(letter, context.tx.keys)
    request = Request(context, letter, Headers(raw).get("date"), None if not token or token.personal else token)
    seat = request.seat
    if not seat:
        request.letter, request.enclosed = extract_envelope.take_out(letter, raw)
        if (
            request.enclosed
            and (readers := _outsiders(request))
            and any(map(context.config.is_ours, letter.recipients))
        ):
            request.letter = replace(request.letter, fault=context.words("envelopes.copied", addresses=readers))
    _read(request, subject_too=not answers_ours(letter))
    authentic = context.config.authentic(raw, letter.sender) if context.config.authentic else None
    if seat and seat.address != letter.sender:
        _wrong_sender(request, seat)
    elif authentic is False:
        if token and _may_answer(request):
            refuse(request, MailRefused("intake.not_authentic"))
    elif seat and token and token.renewals != seat.state.renewals:
        if _may_answer(request):
            refuse(request, MailRefused("intake.old_mark", show_report=True))
    elif seat:
        _seated(request, seat)
    elif token and token.personal:
        if (readers := _outsiders(request)) and any(each.command.word in _DICE_WORDS for each in request.calls):
            request.notice("dice.exposed", addresses=readers)
        _proved(request, release(context, letter.sender, token.game))
    elif authentic and request.person.proved:
        _proved(request)
    else:
        _unproved(request)


def _read(request: Request, *, subject_too: bool = False) -> None:
    letter = request.letter
    sort_out(_rejoined(challenge_terms.mend(join_house(list(letter.lines)), request.context.config), request), request)
    call = recognise(letter.subject, request) if subject_too else None
    if not call or (call.command.free_text and call.command.word != "roll") or call.command.in_game:
        return
    words = [each.command.word for each in request.calls]
    if not words or (call.command.word == "challenge" and "challenge" not in words):
        request.letter = replace(letter, lines=(letter.subject, "", *letter.lines))
        _read(request)


def _rejoined(lines: Sequence[str], request: Request) -> list[str]:
    def is_command(line: str) -> bool:
        call = recognise(line, request)
        return bool(call and call.stands_alone)

    return rejoin(lines if request.seat else unwrap.mend_rolls(lines, is_command), is_command)


def _idle(request: Request) -> bool:
    return not request.calls and not any(
        read_choices.is_order(line, request) or near_miss(line, request) for line in request.orders
    )


def _streak(request: Request, who: str) -> int:
    """How far this mail is beyond what a person, rather than a responder, would send in a row."""
    idle = _idle(request)
    any_, alike = (
        (rate_limits.IDLE, rate_limits.IDLE_ALIKE) if idle else (rate_limits.FRUITLESS, rate_limits.FRUITLESS_ALIKE)
    )
    words = re.sub(r"\d{3,}", "", "\n".join(request.letter.lines))  # without a ticket's number
    if not idle:  # a person may well ask the same of each of his games, or start many alike
        opens = not answers_ours(request.letter) and any(each.command.word == "challenge" for each in request.calls)
        words += request.letter.fingerprint if opens else request.token.game if request.token else ""
    return max(any_.excess(request.context, who), alike.excess(request.context, who, words))


def _wrong_sender(request: Request, seat: Seat) -> None:
    context, sender = request.context, request.letter.sender
    if seat.row.live and not seat.state.warned and request.token and request.token.renewals == seat.state.renewals:
        seat.state.warned = True
        outgoing.tell(seat, [context.words("intake.mark_used", sender=sender)])
    request.token = None
    if _may_answer(request):
        refuse(request, MailRefused("intake.wrong_sender", sender=sender))


def _may_answer(request: Request) -> bool:
    """Whether a mail whose sender is not proved is answered. It never counts against his proved mail."""
    context, person, idle = request.context, request.person, _idle(request)
    address, reply = person.address, answers_ours(request.letter)
    if reply and idle and not request.seat:  # a responder that writes from another address
        return False
    if person.stopped or context.person(mailbox(context, address)).stopped:
        asks_again = any(call.command.word == "start" for call in request.calls)
        return asks_again and rate_limits.AFTER_STOP.allows(context, address)
    if _streak(request, f"unproved {address}") > 0:
        return False
    caps = [(rate_limits.TO_PLAYER if person.proved else rate_limits.TO_STRANGER, address)]
    caps += [(rate_limits.DOUBTFUL, "")] if (idle or reply) and not person.proved else []
    caps += [] if person.proved else [(rate_limits.TO_STRANGERS, "")]
    return all(limit.allows(context, who) for limit, who in caps)


def _stops(request: Request) -> bool:
    """A `stop` outweighs all else in the mail."""
    if stops := request.take("stop"):
        request.calls, request.orders = stops[:1], []
        request.letter = replace(request.letter, doubtful=())
    return bool(stops)


def _unproved(request: Request) -> None:
    context, letter, person = request.context, request.letter, request.person
    answered = _may_answer(request)
    if _stops(request):
        context.enrol(letter.sender).stopped = True
        if answered:
            attend(request)
    elif not answered:
        return
    elif not context.config.admits(person) and not person.proved:
        refuse(request, MailRefused("intake.members_only"))
    elif person.proved and not any(each.command.proof and not each.command.in_game for each in request.calls):
        attend(request)
    else:
        shown = [call.line for call in request.calls if call.command.word != "say"]
        shown += [line for text in request.enclosed for line in text.splitlines() if line.strip()]
        text = context.words("intake.confirm", known=person.proved, lines=shown)
        held = HeldRequest(lines=letter.lines, doubtful=letter.doubtful, enclosed=request.enclosed, fault=letter.fault)
        hold(context, letter.sender, [text], held)


def _seated(request: Request, seat: Seat) -> None:
    context, letter = request.context, request.letter
    # With no report number to go by, a copy whose other headers were changed on the way would be played again.
    written = "\n".join(["written", seat.game.id, letter.sender, letter.message_id, request.date, *letter.lines])
    if not inbox.first_sight(context.tx, written) and letter.message_id and not _token_beyond_subject(letter, context):
        return
    if (outsiders := _outsiders(request)) and seat.row.live:
        request.notice("intake.exposed", addresses=outsiders)
    _proved(request)


def _outsiders(request: Request) -> list[str]:
    """Who else his mail went to."""
    letter, config = request.letter, request.context.config
    return [each for each in letter.recipients if each != letter.sender and not config.is_ours(each)]


def _token_beyond_subject(letter: Letter, context: Context) -> bool:
    return find_token(replace(letter, subject=""), context.tx.keys) is not None


def _proved(request: Request, held: HeldRequest | None = None) -> None:
    context, letter = request.context, request.letter
    person = context.enrol(letter.sender)
    person.proved = True
    if not person.named:
        person.name = as_name(letter.name) or person.name
    if held and not _stops(request):
        _take_up(request, held)
    idle = _idle(request)
    streak = _streak(request, person.address)
    orders = any(read_choices.is_order(line, request) for line in request.orders)
    if streak > 0 and not orders and not request.confirmed:
        return
    if (excess := rate_limits.RATE.excess(context, person.address)) > 0:
        if excess <= RATE_REFUSALS:
            refuse(request, MailRefused("intake.too_fast", most=rate_limits.RATE.most))
        return
    incidents.clear_bounce(context, person.address)
    if streak == 0:
        request.later.append(lambda: None if request.progress else request.notice("intake.last_answer"))
    attend(request, moving_from=held.moving_from if held and request.confirmed else "", quiet=streak > 0)
    ended = [] if idle else [rate_limits.IDLE, rate_limits.IDLE_ALIKE]
    ended += [rate_limits.FRUITLESS, rate_limits.FRUITLESS_ALIKE] if request.progress else []
    rate_limits.clear(context, ended, person.address, f"unproved {person.address}")


def _take_up(request: Request, held: HeldRequest) -> None:
    """Run what was held, and any further command in the reply. The rest of the reply may be anything."""
    held_words = {call.command.word for line in _rejoined(held.lines, request) if (call := recognise(line, request))}
    fresh = (call for call in request.calls if not call.command.in_game and call.command.word not in held_words)
    # He has confirmed only what was held, so a change of address must still ask for itself.
    added = [part for call in fresh if call.command.word != "change" for part in ("", call.line)]
    lines = (*held.lines, *added)
    request.letter = replace(request.letter, lines=lines, doubtful=held.doubtful, unmarked_quote=(), fault=held.fault)
    request.confirmed, request.enclosed = True, held.enclosed if "seal" in held_words else request.enclosed
    _read(request)
