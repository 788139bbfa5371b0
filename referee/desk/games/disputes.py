"""A turn explained, and a turn disputed. However a dispute ends, it adds to the log and takes nothing from it."""

from datetime import timedelta

from referee import audit, limits
from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.games import chat, clock, ending, jobs, outgoing, resign_draw
from referee.desk.games.stored_game import Dispute, Seat, StoredGame
from referee.desk.host import officers
from referee.desk.intake.commands import Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store.downtime import downtime
from referee.store.games import PLAYING

GO_ON, VOID, AWARD = "go on", "void", "award"
MOST_DISPUTES = 3  # by one player in one game
LONGEST_STOP = timedelta(days=7)  # by all of them together


def _explain(game: StoredGame, seat: int | None, turn: int) -> str:
    return game.context.services.game_type.explain_turns(game, seat, turn)[0]


def _turn(game: StoredGame, number: str) -> int:
    if not game.state.match or int(number) > game.row.turn:
        raise MailRefused("disputes.no_turn", begun=bool(game.state.match), last=game.row.turn)
    return int(number)


@command("audit turn 12", r"audit turn (\d{1,6})", Rank.OPENING, in_game=True)
def audit_turn(request: Request, number: str) -> None:
    seat = request.seated
    if request.waiting_calls(audit_turn) >= limits.MAX_ACCOUNTS:
        raise MailRefused("disputes.too_many", most=limits.MAX_ACCOUNTS)
    more = [call for call in request.calls if call.command.action is audit_turn.action]
    request.calls = [call for call in request.calls if call not in more]
    turns = [_turn(seat.game, each) for each in (number, *(call.words[0] for call in more))]
    accounts = request.context.services.game_type.explain_turns(seat.game, seat.number, *turns)
    for turn, account in zip(turns, accounts, strict=True):
        request.reply.notices.append(account)
        request.reply.notice("disputes.check_it", file=audit.file_name(seat.game.id), turn=turn)
    if not any(call.command.word == "audit" for call in request.calls):
        request.calls.append(request.context.services.commands.fitting("audit")[0])


@command("dispute turn 12: WHY", r"(?:i )?dispute turn (\d{1,6})\b[:,.]? ?(.*)", in_game=True, free_text=True)
def dispute(request: Request, number: str, why: str) -> None:
    seat = resign_draw.in_play(request)
    game, context, turn = seat.game, request.context, _turn(seat.game, number)
    if game.state.in_doubt:
        raise MailRefused("incidents.in_doubt")
    if game.state.on_hold:
        raise MailRefused("host.on_hold")
    if game.state.dispute:
        raise MailRefused("disputes.open_already", turn=game.state.dispute.turn)
    if turn in game.state.disputed:
        raise MailRefused("disputes.settled_before", turn=turn)
    if seat.state.disputes >= MOST_DISPUTES or seat.state.held_up >= LONGEST_STOP:
        raise MailRefused("disputes.used_up", most=MOST_DISPUTES, days=LONGEST_STOP.days, turn=turn)
    game.note("dispute", seat=seat.number, turn=turn, why=chat.checked(request, why))
    until = context.now + LONGEST_STOP - seat.state.held_up
    game.state.dispute, game.row.paused = Dispute(turn=turn, seat=seat.number, opened=context.now, until=until), True
    seat.state.disputes += 1
    game.state.disputed.append(turn)
    clock.stop(game)
    opening, head = context.words("disputes.opened", name=seat.name, turn=turn, why=why), game.log.head().text()
    for each in game.people:
        notices = request.reply.take() if each is seat else []
        ways = context.words("disputes.ways", solo=game.solo, host=bool(officers.impartial(game)), until=until)
        how, page = mailer.offer_check_page(context)
        paragraphs = [*notices, opening, ways, _explain(game, each.number, turn), how, head]
        outgoing.tell(each, paragraphs, attachments=[game.audit_file(each.number), *page])
    for address in officers.impartial(game):
        to_host = context.words("disputes.to_host", game=game, until=until)
        mailer.write(context, address, "info", [opening, to_host, _explain(game, None, turn), head])


def give_deadline(game: StoredGame) -> None:
    """Start the time of a dispute that release 0.1.0 left open, and tell the players."""
    dispute, context = game.state.dispute, game.context
    if dispute and not dispute.until and game.row.phase == PLAYING:
        dispute.opened, dispute.until = context.now, context.now + LONGEST_STOP
        for seat in game.people:
            outgoing.tell(seat, [context.words("disputes.deadline", turn=dispute.turn, until=dispute.until)])


def expire(game: StoredGame) -> None:
    """Let the game go on once its dispute's time is up. Time for which the referee was down is added."""
    dispute, context = game.state.dispute, game.context
    if not (dispute and dispute.opened and dispute.until) or game.row.phase != PLAYING or game.state.in_doubt:
        return
    if dispute.until <= context.now:
        dispute.until = context.now + _time_left(game, dispute)
    if dispute.until <= context.now:
        game.note(GO_ON, lapsed=True)
        _carry_on(game, context.words("disputes.lapsed", turn=dispute.turn))


def _time_left(game: StoredGame, dispute: Dispute) -> timedelta:
    now, before = game.context.now, timedelta() if dispute.seat is None else game.seats[dispute.seat].state.held_up
    opened = min(dispute.opened or now, now)
    return LONGEST_STOP - before - (now - opened) + downtime(game.context.tx, opened, now)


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
    if game.state.in_doubt and wish == GO_ON:
        raise MailRefused("incidents.in_doubt")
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
    if (dispute := game.state.dispute) and dispute.seat is not None:
        game.seats[dispute.seat].state.held_up = LONGEST_STOP - _time_left(game, dispute)
    game.state.dispute, game.row.paused, game.row.due = None, game.play.stuck, None
    game.state.on_hold = False
    clock.start(game, game.context.now)
    for seat in game.people:
        if request and seat is request.seat:
            request.reply.notices.append(text)
            request.reply.show_report = True
        else:
            outgoing.repeat(seat, "info", [text], whole=False)


def rule(context: Context, name: str, outcome: str, winner: str, why: str) -> None:
    """An officer's ruling on a paused game. `winner` is an address, for an award. Raises MailRefused."""
    game = StoredGame.find(context, name)
    if not (game and game.row.phase == PLAYING and game.row.paused):
        raise MailRefused("disputes.not_paused", game=name, mail=context.by_mail)
    arbitrated = [check(game) for check in context.services.hooks.before_ruling]
    own = officers.plays_in(game, officers.acting(context)) and (context.by_mail or not any(arbitrated))
    if own and (game.state.dispute or game.state.on_hold or outcome != GO_ON):
        raise MailRefused("disputes.own_game", mail=context.by_mail)
    winners = _winners(game, winner) if outcome == AWARD else []
    stuck = outcome == GO_ON and game.play.stuck
    if stuck and game.state.in_doubt:
        raise MailRefused("disputes.in_doubt", game=name, mail=context.by_mail)
    retried = stuck and game.state.job is not None
    game.note("ruling", outcome=outcome, winners=[seat.number for seat in winners], why=why)
    officers.log_act(context, "ruling", f"{game.id} {outcome}")
    text = context.words("disputes.ruled", outcome=outcome, winners=winners, why=why)
    if retried:
        for seat in game.people:
            outgoing.tell(seat, [text])
        game.state.dispute = None
        jobs.retry(game)
        return
    if outcome == GO_ON:
        _carry_on(game, text)
        for hook in context.services.hooks.after_resume:
            hook(game)
        return
    for seat in game.people:
        seat.state.news.append(text)
    ending.stop(game, winners, context.words("disputes.by_ruling"))


def _winners(game: StoredGame, address: str) -> list[Seat]:
    named = {seat.address or "automatic": seat for seat in game.seats}
    if address not in named:
        raise MailRefused("disputes.no_such_player", players=list(named), mail=game.context.by_mail)
    return [named[address]]
