"""Sorting a mail's lines into the desk's commands and the lines that are left for the game. It changes nothing."""

from collections.abc import Sequence
from dataclasses import replace

from referee.desk.dice import extract_envelope, unwrap
from referee.desk.intake.confirmations import HeldRequest
from referee.desk.intake.reply_tokens import answers_ours
from referee.desk.request import Proof, Request


def read(request: Request, raw: bytes) -> None:
    if request.proof in (Proof.AUTOMATIC, Proof.UNWELCOME):
        return
    if not request.seat:
        _take_out_envelopes(request, raw)
    _sort_lines(request)
    if not answers_ours(request.letter):
        _read_subject(request)


def read_held(request: Request, held: HeldRequest) -> None:
    """Read the held lines in place of the reply that confirms them, and keep any further command in that reply."""
    words = {call.command.word for line in _rejoined(held.lines, request) if (call := request.recognise(line))}
    further = (call for call in request.calls if not call.command.in_game and call.command.word not in words)
    # He has confirmed only what was held, so a change of address must still ask for itself.
    added = [part for call in further if call.command.word != "change" for part in ("", call.line)]
    lines = (*held.lines, *added)
    request.letter = replace(request.letter, lines=lines, doubtful=held.doubtful, unmarked_quote=(), fault=held.fault)
    request.confirmed, request.moving_from = True, held.moving_from
    request.enclosed = held.enclosed if "seal" in words else request.enclosed
    _sort_lines(request)


def keep_only_stop(request: Request) -> bool:
    """If the mail says `stop`, drop all else in it and return True."""
    if stops := request.take("stop"):
        request.calls, request.orders = stops[:1], []
        request.letter = replace(request.letter, doubtful=())
    return bool(stops)


def _take_out_envelopes(request: Request, raw: bytes) -> None:
    context = request.context
    request.letter, request.enclosed = extract_envelope.take_out(request.letter, raw)
    readers = request.other_recipients
    if request.enclosed and readers and any(map(context.config.is_ours, request.letter.recipients)):
        request.letter = replace(request.letter, fault=context.words("envelopes.copied", addresses=readers))


def _sort_lines(request: Request) -> None:
    context = request.context
    lines = _rejoined(context.services.notation.mend_terms(list(request.letter.lines), context.config), request)
    request.calls, request.orders = [], []
    for line in lines:
        if call := request.recognise(line):
            request.calls.append(call)
        else:
            request.orders.append(line)
    request.calls.sort(key=lambda call: call.command.rank)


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


def _rejoined(lines: Sequence[str], request: Request) -> list[str]:
    def is_command(line: str) -> bool:
        call = request.recognise(line)
        return bool(call and call.stands_alone)

    lines = lines if request.seat else unwrap.mend_rolls(lines, is_command)
    return request.context.services.notation.rejoin(lines, is_command)
