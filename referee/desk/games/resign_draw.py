"""Ending a game off the table: resigning, and agreeing a draw."""

from referee.desk.games import ending, outgoing
from referee.desk.games.stored_game import Seat
from referee.desk.intake.commands import Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store.games import PLAYING

_AGREED = (
    r"(?:(?:yes|ok|okay|sure)[,!]? )?"
    r"(?:(?:i )?(?:accept|agree to) (?:the |your |a )?draw(?: offer)?|draw (?:accepted|agreed))"
)


def in_play(request: Request) -> Seat:
    if request.seated.game.row.phase != PLAYING:
        raise MailRefused("endings.not_in_play", show_report=True)
    if request.seated.state.out:
        raise MailRefused("endings.already_out")
    return request.seated


def defeat(loser: Seat, why: str, request: Request | None) -> None:
    """A seat loses off the table. `why` names the reason's macro."""
    reply, mover = (request.reply, request.seated.number) if request else (None, None)
    loser.game.play.concede(loser.number, loser.game.context.words(why), reply, mover)


@command("resign", rank=Rank.CLOSING, in_game=True, binding=True)
def resign(request: Request) -> None:
    seat = in_play(request)
    seat.game.note("resign", seat=seat.number)
    defeat(seat, "endings.by_resignation", request)


@command("offer draw", r"(?:i )?offer (?:you )?(?:a )?draw", Rank.CLOSING, in_game=True)
def offer_draw(request: Request) -> None:
    seat = in_play(request)
    game = seat.game
    if not all(other.address for other in seat.rivals):
        raise MailRefused("endings.no_solo_draw")
    again, seat.state.wants_draw = seat.state.wants_draw, True
    if not again:
        game.note("draw offered", seat=seat.number)
    if all(other.state.wants_draw for other in seat.rivals):
        game.agreed_draw = True
        ending.stop(game, [], request.context.words("endings.by_agreement"), request)
        return
    if not again:
        outgoing.tell_others(seat, "endings.draw_offered")
        for other in seat.others:
            other.state.draw_offer = "".join(other.state.thread[-1:])
    request.reply.notice("endings.offer_made")


def _offered(request: Request) -> Seat:
    seat = in_play(request)
    if not any(other.state.wants_draw for other in seat.rivals):
        raise MailRefused("endings.no_offer")
    return seat


@command("accept draw", _AGREED, Rank.CLOSING, in_game=True, everyday=True)
def accept_draw(request: Request) -> None:
    _offered(request)
    offer_draw(request)


@command("decline draw", r"(?:no,? )?(?:i )?(?:decline|reject|refuse) (?:the |your )?draw(?: offer)?", in_game=True)
def decline_draw(request: Request) -> None:
    seat = _offered(request)
    for each in seat.game.seats:
        each.state.wants_draw = False
    seat.game.note("draw declined", seat=seat.number)
    outgoing.tell_others(seat, "endings.draw_declined")
    request.reply.notice("endings.draw_declined", name=seat.name)
