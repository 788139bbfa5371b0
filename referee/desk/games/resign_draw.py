"""Ending a game off the table: resigning, and agreeing a draw."""

from referee.desk.games import outgoing, turns
from referee.desk.games.stored_game import Seat
from referee.desk.intake.commands import Rank, command
from referee.desk.request import MailRefused, Request
from referee.store.games import PLAYING


def in_play(request: Request) -> Seat:
    if request.seated.game.row.phase != PLAYING:
        raise MailRefused("endings.not_in_play", show_report=True)
    if request.seated.state.out:
        raise MailRefused("endings.already_out")
    return request.seated


def defeat(loser: Seat, why: str, request: Request | None) -> None:
    """If two others remain, and not both automatic, they play on."""
    game, rivals = loser.game, loser.rivals
    if game.match and len(rivals) > 1 and any(seat.address for seat in rivals):
        outgoing.tell_others(loser, "endings.retired", why=game.context.words(why))
        game.match.retire(loser.number, game.luck())
        turns.publish(game, request, request.seat if request else None)
    else:
        turns.stop(game, rivals, game.context.words(why), request)


@command("resign", rank=Rank.CLOSING, in_game=True, binding=True)
def resign(request: Request) -> None:
    seat = in_play(request)
    seat.game.note("resign", seat=seat.number)
    defeat(seat, "endings.by_resignation", request)


@command("offer draw", r"offer (?:a )?draw", Rank.CLOSING, in_game=True)
def offer_draw(request: Request) -> None:
    seat = in_play(request)
    game = seat.game
    if not all(other.address for other in seat.rivals):
        raise MailRefused("endings.no_solo_draw")
    again, seat.state.wants_draw = seat.state.wants_draw, True
    if not again:
        game.note("draw offered", seat=seat.number)
    if all(other.state.wants_draw for other in seat.rivals):
        turns.stop(game, [], request.context.words("endings.by_agreement"), request)
        return
    if not again:
        outgoing.tell_others(seat, "endings.draw_offered")
    request.notice("endings.offer_made")


def _offered(request: Request) -> Seat:
    seat = in_play(request)
    if not any(other.state.wants_draw for other in seat.rivals):
        raise MailRefused("endings.no_offer")
    return seat


@command("accept draw", r"accept (?:the )?draw", Rank.CLOSING, in_game=True, everyday=True)
def accept_draw(request: Request) -> None:
    _offered(request)
    offer_draw(request)


@command("decline draw", r"(?:decline|reject|refuse) (?:the )?draw", in_game=True)
def decline_draw(request: Request) -> None:
    seat = _offered(request)
    for each in seat.game.seats:
        each.state.wants_draw = False
    seat.game.note("draw declined", seat=seat.number)
    outgoing.tell_others(seat, "endings.draw_declined")
    request.notice("endings.draw_declined", name=seat.name)
