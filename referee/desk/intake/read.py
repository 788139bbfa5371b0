"""Sorting a mail's lines into the desk's commands and the lines that are left for the game. It changes nothing."""

import base64
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from referee import limits
from referee.desk import long_text
from referee.desk.dice import extract_envelope, unwrap
from referee.desk.host import officers
from referee.desk.intake import quote_check, signatures, sizes
from referee.desk.intake.confirmations import HeldRequest
from referee.desk.intake.plain_answers import answer_in
from referee.desk.intake.reply_tokens import answers_ours
from referee.desk.intake.talk_lines import part_talk
from referee.desk.request import Proof, Request
from referee.desk.tournaments import create_line
from referee.mail.parse.spreadsheets import attached_sheets
from referee.store.games import INVITED, OVER, PLAYING

_FIRST_PERSON = re.compile(r"\bI\b|(?i:\b(?:i'll|i'd|i take|i want|me as)\b)")


def read(request: Request) -> None:
    if request.proof in (Proof.AUTOMATIC, Proof.UNWELCOME):
        return
    if request.seat:
        request.letter = quote_check.without_overflow(request.letter, request.seat)
    else:
        _take_out_envelopes(request)
    sizes.trim(request)
    request.letter = replace(request.letter, lines=long_text.joined(request))
    _sort_lines(request)
    if not answers_ours(request.letter):
        _read_subject(request)
    _take_file(request)
    _read_plain_answer(request)


def read_held(request: Request, held: HeldRequest) -> None:
    """Read the held lines in place of the reply that confirms them, and keep any further command in that reply."""
    calls, reply = request.calls, request.letter
    request.letter = held.as_letter(reply)
    sizes.trim(request)
    _sort_lines(request)
    words = {call.command.word for call in request.calls}
    # He has confirmed only what was held, so a change of address must still ask for itself.
    further = [call for call in calls if not call.command.in_game and call.command.word not in {*words, "change"}]
    if further and not words:  # what was held asked nothing, so nothing in it may sink this request
        request.orders, held = [], HeldRequest(moving_from=held.moving_from)
        request.letter = held.as_letter(reply)
    done = {call.line for call in (*request.calls, *further)}
    request.undone += [call.line for call in calls if call.line not in done and call.command.word != "accept"]
    request.calls = sorted([*request.calls, *further], key=lambda call: call.command.rank)
    request.letter = replace(request.letter, lines=(*held.lines, *(call.line for call in further)))
    request.confirmed, request.moving_from = True, held.moving_from
    request.warned_of = held.lines if held.warned else ()
    request.file = base64.b64decode(held.file) or request.file
    request.enclosed = held.enclosed if "seal" in words else request.enclosed


def keep_only_stop(request: Request) -> bool:
    """If the mail says `stop`, drop all else in it and return True."""
    if stops := request.take("stop"):
        request.undone += [call.line for call in request.calls]
        request.calls, request.orders = stops[:1], []
        request.letter = replace(request.letter, doubtful=())
    return bool(stops)


def _take_out_envelopes(request: Request) -> None:
    context = request.context
    request.letter, request.enclosed = extract_envelope.take_out(request.letter)
    readers = request.other_recipients
    if request.enclosed and readers and any(map(context.config.is_ours, request.letter.recipients)):
        request.letter = replace(request.letter, fault=context.words("envelopes.copied", addresses=readers))


def _take_file(request: Request) -> None:
    context, letter = request.context, request.letter
    if any(call.command.with_file for call in request.calls) and officers.is_officer(context, letter.sender):
        sheets = attached_sheets(letter.raw)
        if sheets[1:] or any(len(sheet) > limits.MAX_SHEET_BYTES for sheet in sheets):
            fault = context.words("host.bad_file", number=len(sheets), most=limits.MAX_SHEET_BYTES)
            request.letter = replace(letter, fault=fault)
        else:
            request.file = b"".join(sheets)


def _sort_lines(request: Request) -> None:
    context, signature = request.context, request.letter.signature
    lines = context.services.notation.mend_terms(_with_challenges(request), context.config)
    lines = create_line.mend(lines, request)
    request.calls, request.orders, request.in_signature = [], [], []
    request.labels = signatures.closing_labels(lines, request)
    for line in _rejoined(lines, request):
        call = request.recognise(line)
        is_link = call and line == "Unsubscribe" and (request.calls or any(map(request.is_order, request.orders)))
        if call and (is_link or (line in signature and not signatures.is_typed(call))):
            request.in_signature.append(call)
        elif call:
            request.calls.append(call)
        elif not signatures.is_kept_from_game(line, request):
            request.orders.append(line)
    request.calls.sort(key=lambda call: call.command.rank)


def _with_challenges(request: Request) -> list[str]:
    """The mail's lines, with a command in place of each paragraph that is a challenge in the writer's own words."""
    letter, context, seat = request.letter, request.context, request.seat
    if seat and seat.game.row.phase != OVER:
        return list(letter.lines)

    def is_prose(line: str) -> bool:
        call = request.recognise(line)
        loose = (
            not call
            or call.command.name == "how do I play"
            or (call.command.word == "challenge" and _FIRST_PERSON.search(line))
        )
        return bool(line and loose and line not in letter.signature)

    lines: list[str] = []
    for prose, group in groupby(letter.lines, is_prose):
        run, follows_command = list(group), bool(lines and lines[-1] and request.recognise(lines[-1]))
        found = prose and not follows_command and context.services.notation.challenge_in(" ".join(run), context.config)
        if not found and request.recognise(run[0]) and prose:  # the lines below a challenge may be about other things
            found = context.services.notation.challenge_in(run[0], context.config)
            lines += [found, "", *run[1:]] if found else run
        else:
            lines += [found, ""] if found else run
    return lines


def _read_subject(request: Request) -> None:
    """A command in the subject counts if the text has none. A challenge there counts unless the text has one."""
    letter = request.letter
    call = request.recognise(letter.subject)
    if not call or (call.command.free_text and call.command.word != "roll") or call.command.in_game:
        return
    words = [each.command.word for each in request.calls]
    if not words or (call.command.word == "challenge" and "challenge" not in words):
        request.letter = replace(letter, lines=(letter.subject, "", *letter.lines))
        _sort_lines(request)


def _read_plain_answer(request: Request) -> None:
    """Take a yes or no to an invitation, or in reply to the offer of a draw, for the command that it stands for."""
    if _read_undo_answer(request):
        return
    seat, is_exact = request.seat, request.context.services.notation.is_readable
    if not seat or any(call.command.word in ("accept", "decline", "cancel") for call in request.calls):
        return
    words = [line for line in request.orders if line not in {*request.labels, *request.letter.signature}]
    if seat.game.row.phase == INVITED and not seat.state.accepted:
        answer, what = answer_in(words), ""
    elif seat.game.row.phase == PLAYING and seat.state.draw_offer in request.letter.replies_to[:1]:
        if not any(other.state.wants_draw for other in seat.rivals):
            return
        words = [line for line in words if seat.game.waiting is not seat or not is_exact(line)]
        answer, what = answer_in(words, strict=True), " draw"
        if answer == "unsure" or (answer == "yes" and any(map(is_exact, request.orders)) and seat.game.waiting is seat):
            request.reply.notice("endings.draw_unsure")
            return
    else:
        return
    if answer in ("yes", "no") and (call := request.recognise(("accept" if answer == "yes" else "decline") + what)):
        request.calls = sorted([*request.calls, call], key=lambda call: call.command.rank)
        request.orders = [line for line in request.orders if line not in words or not answer_in([line])]
        request.orders = [line for line in request.orders if answer == "yes" or what or line not in words]
    elif not what:
        request.unanswered = True


def _read_undo_answer(request: Request) -> bool:
    """Take a reply to the request for an undo that says only yes or no for its answer."""
    seat = request.seat
    if not (seat and seat.game.state.undo and seat.state.undo_mail in request.letter.replies_to[:1]):
        return False
    words = [line for line in request.orders if line not in {*request.labels, *request.letter.signature}]
    answer = "" if any(call.command.name.endswith("undo") for call in request.calls) else answer_in(words, strict=True)
    if not (call := request.recognise({"yes": "allow undo", "no": "refuse undo"}.get(answer, ""))):
        return False
    request.calls.append(call)
    request.orders = [line for line in request.orders if line not in words]
    return True


def _rejoined(lines: Sequence[str], request: Request) -> list[str]:
    def is_command(line: str) -> bool:
        call = request.recognise(line)
        return bool(call and call.stands_alone)

    def stands_alone(line: str) -> bool:
        return is_command(line) or (line in request.letter.signature and signatures.is_label(line, request))

    parted = part_talk(lines if request.seat else unwrap.mend_rolls(lines, stands_alone), request)
    request.unsent, request.runs_on = parted.unsent, parted.unsure
    return request.context.services.notation.rejoin(parted.lines, stands_alone)
