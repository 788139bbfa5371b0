"""A turn explained, and a turn disputed. However a dispute ends, it adds to the log and takes nothing from it."""

from referee import audit
from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.games import chat, clock, ending, jobs, outgoing, resign_draw
from referee.desk.games.stored_game import Dispute, Seat, StoredGame
from referee.desk.intake.commands import Rank, command
from referee.desk.recovery import memos
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store.games import PLAYING

GO_ON, VOID, AWARD = "go on", "void", "award"
MOST_ACCOUNTS = 3  # in one mail: each reads the whole log


def _explain(game: StoredGame, seat: int | None, turn: int) -> str:
    return game.context.services.game_type.explain_turn(game, seat, turn)


def _turn(game: StoredGame, number: str) -> int:
    if not game.state.match or int(number) > game.row.turn:
        raise MailRefused("disputes.no_turn", begun=bool(game.state.match), last=game.row.turn)
    return int(number)


@command("audit turn 12", r"audit turn (\d{1,6})", Rank.OPENING, in_game=True)
def audit_turn(request: Request, number: str) -> None:
    seat = request.seated
    if request.waiting_calls(audit_turn) >= MOST_ACCOUNTS:
        raise MailRefused("disputes.too_many", most=MOST_ACCOUNTS)
    request.reply.notices.append(_explain(seat.game, seat.number, _turn(seat.game, number)))
    request.reply.notice("disputes.check_it", file=audit.file_name(seat.game.id), turn=int(number))
    if not any(call.command.word == "audit" for call in request.calls):
        request.calls.append(request.context.services.commands.fitting("audit")[0])


@command("dispute turn 12: WHY", r"(?:i )?dispute turn (\d{1,6})\b[:,.]? ?(.*)", in_game=True, free_text=True)
def dispute(request: Request, number: str, why: str) -> None:
    seat = resign_draw.in_play(request)
    game, context, turn = seat.game, request.context, _turn(seat.game, number)
    if game.state.dispute:
        raise MailRefused("disputes.open_already", turn=game.state.dispute.turn)
    if turn in game.state.disputed:
        raise MailRefused("disputes.settled_before", turn=turn)
    game.note("dispute", seat=seat.number, turn=turn, why=chat.checked(request, why))
    game.state.dispute, game.row.paused = Dispute(turn=turn), True
    game.state.disputed.append(turn)
    clock.stop(game)
    opening, head = context.words("disputes.opened", name=seat.name, turn=turn, why=why), game.log.head().text()
    for each in game.people:
        notices = request.reply.take() if each is seat else []
        ways = context.words("disputes.ways", solo=game.solo)
        paragraphs = [*notices, opening, ways, _explain(game, each.number, turn), head]
        outgoing.tell(each, paragraphs, attachments=[game.audit_file(each.number)])
    if context.config.host:
        to_host = context.words("disputes.to_host", game=game)
        mailer.write(context, context.config.host, "info", [opening, to_host, _explain(game, None, turn), head])


def _disputed(request: Request) -> bool:
    seat = request.seat
    return bool(seat and seat.game.state.dispute and seat.game.row.phase == PLAYING)


@command(
    GO_ON,
    r"(?:(?:ok|okay|fine|alright|yes|let's)[,.!]? ){0,3}(?:go|carry|play) on",
    rank=Rank.OPENING,
    applies=_disputed,
    in_game=True,
    everyday=True,
)
def go_on(request: Request) -> None:
    if _agreed(request, GO_ON):
        request.seated.game.note(GO_ON)
        _carry_on(request.seated.game, request.context.words("disputes.agreed"), request)


@command(VOID, r"void(?: the game)?", Rank.CLOSING, _disputed, in_game=True, everyday=True)
def void(request: Request) -> None:
    if _agreed(request, VOID):
        ending.stop(request.seated.game, [], request.context.words("disputes.voided"), request)


def _agreed(request: Request, wish: str) -> bool:
    seat = request.seated
    game, dispute = seat.game, seat.game.state.dispute
    if not dispute:
        raise MailRefused("disputes.over")
    again, dispute.wishes[seat.number] = dispute.wishes.get(seat.number) == wish, wish
    if not again:
        game.note(f"{wish} offered", seat=seat.number)
    if all(dispute.wishes.get(each.number) == wish for each in game.people if not each.state.out):
        return True
    if not again:
        outgoing.tell_others(seat, "disputes.wishes", wish=wish)
    request.reply.notice("disputes.noted", wish=wish)
    return False


def _carry_on(game: StoredGame, text: str, request: Request | None = None) -> None:
    game.state.dispute, game.row.paused = None, game.play.stuck
    clock.start(game, game.context.now)
    for seat in game.people:
        if request and seat is request.seat:
            request.reply.notices.append(text)
            request.reply.show_report = True
        else:
            outgoing.repeat(seat, "info", [text], whole=False)


def rule(context: Context, name: str, outcome: str, winner: str, why: str) -> None:
    """The host's ruling on a paused game. `winner` is an address, for an award. Raises MailRefused."""
    game = StoredGame.find(context, name)
    if not (game and game.row.phase == PLAYING and game.row.paused):
        raise MailRefused("disputes.not_paused", game=name)
    for check in context.services.hooks.before_ruling:
        check(game)
    winners = _winners(game, winner) if outcome == AWARD else []
    stuck = outcome == GO_ON and game.play.stuck
    if stuck and game.state.in_doubt and not game.state.dispute:
        raise MailRefused("disputes.in_doubt", game=name)
    memos.write(context, "ruling", name, *(f"x{text.encode().hex()}" for text in (outcome, winner, why)))
    retried = stuck and not game.state.in_doubt and game.state.job is not None
    game.note("ruling", outcome=outcome, winners=[seat.number for seat in winners], why=why)
    text = context.words("disputes.ruled", outcome=outcome, winners=winners, why=why)
    if retried:
        for seat in game.people:
            outgoing.tell(seat, [text])
        game.state.dispute = None
        jobs.retry(game)
        return
    if outcome == GO_ON:
        _carry_on(game, text)
        return
    for seat in game.people:
        seat.state.news.append(text)
    ending.stop(game, winners, context.words("disputes.by_ruling"))


def rule_again(context: Context, name: str, *words: str) -> None:
    outcome, winner, why = (bytes.fromhex(word[1:]).decode() for word in words)
    memos.try_repeat(context, lambda: rule(context, name, outcome, winner, why))


def _winners(game: StoredGame, address: str) -> list[Seat]:
    named = {seat.address or "automatic": seat for seat in game.seats}
    if address not in named:
        raise MailRefused("disputes.no_such_player", players=list(named))
    return [named[address]]
