"""`firepower`, `seen`, `replay` and `page`: the game as far as the asker may know it."""

from collections import Counter
from typing import NamedTuple

from referee.desk.games.stored_game import Seat
from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.upfront.stored_match import stored_match
from referee.play import Match
from referee.rules.combat.firepower import firers, total
from referee.rules.combat.ordnance import numbers
from referee.rules.model.state import Game, Group
from referee.rules.movement.ranges import CLOSEST, as_seen, relative_range

_SHOW = r"(?:(?:what(?:'s| is| are)|show(?: me)?|list) )?(?:(?:my|our|the) )?"
_KINDS = ("fire", "movement", "rally", "concealed", "hero", "sniper", "smoke", "wire")


def settled_match(request: Request) -> tuple[Seat, Match]:
    """His seat and its match. Raises MailRefused unless the forces are settled."""
    seat = request.seated
    stored = stored_match(seat.game)
    if not stored or not stored.match or stored.designing:
        raise MailRefused("lookups.no_table", campaign=not stored)
    return seat, stored.match


def note_if_early(request: Request) -> None:
    """A look-up is answered before the orders beside it are played, so say that."""
    if any(map(request.is_order, request.orders)):
        request.reply.notice("lookups.before_orders")


class _GroupFirepower(NamedTuple):
    group: Group
    row: list[int]  # at each Relative Range
    ranges: list[tuple[Group, int]]  # to each enemy group


def _firepower(game: Game, group: Group) -> _GroupFirepower:
    """As its men now are, against a group that it neither flanks nor has infiltrated."""
    targets = (Group(-1, -1, group.file, chit=distance - group.chit) for distance in range(CLOSEST + 1))
    ranges = [(enemy, relative_range(group, enemy)) for enemy in game.enemies(group.seat)]
    return _GroupFirepower(group, [total(firers(game, group, target)) for target in targets], ranges)


@command(
    "firepower",
    rf"{_SHOW}(?:fire ?power(?: table| chart)?)\??|how much fire ?power (?:do|have) i (?:have|got)\??",
    in_game=True,
    everyday=True,
    look_up=True,
)
def firepower(request: Request) -> None:
    seat, match = settled_match(request)
    game = match.table.game
    if not game.sides[seat.number].groups:
        raise MailRefused("lookups.no_groups")
    sides = [
        (each, [_firepower(game, as_seen(group, seat.number)) for group in game.sides[each.number].groups])
        for each in (seat, *seat.rivals)
    ]
    note_if_early(request)
    request.reply.notice("lookups.firepower", sides=sides, reader=seat, numbers=numbers)


@command(
    "seen",
    rf"(?:{_SHOW}(?:seen cards|cards seen)|seen|(?:what|which) cards (?:have i seen|have been (?:seen|played)"
    r"|(?:are|have) gone))\??",
    in_game=True,
    everyday=True,
    look_up=True,
)
def seen(request: Request) -> None:
    seat, match = settled_match(request)
    game = match.table.game
    side = game.sides[seat.number]
    gone = match.seen_by(seat.number)
    held = {*side.hand, *(declared.card for declared in side.discarding)}
    unseen = [card for number, card in game.cards.items() if number not in {*gone, *held}]
    by_kind: dict[str, list[int]] = {}
    for number in gone:
        by_kind.setdefault("/".join(dict.fromkeys(face.kind for face in game.cards[number].faces)), []).append(number)
    note_if_early(request)
    request.reply.notice(
        "lookups.seen",
        gone=by_kind,
        count=len(gone),
        unseen=len(unseen),
        pile=len(game.deck.pile),
        kinds=[(kind, sum(any(face.kind == kind for face in card.faces) for card in unseen)) for kind in _KINDS],
        numbers=Counter((card.red, card.rnc) for card in unseen),
    )


@command(
    "replay",
    r"(?:(?:send|show|attach)(?: me)? )?(?:the |a )?replay(?: page)?(?: so far)?\??",
    in_game=True,
    everyday=True,
    look_up=True,
)
def replay(request: Request) -> None:
    """The page goes with his answer, and so holds what came of the orders in this mail."""
    seat, match = settled_match(request)
    seat.state.wants_replay = True
    request.reply.notice("lookups.replay", over=bool(match.result))


@command(
    "page",
    r"(?:(?:send|show|attach)(?: me)? )?(?:the |my |a )?(?:table |web )?page(?:,? please)?\??",
    in_game=True,
    everyday=True,
    look_up=True,
)
def page(request: Request) -> None:
    """Like the replay, the page goes with his answer."""
    seat, _ = settled_match(request)
    seat.state.wants_page = True
    request.reply.notice("lookups.page")
