"""Annulling a game, in play or finished, by its players' agreement or by a ruling. The log keeps all of it."""

from datetime import timedelta

from referee.desk.games import ending, outgoing
from referee.desk.games.stored_game import AnnulRequest, Seat, StoredGame
from referee.desk.intake.commands import Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store.games import OVER, PLAYING

OPEN_FOR = timedelta(days=14)


def _check(game: StoredGame) -> None:
    if game.state.annulled:
        raise MailRefused("annulling.already")
    if not game.begun:
        raise MailRefused("annulling.not_begun")
    if game.row.phase == OVER and (whole := game.whole_id) != game.id:
        raise MailRefused("annulling.a_battle", game=whole)


def _deciders(game: StoredGame) -> list[Seat]:
    return [seat for seat in game.people if game.row.phase == OVER or not seat.state.out]


def _open_request(game: StoredGame) -> AnnulRequest | None:
    """An offer lasts for a round of turns, so that one made in a lost position cannot be taken up after a win."""
    asked = game.state.annul
    if not asked or asked.until <= game.context.now or asked.over != (game.row.phase == OVER):
        return None
    return asked if game.row.turn - asked.turn <= len(game.seats) else None


@command(
    "annul",
    r"(?:(?:yes|ok|i agree)[,.]? )?(?:annull?(?: (?:the|this) game| it)?|allow annul(?:ment)?)",
    Rank.CLOSING,
    in_game=True,
)
def annul(request: Request) -> None:
    request.take("annul")
    seat, context = request.seated, request.context
    game, over = seat.game, seat.game.row.phase == OVER
    _check(game)
    if seat not in _deciders(game):
        raise MailRefused("endings.already_out")
    asked = _open_request(game) or AnnulRequest(turn=game.row.turn, over=over, until=context.now + OPEN_FOR)
    again, asked.seats = seat.number in asked.seats, sorted({*asked.seats, seat.number})
    game.state.annul = asked
    if any(each.number not in asked.seats for each in _deciders(game)):
        if not again:
            outgoing.tell_others(seat, "annulling.asked", over=over, until=asked.until)
        request.reply.notice("annulling.passed_on")
    elif over:
        _annul_finished(game, "players", "", request)
    else:
        for number in asked.seats:
            game.note("void offered", seat=number)
        _annul_in_play(game, context.words("annulling.by_agreement"), request)


@command("refuse annul", r"(?:refuse|decline|cancel) (?:to |the )?annul(?:l|ment)?", in_game=True, everyday=True)
def refuse(request: Request) -> None:
    seat = request.seated
    if not _open_request(seat.game):
        raise MailRefused("annulling.not_asked")
    seat.game.state.annul = None
    outgoing.tell_others(seat, "annulling.refused")
    request.reply.notice("annulling.refused", name=seat.name)


def by_ruling(game: StoredGame, why: str) -> None:
    _check(game)
    if game.row.phase != PLAYING:
        _annul_finished(game, "host", why, None)
        return
    game.note("ruling", outcome="void", winners=[], why=why)
    for seat in game.people:
        seat.state.news.append(game.context.words("annulling.done", host=True, why=why))
    _annul_in_play(game, game.context.words("annulling.by_ruling"), None)


def _annul_in_play(game: StoredGame, why: str, request: Request | None) -> None:
    game.state.annulled = True
    ending.stop(game, [], why, request)
    take_back(game)
    for seat in game.people:
        if seat.state.news:  # of the ratings of a campaign's battles
            outgoing.tell(seat, [])


def _annul_finished(game: StoredGame, by: str, why: str, request: Request | None) -> None:
    if not game.state.in_doubt:  # the players may hold a longer log
        game.note("annulled", by=by, why=why)
    take_back(game)
    for seat in game.people:
        notices = request.reply.take() if request and seat is request.seat else []
        text = game.context.words("annulling.done", host=by == "host", why=why)
        outgoing.tell(seat, [*notices, text])


def take_back(game: StoredGame) -> None:
    """Have the services undo what the game's result did. They leave their news with its seats."""
    game.state.annulled, game.state.annul = True, None
    for hook in game.context.services.hooks.on_annul:
        hook(game)
