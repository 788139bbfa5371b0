"""A turn explained, and a turn disputed. However a dispute ends, it adds to the log and takes nothing from it."""

from referee import audit
from referee.desk import hooks
from referee.desk.context import Context
from referee.desk.games import chat, clock, outgoing, resign_draw, turns
from referee.desk.games.stored_game import Dispute, Seat, StoredGame
from referee.desk.intake.commands import Rank, command, fitting
from referee.desk.recovery import memos
from referee.desk.request import MailRefused, Request
from referee.desk.upfront.rewind import take_back
from referee.replay import account
from referee.store.games import PLAYING

GO_ON, VOID, AWARD = "go on", "void", "award"
MOST_ACCOUNTS = 3  # in one mail: each reads the whole log


def _account(game: StoredGame, seat: int | None, turn: int) -> str:
    return account(audit.verify(game.audit_file(seat).content), turn, game.errand.templates).strip()


def _turn(game: StoredGame, number: str) -> int:
    if not game.state.match or int(number) > game.row.turn:
        raise MailRefused("disputes.no_turn", begun=bool(game.state.match), last=game.row.turn)
    return int(number)


@command("audit turn 12", r"audit turn (\d{1,6})", Rank.OPENING, in_game=True)
def audit_turn(visit: Request, number: str) -> None:
    seat = visit.seated
    if sum(request.command.action is audit_turn for request in visit.requests) >= MOST_ACCOUNTS:
        raise MailRefused("disputes.too_many", most=MOST_ACCOUNTS)
    visit.notices.append(_account(seat.game, seat.number, _turn(seat.game, number)))
    visit.notice("disputes.check_it", file=audit.file_name(seat.game.id), turn=int(number))
    if not any(request.command.word == "audit" for request in visit.requests):
        visit.requests.append(next(fitting("audit")))


@command("dispute turn 12: WHY", r"dispute turn (\d{1,6})\b[:,.]? ?(.*)", in_game=True, free_text=True)
def dispute(visit: Request, number: str, why: str) -> None:
    seat = resign_draw.in_play(visit)
    game, errand, turn = seat.game, visit.errand, _turn(seat.game, number)
    if game.state.dispute:
        raise MailRefused("disputes.open_already", turn=game.state.dispute.turn)
    if turn in game.state.disputed:
        raise MailRefused("disputes.settled_before", turn=turn)
    game.note("dispute", seat=seat.number, turn=turn, why=chat.checked(visit, why))
    game.state.dispute, game.row.paused = Dispute(turn=turn), True
    game.state.disputed.append(turn)
    clock.stop(game)
    opening, head = errand.words("disputes.opened", name=seat.name, turn=turn, why=why), game.log.head().text()
    for each in game.people:
        notices = visit.answer() if each is seat else []
        ways = errand.words("disputes.ways", solo=game.solo)
        paragraphs = [*notices, opening, ways, _account(game, each.number, turn), head]
        outgoing.tell(each, paragraphs, attachments=[game.audit_file(each.number)])
    if errand.house.host:
        to_host = errand.words("disputes.to_host", game=game)
        errand.write(errand.house.host, "info", [opening, to_host, _account(game, None, turn), head])


def _disputed(visit: Request) -> bool:
    seat = visit.seat
    return bool(seat and seat.game.state.dispute and seat.game.row.phase == PLAYING)


@command(GO_ON, rank=Rank.OPENING, applies=_disputed, in_game=True, everyday=True)
def go_on(visit: Request) -> None:
    if _agreed(visit, GO_ON):
        visit.seated.game.note(GO_ON)
        _carry_on(visit.seated.game, visit.errand.words("disputes.agreed"), visit)


@command(VOID, r"void(?: the game)?", Rank.CLOSING, _disputed, in_game=True, everyday=True)
def void(visit: Request) -> None:
    if _agreed(visit, VOID):
        turns.stop(visit.seated.game, [], visit.errand.words("disputes.voided"), visit)


def _agreed(visit: Request, wish: str) -> bool:
    seat = visit.seated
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
    visit.notice("disputes.noted", wish=wish)
    return False


def _carry_on(game: StoredGame, text: str, visit: Request | None = None) -> None:
    game.state.dispute, game.row.paused = None, not game.match
    clock.start(game, game.errand.now)
    for seat in game.people:
        if visit and seat is visit.seat:
            visit.notices.append(text)
            visit.show_report = True
        else:
            outgoing.repeat(seat, "info", [text], whole=False)


def rule(errand: Context, name: str, outcome: str, winner: str, why: str) -> None:
    """The host's ruling on a paused game. `winner` is an address, for an award. Raises Refused."""
    game = StoredGame.find(errand, name)
    if not (game and game.row.phase == PLAYING and game.row.paused):
        raise MailRefused("disputes.not_paused", game=name)
    for check in hooks.RULING_CHECKS:
        check(game)
    winners = _winners(game, winner) if outcome == AWARD else []
    diverged = outcome == GO_ON and not game.match
    if diverged and game.state.in_doubt and not game.state.dispute:
        raise MailRefused("disputes.in_doubt", game=name)
    memos.write(errand, "ruling", name, *(f"x{text.encode().hex()}" for text in (outcome, winner, why)))
    taken_back = diverged and not game.state.in_doubt
    turns.note_version(game)
    game.note("ruling", outcome=outcome, winners=[seat.number for seat in winners], why=why, taken_back=taken_back)
    text = errand.words("disputes.ruled", outcome=outcome, winners=winners, why=why, taken_back=taken_back)
    if outcome == GO_ON and not taken_back:
        _carry_on(game, text)
        return
    for seat in game.people:
        seat.state.news.append(text)
    if taken_back:
        take_back(game)
    else:
        turns.stop(game, winners, errand.words("disputes.by_ruling"))


@hooks.deed("ruling")
def rule_again(errand: Context, memo: memos.Memo) -> None:
    outcome, winner, why = (bytes.fromhex(word[1:]).decode() for word in memo.about[1:])
    memos.try_again(errand, lambda: rule(errand, memo.about[0], outcome, winner, why))


def _winners(game: StoredGame, address: str) -> list[Seat]:
    named = {seat.address or "automatic": seat for seat in game.seats}
    if address not in named:
        raise MailRefused("disputes.no_such_player", players=list(named))
    return [named[address]]
