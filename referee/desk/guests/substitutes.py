"""A substitute takes over a seat, once he and every other player have agreed.

The seat's player proposes him. For a player who has gone silent, an officer may. The substitute is shown nothing of the
game until the seat is his.

In a tournament a player who is out of time loses at once. So there an officer may propose earlier. That substitute
stands by: he gets the seat when the time runs out, and not at all if the game moves first.
"""

import re
from datetime import timedelta

from referee.desk import mailer
from referee.desk.club import ladder_store
from referee.desk.games import clock, invitations, opponents, outgoing, resign_draw
from referee.desk.games.stored_game import Clock, Seat, SeatState, StoredGame, Substitution
from referee.desk.guests import roles
from referee.desk.intake.commands import Rank, command
from referee.desk.intake.confirmations import HELD_FOR, HeldRequest, hold
from referee.desk.intake.reply_tokens import MOST_RENEWALS
from referee.desk.people import names
from referee.desk.reply import MailRefused, Reply
from referee.desk.request import Request
from referee.desk.tournaments.stored_tournament import TOURNAMENT
from referee.store.community import guests
from referee.store.community.guests import GuestRole
from referee.store.games import PLAYING

SILENT_FOR = timedelta(days=14)  # in a game with no clock


@command("substitute ADDRESS", r"substitute:? (.*@.*|\S+(?: \S+){0,3})", Rank.CLOSING, in_game=True, everyday=True)
def substitute(request: Request, whom: str) -> None:
    seat = resign_draw.in_play(request)
    address = names.one_person(request, whom)
    _propose(request, roles.whole_of(seat.game).seats[seat.number], address, "@" in whom, by_host=False)


def propose_for_absent(request: Request, seat: Seat, address: str) -> None:
    """Only for a player who has stopped playing, since the substitute will see his hand."""
    whole = roles.whole_of(seat.game)
    game, person = roles.part_in_hand(whole) or whole, request.context.person(seat.address)
    awaited = game.row.waiting == seat.number and not game.row.paused
    late = awaited and (
        clock.left(game) <= timedelta() if game.state.days else game.row.moved + SILENT_FOR <= game.context.now
    )
    absent = bool(late or person.bounced)
    standby = not absent and awaited and bool(game.state.days) and TOURNAMENT in game.state.belongs
    if whole.row.phase == PLAYING and not (absent or standby):
        raise MailRefused("substitutes.not_absent", name=seat.name, days=SILENT_FOR.days)
    if address == request.letter.sender:
        raise MailRefused("substitutes.not_himself")
    _propose(request, whole.seats[seat.number], address, True, by_host=True, standby=standby)


def _check(seat: Seat, address: str) -> None:
    game, config = seat.game, seat.game.context.config
    parts = [game, *filter(None, [roles.part_in_hand(game)])]
    if game.row.phase != PLAYING or seat.state.out or any(each.play.stuck for each in parts):
        raise MailRefused("substitutes.not_in_play")
    former = guests.of_game(game.context.tx.session, game.id, GuestRole.FORMER_PLAYER)
    if address in (*(each.address for each in game.people), *(e.address for e in former if e.seat != seat.number)):
        raise MailRefused("substitutes.knows_a_hand")
    if address == config.host or config.owns_mailbox(address):  # a host's seed must be given before any player's
        raise MailRefused("substitutes.the_host")
    if any(each.seats[seat.number].state.renewals >= MOST_RENEWALS // 2 for each in parts):
        raise MailRefused("account.no_more_marks")
    for check in game.context.services.hooks.before_seat_change:
        check(game, seat.number, address)


def _propose(request: Request, seat: Seat, address: str, typed: bool, *, by_host: bool, standby: bool = False) -> None:
    game, context = seat.game, request.context
    _check(seat, address)
    if (pending := _pending(game)) and pending[0].seat != seat.number:
        raise MailRefused("substitutes.one_at_a_time", name=game.seats[pending[0].seat].name)
    opponents.check_may_challenge(request, address, typed=typed)
    _drop(game)
    until = context.now + (min(HELD_FOR, clock.left(game)) if standby else HELD_FOR)
    since = game.row.moved if standby else None
    game.state.substitution = Substitution(seat=seat.number, by_host=by_host, until=until, standby_since=since)
    guests.add(context.tx.session, game.id, GuestRole.ASKED_TO_SUBSTITUTE, address)
    facts = {"name": seat.name, "new": address if typed else context.person(address).shown, "until": until}
    only_if = [context.words("substitutes.only_on_time", name=seat.name)] if standby else []
    for other in _asked_seats(seat):
        outgoing.tell(other, [context.words("substitutes.asked", host=by_host, **facts), *only_if])
    if by_host:
        key = "substitutes.if_late" if standby else "substitutes.in_your_place"
        outgoing.tell(seat, [context.words(key, new=facts["new"])])
    held = HeldRequest(lines=(f"take seat {game.id}",), if_declined=(f"refuse seat {game.id}",), weighty=True)
    hold(context, address, [context.words("substitutes.invitation", seat=seat, game=game, until=until), *only_if], held)
    request.reply.notice("substitutes.proposed", **facts)
    request.reply.notices += only_if


def _asked_seats(seat: Seat) -> list[Seat]:
    return [other for other in seat.others if not other.state.out]


def _pending(game: StoredGame) -> tuple[Substitution, str] | None:
    """The open proposal, and the address of the one proposed."""
    asked = game.state.substitution
    if not asked or game.row.phase != PLAYING:
        return None
    lapsed = (game.row.moved != asked.standby_since) if asked.standby_since else (asked.until <= game.context.now)
    proposed = guests.addresses(game.context.tx.session, game.id, GuestRole.ASKED_TO_SUBSTITUTE)
    return (asked, proposed[0]) if proposed and not lapsed else None


def _drop(game: StoredGame) -> None:
    game.state.substitution = None
    guests.remove(game.context.tx.session, game.id, GuestRole.ASKED_TO_SUBSTITUTE)


def _for_player(request: Request) -> tuple[Seat, Substitution, str]:
    game = roles.whole_of(request.seated.game)
    if not (pending := _pending(game)):
        raise MailRefused("substitutes.none_proposed")
    return game.seats[request.seated.number], *pending


def _for_substitute(request: Request, name: str) -> tuple[StoredGame, Substitution]:
    game = roles.find(request.context, name)
    if not (pending := _pending(game)) or pending[1] != request.letter.sender:
        raise MailRefused("substitutes.not_offered", game=game.id)
    return game, pending[0]


@command(
    "allow substitute",
    r"(?:i )?(?:allow|accept) (?:the )?substitut(?:e|ion)",
    Rank.CLOSING,
    in_game=True,
    everyday=True,
)
def allow(request: Request) -> None:
    seat, asked, address = _for_player(request)
    if seat.number != asked.seat:
        asked.allowed = sorted({*asked.allowed, seat.number})
    _go_on(request, seat.game, asked, address)


@command(
    "refuse substitute",
    r"(?:i )?(?:refuse|decline|cancel) (?:the )?substitut(?:e|ion)",
    Rank.OPENING,
    in_game=True,
    everyday=True,
)
def refuse(request: Request) -> None:
    seat, asked, address = _for_player(request)
    _drop(seat.game)
    outgoing.tell_others(seat, "substitutes.refused")
    request.reply.notice("substitutes.refused", name=seat.name)
    if asked.accepted:
        ladder_store.tell(request.context, address, [request.context.words("substitutes.refused", name=seat.name)])


@command("take seat GAME", rf"take (?:the )?seat(?: in)? {roles.GAME_ID}", Rank.CLOSING, everyday=True)
def take_seat(request: Request, name: str) -> None:
    game, asked = _for_substitute(request, name)
    asked.accepted = True
    _go_on(request, game, asked, request.letter.sender)


@command("refuse seat GAME", rf"refuse (?:the )?seat(?: in)? {roles.GAME_ID}", everyday=True)
def refuse_seat(request: Request, name: str) -> None:
    game, _ = _for_substitute(request, name)
    _drop(game)
    for seat in game.people:
        outgoing.tell(seat, [request.context.words("substitutes.declined")])
    request.reply.notice("substitutes.you_declined")


def _silent(seat: Seat, asked: Substitution) -> list[str]:
    return [other.name for other in _asked_seats(seat) if other.number not in asked.allowed]


def _go_on(request: Request, game: StoredGame, asked: Substitution, address: str) -> None:
    seat = game.seats[asked.seat]
    if (silent := _silent(seat, asked)) or not asked.accepted:
        request.reply.notice("substitutes.waiting", names=silent, accepted=asked.accepted)
        return
    _check(seat, address)
    if asked.standby_since:
        request.reply.notice("substitutes.standing_by", name=seat.name)
        return
    request.reply.progress = True
    _hand_over(seat, address, asked, request.reply)


def on_time_out(game: StoredGame) -> bool:
    """Give the seat to the substitute who stands by for it, if all have agreed."""
    if not (pending := _pending(game)):
        return False
    asked, address = pending
    seat = game.seats[asked.seat]
    if not asked.standby_since or not asked.accepted or _silent(seat, asked):
        return False
    try:
        _check(seat, address)
    except MailRefused:
        return False
    _hand_over(seat, address, asked, Reply(game.context.words))
    return True


def _hand_over(seat: Seat, address: str, asked: Substitution, reply: Reply) -> None:
    game, context = seat.game, seat.game.context
    _drop(game)
    old, part = seat.address, roles.part_in_hand(game)
    text = context.words("substitutes.done", name=seat.name, new=context.person(address).shown, game=game.id)
    if not context.person(old).blocked:
        mailer.write(context, old, "info", [text, context.words("substitutes.farewell")])
    for each in filter(None, [game, part]):
        _change_hands(each.seats[seat.number], address, asked)
    for hook in context.services.hooks.on_seat_change:
        hook(game, seat.number, old)
    for other in seat.others:
        notices = reply.take() if other.address == context.sender else []
        outgoing.tell((part or game).seats[other.number], [*notices, text])
    watched = bool(guests.addresses(context.tx.session, game.id, GuestRole.WATCHER))
    for each in filter(None, [game, part]):
        notices = reply.take() if address == context.sender else []
        _send_report(each.seats[seat.number], [*notices, context.words("substitutes.welcome", watched=watched)])


def _change_hands(seat: Seat, address: str, asked: Substitution) -> None:
    """His notes, offers and time go with the old player. His standing orders are part of the game, and stay."""
    game, session, was = seat.game, seat.game.context.tx.session, seat.state
    guests.add(session, game.id, GuestRole.FORMER_PLAYER, seat.address, seat.number)
    guests.remove(
        session,
        game.id,
        GuestRole.FORMER_PLAYER,
        GuestRole.ASKS_TO_WATCH,
        GuestRole.WATCHER,
        GuestRole.COMMENTATOR,
        address=address,
    )
    seat.row.address = address
    seat.state = SeatState(
        holder=was.holder, accepted=True, seed=was.seed, renewals=was.renewals, reports=was.reports, notes=was.notes,
        shown=was.shown, disputes=was.disputes, held_up=was.held_up, talked=was.talked, added=was.added,
        used=was.used,
    )  # fmt: skip
    seat.renew_token()
    game.state.title, game.state.annul = _retitled(game), None
    if game.state.dispute:
        game.state.dispute.wishes.pop(seat.number, None)
    if game.waiting is seat:
        game.state.clock, game.row.due, game.row.moved = Clock(), None, game.context.now
    game.note(
        "substitute", seat=seat.number, name=seat.name, by="host" if asked.by_host else "player", allowed=asked.allowed
    )


def _retitled(game: StoredGame) -> str:
    """Its title with today's players. One in a host's own wording is left as it is."""
    pairing = rf"(?<=: )[^:]+?(?: vs [^:]+?){{{len(game.seats) - 1}}}(?=, )"
    return re.sub(pairing, lambda _: " vs ".join(seat.name for seat in game.seats), game.state.title, count=1)


def _send_report(seat: Seat, notices: list[str]) -> None:
    game = seat.game
    seat.state.reports += 1
    seat.state.small_print.append(invitations.commitment(seat))
    body = game.play.report(seat.number, notices, None, seat.state.shown[0])
    outgoing.send(seat, "your-move" if game.waiting is seat else "waiting", body, (), new_report=True)
