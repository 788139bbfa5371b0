"""Checks on who wrote a mail and how often. `checks.py` gives their order.

Unproved mail is held for a confirmation, or gets an answer that is harmless in a forger's name; and such answers
are few.
"""

import base64
import re
from dataclasses import replace

from referee.desk import mailer
from referee.desk.games import outgoing
from referee.desk.host import announcements, officers
from referee.desk.intake import rate_limits
from referee.desk.intake.confirmations import HeldRequest, hold, hold_request, mailbox, release
from referee.desk.intake.plain_answers import answer_in, disowns
from referee.desk.intake.read import keep_only_stop, read_held
from referee.desk.intake.reply_tokens import MOST_RENEWALS, answers_ours, find_token
from referee.desk.people import personal_tokens, spellings
from referee.desk.people.names import as_name
from referee.desk.recovery import incidents
from referee.desk.reply import MailRefused
from referee.desk.request import Proof, Request
from referee.store import inbox, key_values
from referee.store.community import guests
from referee.store.community.guests import GuestRole

RATE_REFUSALS = 3
MOST_HELD_BYTES = 1_000_000
_DICE_WORDS = ("roll", "seal", "open", "dice", "reveal")  # players of other games are used to replying to all


def drop_automatic_mail(request: Request) -> bool:
    if request.proof is not Proof.AUTOMATIC:
        return True
    incidents.read_bounce(request.context, request.letter)
    return False


def drop_unwelcome_sender(request: Request) -> bool:
    return request.proof is not Proof.UNWELCOME


def refuse_wrong_sender(request: Request) -> bool:
    """Also warns the seat's owner, once, that someone else has his token."""
    if request.proof is not Proof.WRONG_SENDER:
        return True
    seat, sender = request.seated, request.letter.sender
    if seat.row.live and not seat.state.warned and request.token and request.token.renewals == seat.state.renewals:
        seat.state.warned = True
        outgoing.tell(seat, [request.context.words("intake.mark_used", sender=sender)])
    request.token = None
    if _may_answer(request):
        if sender in guests.addresses(request.context.tx.session, seat.game.id, GuestRole.FORMER_PLAYER):
            raise MailRefused("substitutes.no_longer_yours")
        raise MailRefused("intake.wrong_sender", sender=sender)
    return False


def hold_other_spelling(request: Request) -> bool:
    """Ask the seat's own address whether the sender is the same person. The sender is told nothing."""
    if request.proof is not Proof.OTHER_SPELLING:
        return True
    context, letter, address = request.context, request.letter, request.seated.address
    if keep_only_stop(request):  # anyone may stop the mail to an address, as in hold_unproved_mail
        context.enrol(address).stopped = True
    elif _may_answer(request) and rate_limits.LINKS.allows(context, address) and not context.person(address).blocked:
        mail = base64.b64encode(letter.raw).decode() if len(letter.raw) <= MOST_HELD_BYTES else ""
        shown = [line for line in letter.lines if line and line not in letter.signature]
        text = context.words("intake.confirm_spelling", address=address, spelling=letter.sender, lines=shown)
        hold(context, address, [text], HeldRequest(spelling=letter.sender, mail=mail))
    return False


def refuse_forged_sender(request: Request) -> bool:
    if request.proof is not Proof.FORGED:
        return True
    if (request.token or request.ticket) and _may_answer(request):
        raise MailRefused("intake.not_authentic")
    return False


def refuse_old_token(request: Request) -> bool:
    if request.proof is not Proof.OLD_TOKEN:
        return True
    if _may_answer(request):
        raise MailRefused("intake.old_mark", show_report=True)
    return False


def refuse_lost_game(request: Request) -> bool:
    """A true token of a game that the store does not have, after a restore that was not exact."""
    if not request.token or request.seat:
        return True
    if not (since := key_values.moment(request.context.tx.session, key_values.GAMES_LOST)):
        return True
    request.token = None
    if rate_limits.TO_PLAYER.allows(request.context, request.letter.sender):
        raise MailRefused("incidents.game_lost", since=since)
    return False


def hold_unproved_mail(request: Request) -> bool:
    """Only `stop`, and a known player's harmless questions, pass without a confirmation."""
    if request.proved:
        return True
    context, letter, person = request.context, request.letter, request.person
    answered = _may_answer(request)
    if keep_only_stop(request):
        if officers.is_officer(context, letter.sender):  # or a forger could cut him off from the club
            if answered:
                hold_request(request)
            return False
        context.enrol(letter.sender).stopped = True
        return answered
    if not answered:
        return False
    if not context.config.admits(person) and not person.proved:
        raise MailRefused("intake.members_only")
    if person.proved and not any(call.command.proof and not call.command.in_game for call in request.calls):
        return True
    if not person.proved and not request.enclosed and all(call.command.word == "help" for call in request.calls):
        start = context.words.page("help/start.txt", address=context.config.address)
        hold_request(request, [context.words("intake.welcome"), start])
    else:
        hold_request(request)
    return False


def drop_second_copy(request: Request) -> bool:
    """With no report number to go by, a copy whose other headers were changed on the way would be played again."""
    if request.proof is not Proof.SEAT_TOKEN:
        return True
    tx, letter, game = request.context.tx, request.letter, request.seated.game
    written = "\n".join(["written", game.id, letter.sender, letter.message_id, request.date, *letter.lines])
    return bool(
        inbox.first_sight(tx, written) or not letter.message_id or find_token(replace(letter, subject=""), tx.keys)
    )


def warn_of_exposed_token(request: Request) -> bool:
    if readers := request.other_recipients:
        sender = request.letter.sender
        if request.proof is Proof.SEAT_TOKEN and request.seated.row.live:
            request.reply.notice("intake.exposed", addresses=readers)
        elif officers.is_confirmed(request) and personal_tokens.renewals(request.context, sender) < MOST_RENEWALS:
            personal_tokens.renew(request.context, sender)
            request.reply.notice("host.exposed", addresses=readers)
        elif request.proof is Proof.PERSONAL_TOKEN and any(call.command.word in _DICE_WORDS for call in request.calls):
            request.reply.notice("dice.exposed", addresses=readers)
    return True


def enrol_sender(request: Request) -> bool:
    if request.proved:
        person = request.context.enrol(request.letter.sender)
        new = not (person.proved or person.member) and request.context.config.admits(person)
        if new and (welcome := announcements.welcome_text(request.context)):
            request.reply.notices.append(welcome)  # a member is sent it when he is admitted
        person.proved = True
        if not person.named:
            person.name = as_name(request.letter.name) or person.name
    return True


def release_held_request(request: Request) -> bool:
    context, sender = request.context, request.letter.sender
    held = release(context, sender, request.ticket) if request.proof is Proof.PERSONAL_TOKEN else None
    if not held or keep_only_stop(request):
        return True
    if disowns(request.orders) or request.take("decline") or request.take("cancel"):
        request.orders = []
        if held.if_declined:
            read_held(request, HeldRequest(lines=held.if_declined))
        else:
            request.reply.notice("intake.disowned", spelling=held.spelling)
    elif held.weighty and _is_about_something_else(request, held):
        request.reply.notice("intake.not_confirmed", lines=[line for line in held.lines if request.recognise(line)])
    elif not held.spelling:
        read_held(request, held)
    else:
        spellings.link(context, sender, held.spelling)
        request.held_mail = base64.b64decode(held.mail)
        if not held.mail:
            mailer.write(context, sender, "info", [context.words("intake.linked", spelling=held.spelling)])
        return False
    return True


def _is_about_something_else(request: Request, held: HeldRequest) -> bool:
    """Whether the reply is a question, a yes with a condition, or another request in place of the one that was held."""
    words = [line for line in request.orders if not request.may_be_signature(line)]
    calls = [call for call in request.calls if call.command.word != "accept" and call.line not in held.lines]
    if not any(call.command.word != "help" for call in map(request.recognise, held.lines) if call):
        return False
    answer = answer_in(words)
    return answer == "unsure" or (answer != "yes" and bool(calls or any("?" in line for line in words)))


def drop_mail_loop(request: Request) -> bool:
    """Orders and confirmations still pass."""
    if not request.proved:
        return True
    request.streak = _streak(request, request.letter.sender)
    return request.streak <= 0 or request.confirmed or any(map(request.is_order, request.orders))


def refuse_too_fast(request: Request) -> bool:
    """The first few mails over the limit are refused, and the rest dropped."""
    excess = rate_limits.RATE.excess(request.context, request.letter.sender) if request.proved else 0
    if 0 < excess <= RATE_REFUSALS:
        raise MailRefused("intake.too_fast", most=rate_limits.RATE.most)
    return excess <= 0


def accept_sender(request: Request) -> bool:
    """Note that his address works, and have his counts of useless mail reset if this one proves useful."""
    if not request.proved:
        return True
    context, reply, sender, idle = request.context, request.reply, request.letter.sender, _asks_nothing(request)

    def reset_counts() -> None:
        ended = [] if idle else [rate_limits.IDLE, rate_limits.IDLE_ALIKE]
        ended += [rate_limits.FRUITLESS, rate_limits.FRUITLESS_ALIKE] if reply.progress else []
        rate_limits.clear(context, ended, sender, f"unproved {sender}")

    incidents.clear_bounce(context, sender)
    if request.streak == 0:
        request.later.append(lambda: None if reply.progress else reply.notice("intake.last_answer"))
    request.quiet = request.streak > 0
    request.at_end.append(reset_counts)
    return True


def refuse_former_player(request: Request) -> bool:
    """He keeps his seat in a campaign's earlier battles, whose mail would reach the seat that is now another's."""
    if (seat := request.seat) and (whole := seat.game.whole_id) != seat.game.id:
        former = guests.addresses(request.context.tx.session, whole, GuestRole.FORMER_PLAYER)
        if request.letter.sender in former:
            raise MailRefused("substitutes.no_longer_yours")
    return True


def _asks_nothing(request: Request) -> bool:
    return not request.calls and not any(request.is_order(line) or request.near_miss(line) for line in request.orders)


def _streak(request: Request, who: str) -> int:
    """Count this mail, and say how far it is beyond what a person, rather than a responder, would send in a row."""
    idle = _asks_nothing(request)
    any_, alike = (
        (rate_limits.IDLE, rate_limits.IDLE_ALIKE) if idle else (rate_limits.FRUITLESS, rate_limits.FRUITLESS_ALIKE)
    )
    words = re.sub(r"\d{3,}", "", "\n".join(request.letter.lines))  # without a ticket's number
    if not idle:  # a person may well ask the same of each of his games, or start many alike
        opens = not answers_ours(request.letter) and any(call.command.word == "challenge" for call in request.calls)
        words += request.letter.fingerprint if opens else request.token.game if request.token else ""
    return max(any_.excess(request.context, who), alike.excess(request.context, who, words))


def _may_answer(request: Request) -> bool:
    """Whether a mail whose sender is not proved is answered. It never counts against his proved mail."""
    context, person, idle = request.context, request.person, _asks_nothing(request)
    address, is_reply = person.address, answers_ours(request.letter)
    if is_reply and idle and not request.seat:  # a responder that writes from another address
        return False
    if person.stopped or context.person(mailbox(context, address)).stopped:
        asks_again = any(call.command.word == "start" for call in request.calls)
        return asks_again and rate_limits.AFTER_STOP.allows(context, address)
    if _streak(request, f"unproved {address}") > 0:
        return False
    caps = [(rate_limits.TO_PLAYER if person.proved else rate_limits.TO_STRANGER, address)]
    caps += [(rate_limits.DOUBTFUL, "")] if (idle or is_reply) and not person.proved else []
    caps += [] if person.proved else [(rate_limits.TO_STRANGERS, "")]
    return all(limit.allows(context, who) for limit, who in caps)
