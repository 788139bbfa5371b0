"""The order in which the defender's cards go, and on whom (Nagel 49.61, 49.71)."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from referee.rules.cardplay.discards import Discard
from referee.rules.cardplay.hand import faces, held
from referee.rules.model.cards import RALLY_ALL
from referee.rules.model.questions import Question, allows
from referee.rules.model.state import Game, Group, Side
from referee.rules.movement.man_transfer import automatic
from referee.rules.variants.nagel.events import NagelDiscardEvent
from referee.rules.variants.nagel.tie_breaks import (
    best_by_rank,
    firepower,
    hardest_first,
    leaders,
    movement_cards,
    nearest,
    split,
    unusable_fire,
)

RULE = "Nagel 49.61"
THROWN = ("sniper", "wire", "stream", "minefield", "marsh")  # steps 1 to 5
TERRAIN = ("brush", "minefield", "wall", "woods", "buildings", "marsh", "stream", "smoke", "hill")  # step 11
NEVER_OPEN_GROUND = ("rally", "hero")


def hierarchy(game: Game, side: Side) -> dict[int, list[int]]:
    """For each step, the cards in his hand that it names, the first to go first."""
    steps = [
        *(held(game, side, kind) for kind in THROWN),
        [card for card in sorted(side.hand) if _cower(game, side, card)],
        movement_cards(game, side, "normal"),
        _surplus(game, side),
        movement_cards(game, side, "ford"),
        movement_cards(game, side, "flank"),
        [card for kind in TERRAIN for card in lowest_first(game, side, kind)],
        unusable_fire(game, side),
        lowest_first(game, side, "rally"),
        held(game, side, "hero"),
    ]
    return {step: [card for card in cards if not _spared(game, side, card)] for step, cards in enumerate(steps, 1)}


def _cower(game: Game, side: Side, card: int) -> bool:
    """He has no use for a Pillbox card either."""
    return all(face.kind == "pillbox" for face in faces(game, side, card))


def _spared(game: Game, side: Side, card: int) -> bool:
    """The card that is both Movement and Smoke stays while he holds a plain one of either (Nagel 49.71)."""
    if {face.kind for face in faces(game, side, card)} != {"movement", "smoke"}:
        return False
    return any(other != card for other in (*movement_cards(game, side, "normal"), *held(game, side, "smoke")))


def lowest_first(game: Game, side: Side, kind: str) -> list[int]:
    def worth(card: int) -> tuple[bool, int, bool]:
        value = side.doctrine.faces[card][kind].value
        return kind == "rally" and value == RALLY_ALL, value, split(game, side, card)

    return sorted(held(game, side, kind), key=worth)


def _surplus(game: Game, side: Side) -> list[int]:
    """The lowest card of each kind that he has too many of."""
    kinds = [
        (movement_cards(game, side, "normal", "ford", "flank"), 2),
        *((lowest_first(game, side, kind), 2) for kind in (*TERRAIN, "sniper", "wire")),
        (hardest_first(game, side), 3),
        (lowest_first(game, side, "rally"), 2),
    ]
    return [cards[0] for cards, most in kinds if len(cards) > most]


def open_ground(game: Game, side: Side) -> Iterator[int]:
    """The cards that he would lay face down, from the bottom of the list (Nagel 49.51)."""
    kept = {card for kind in NEVER_OPEN_GROUND for card in held(game, side, kind)}
    for cards in reversed(hierarchy(game, side).values()):
        yield from (card for card in cards if card not in kept)


def next_discard(game: Game, asked: Question) -> Discard | None:
    for step, cards in hierarchy(game, asked.side).items():
        for card in cards:
            order = _thrown(game, asked, card, THROWN[step - 1]) if step <= len(THROWN) else Discard(card)
            if order and allows(game, asked, order):
                game.tell(NagelDiscardEvent(RULE, seat=asked.side.seat, step=step, card=card, target=order.target))
                return order
    return None


def _thrown(game: Game, asked: Question, card: int, kind: str) -> Discard | None:
    targets = [group for group in game.enemies(asked.side.seat) if allows(game, asked, Discard(card, group.spot))]
    targets = [group for group in targets if group.men and (kind != "marsh" or group.chit <= 3)]
    if not targets:
        return None
    return Discard(card, best_by_rank(game, RULE, f"the {kind.title()}'s target", targets, _rank(game, kind)).spot)


def _rank(game: Game, kind: str) -> Callable[[Group], Any]:
    if kind == "sniper":  # the share of pinned men ranks as their ratio to the others does, and is never infinite
        return lambda g: (Fraction(len(g.pinned), len(g.men)), any(automatic(m.weapon) for m in g.men), *leaders(g))
    if kind == "wire":
        return lambda g: (bool(g.moves), bool(g.pinned), bool(g.ground.high), firepower(game, g), len(g.men))
    return lambda g: (nearest(game, g), firepower(game, g))
