"""Ending a game off the table: resigning, and agreeing a draw."""

from referee.desk.games import outgoing, turns
from referee.desk.games.stored_game import Seat
from referee.desk.intake.commands import Rank, command
from referee.desk.request import MailRefused, Request
from referee.store.games import PLAYING


def in_play(visit: Request) -> Seat:
    if visit.seated.game.row.phase != PLAYING:
        raise MailRefused("endings.not_in_play", show_report=True)
    if visit.seated.state.out:
        raise MailRefused("endings.already_out")
    return visit.seated


def beat(loser: Seat, why: str, visit: Request | None) -> None:
    """If two others remain, and not both automatic, they play on."""
    game, rivals = loser.game, loser.rivals
    if game.match and len(rivals) > 1 and any(seat.address for seat in rivals):
        outgoing.tell_others(loser, "endings.retired", why=game.errand.words(why))
        game.match.retire(loser.number, game.luck())
        turns.publish(game, visit, visit.seat if visit else None)
    else:
        turns.stop(game, rivals, game.errand.words(why), visit)


@command("resign", rank=Rank.CLOSING, in_game=True, binding=True)
def resign(visit: Request) -> None:
    seat = in_play(visit)
    seat.game.note("resign", seat=seat.number)
    beat(seat, "endings.by_resignation", visit)


@command("offer draw", r"offer (?:a )?draw", Rank.CLOSING, in_game=True)
def offer_draw(visit: Request) -> None:
    seat = in_play(visit)
    game = seat.game
    if not all(other.address for other in seat.rivals):
        raise MailRefused("endings.no_solo_draw")
    again, seat.state.wants_draw = seat.state.wants_draw, True
    if not again:
        game.note("draw offered", seat=seat.number)
    if all(other.state.wants_draw for other in seat.rivals):
        turns.stop(game, [], visit.errand.words("endings.by_agreement"), visit)
        return
    if not again:
        outgoing.tell_others(seat, "endings.draw_offered")
    visit.notice("endings.offer_made")


def _offered(visit: Request) -> Seat:
    seat = in_play(visit)
    if not any(other.state.wants_draw for other in seat.rivals):
        raise MailRefused("endings.no_offer")
    return seat


@command("accept draw", r"accept (?:the )?draw", Rank.CLOSING, in_game=True, everyday=True)
def accept_draw(visit: Request) -> None:
    _offered(visit)
    offer_draw(visit)


@command("decline draw", r"(?:decline|reject|refuse) (?:the )?draw", in_game=True)
def decline_draw(visit: Request) -> None:
    seat = _offered(visit)
    for each in seat.game.seats:
        each.state.wants_draw = False
    seat.game.note("draw declined", seat=seat.number)
    outgoing.tell_others(seat, "endings.draw_declined")
    visit.notice("endings.draw_declined", name=seat.name)
