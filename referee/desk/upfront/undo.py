"""Undo by agreement: one player asks to take back his last turn, and the others allow or refuse it.

A request changes neither the move nor the clock, and `turns.py` lets it lapse when play goes on.
"""

from dataclasses import dataclass, field

from referee.desk.games import outgoing, resign_draw
from referee.desk.games.stored_game import Seat, UndoRequest
from referee.desk.intake.commands import Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.upfront import turns
from referee.desk.upfront.stored_match import StoredMatch, stored_match
from referee.play import Match
from referee.rules.cardplay.events import CardsMovedEvent, DealEvent, DrawEvent, ShuffleEvent
from referee.rules.cardplay.hand import card_name
from referee.rules.model.cards import Card

_MOVE = r"(?:my|the|that) (?:last |previous )?(?:turn|move)"
_ASKS = (
    rf"(?:(?:oops|sorry)[,!.]? )?(?:(?:can|could|may) (?:i|we) |i(?:'d| would) like to |i want to )?"
    rf"(?:undo(?: that| last (?:turn|move)| {_MOVE})?|take.?back(?: {_MOVE})?|(?:take|have) (?:that|it|{_MOVE}) back)"
    r"(?:,? please)?\??"
)
_IT = r"(?:the |your |his |her )?(?:undo|take.?back)(?: (?:of )?turn (\d{1,6}))?"
_ALLOWS = (
    rf"(?:(?:yes|ok|okay|sure)[,!]? )?(?:(?:i )?(?:allow|accept|grant|agree to) {_IT}|undo (?:allowed|granted|ok))"
)
_REFUSES = rf"(?:(?:no|sorry),? )?(?:(?:i )?(?:refuse|decline|reject|deny) {_IT}|no undo|undo (?:refused|denied))"


@dataclass
class _Shown:
    """What has been shown since a turn began. It is all public, so everyone may be told."""

    turned_up: list[Card] = field(default_factory=list)
    dealt: dict[int, int] = field(default_factory=dict)  # how many, by seat
    played: dict[int, list[str]] = field(default_factory=dict)  # face up, by seat
    shuffled: bool = False


def _shown(seat: Seat, match: Match, turn: int) -> _Shown:
    table, shown = match.table.game, _Shown()
    hands = {f"hand:{side.seat}": side for side in table.sides}
    for event in (each.seen_by(None) for each in seat.game.all_events(turn=turn)):
        if draw := DrawEvent.from_log(event):
            shown.turned_up.append(table.cards[draw.card])
        elif (deal := DealEvent.from_log(event)) and (side := hands.get(deal.to)):
            shown.dealt[side.seat] = shown.dealt.get(side.seat, 0) + deal.count
        elif (moved := CardsMovedEvent.from_log(event)) and moved.cards and (side := hands.get(moved.source)):
            names = [f"{card_name(table, side, card)} #{card}" for card in moved.cards]
            shown.played.setdefault(side.seat, []).extend(names)
        shown.shuffled |= event.kind == ShuffleEvent.kind
    return shown


def _describe(reader: Seat, asker: Seat, match: Match, turn: int) -> str:
    values = {"reader": reader, "asker": asker, "turn": turn, "now": match.turn}
    return reader.game.context.words("undo.shown", shown=_shown(asker, match, turn), **values)


def _in_play(request: Request) -> tuple[Seat, StoredMatch, Match]:
    seat = resign_draw.in_play(request)
    if not (stored := stored_match(seat.game)):
        raise MailRefused("undo.campaign")
    if seat.game.row.paused or not stored.match:
        raise MailRefused("undo.paused")
    return seat, stored, stored.match


def _deciders(asker: Seat) -> list[Seat]:
    return [other for other in asker.others if not other.state.out]


def _set_orders_aside(request: Request) -> None:
    """They were written for a position that is in question, or gone."""
    lines = [line for line in request.orders if not request.may_be_signature(line) and line not in request.unsent]
    request.orders = []
    if lines:
        request.reply.notice("undo.set_aside", lines=lines)


@command("undo", _ASKS, Rank.CLOSING, in_game=True, binding=True)
def ask(request: Request) -> None:
    seat, stored, match = _in_play(request)
    game, start = seat.game, match.table.last_turn(seat.number)
    request.take("undo")
    if not start:
        raise MailRefused("undo.no_turn", begun=match.turn > len(game.seats))
    if game.state.undo and game.state.undo.seat != seat.number:
        raise MailRefused("undo.other_open", name=game.seats[game.state.undo.seat].name, turn=game.state.undo.turn)
    if not game.state.undo:
        game.state.undo = UndoRequest(seat=seat.number, turn=start.number)
        game.note("undo asked", seat=seat.number, turn=start.number)
        for other in _deciders(seat):
            _send_request(other, seat, match, start.number)
    if _deciders(seat):
        request.reply.notice("undo.sent", names=[other.name for other in _deciders(seat)], turn=start.number)
        request.reply.notices.append(_describe(seat, seat, match, start.number))
        _set_orders_aside(request)
    else:
        _take_back(request, stored, match)


def _send_request(other: Seat, asker: Seat, match: Match, turn: int) -> None:
    game, state = other.game, other.state
    words = game.context.words
    opening, ways = words("undo.asks", name=asker.name, turn=turn), words("undo.ways", yours=game.waiting is other)
    outgoing.tell(other, [opening, _describe(other, asker, match, turn), ways, outgoing.standing(other)])
    state.undo_mail = "".join(state.thread[-1:])
    state.undo_reports = [*state.undo_reports[-1:], outgoing.report_number(other)]


def _answered(request: Request, named: str) -> UndoRequest:
    seat = request.seated
    asked = seat.game.state.undo
    if not asked or (named and int(named) != asked.turn):
        raise MailRefused("undo.no_request", turn=asked and asked.turn)
    if asked.seat == seat.number:
        raise MailRefused("undo.own_request")
    return asked


def _may_be_late(request: Request) -> bool:
    """Whether the mail could answer an earlier request than the one that is open."""
    state, token = request.seated.state, request.token
    if not state.undo_reports[1:] or state.undo_mail in request.letter.replies_to[:1]:
        return False
    return not token or token.report <= state.undo_reports[0]


@command("allow undo", _ALLOWS, Rank.CLOSING, in_game=True, binding=True)
def allow(request: Request, named: str = "") -> None:
    seat, stored, match = _in_play(request)
    game, asked = seat.game, _answered(request, named)
    request.calls = [call for call in request.calls if call.command.name != "allow undo"]
    if not named and _may_be_late(request):
        shown = _describe(seat, game.seats[asked.seat], match, asked.turn)
        raise MailRefused("undo.which", name=game.seats[asked.seat].name, turn=asked.turn, shown=shown)
    if seat.number not in asked.allowed:
        asked.allowed.append(seat.number)
        game.note("undo allowed", seat=seat.number)
    if awaited := [other.name for other in _deciders(game.seats[asked.seat]) if other.number not in asked.allowed]:
        request.reply.notice("undo.awaited", names=awaited)
        _set_orders_aside(request)
    else:
        _take_back(request, stored, match)


@command("refuse undo", _REFUSES, Rank.CLOSING, in_game=True, everyday=True)
def refuse(request: Request, named: str = "") -> None:
    seat, _, _ = _in_play(request)
    asked = _answered(request, named)
    seat.game.state.undo = None
    seat.game.note("undo refused", seat=seat.number)
    outgoing.tell_others(seat, "undo.refused", turn=asked.turn)
    request.reply.notice("undo.refused", name="You", turn=asked.turn)


def _take_back(request: Request, stored: StoredMatch, match: Match) -> None:
    game, mover = stored.game, request.seated
    asked, game.state.undo = game.state.undo, None
    assert asked
    # Logged as the desk's entries, so that no report tells them move by move.
    game.record(match.undo(asked.seat, game.all_events(notes=True)))
    for seat in game.seats:
        seat.state.query, seat.state.wants_draw = {}, False
    for seat in game.people:
        name = "" if seat.number == asked.seat else game.seats[asked.seat].name
        text = game.context.words("undo.done", name=name, turn=asked.turn, now=match.turn, solo=game.solo)
        (request.reply.notices if seat is mover else seat.state.news).append(text)
    _set_orders_aside(request)
    turns.publish(stored, request.reply, mover.number, everyone=True)
