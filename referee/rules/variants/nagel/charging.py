"""Steps 4 and 5 of Nagel 49.51: close combat at once, which the rulebook does not allow."""

from collections.abc import Iterator

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held
from referee.rules.men.rally import make_hero, unpin
from referee.rules.model.questions import Procedure, Question, allows
from referee.rules.model.state import Charge, Game, Group, Man, Side
from referee.rules.movement.ranges import closest
from referee.rules.sequence.victory import check_game_end
from referee.rules.variants.nagel.events import NagelDareEvent
from referee.rules.variants.nagel.tie_breaks import best_by_rank, movement_cards, turn_up
from referee.rules.variants.nations.banzai import DeclareBanzai, Storm
from referee.rules.variants.nations.events import BanzaiEvent
from referee.rules.vehicles.close_assault import assault

RULE = "Nagel 49.51"


def _draws_red(game: Game, group: Group, step: int) -> bool:
    card = turn_up(game, number=True)
    game.tell(NagelDareEvent(RULE, group=group, step=step, drawn=card))
    check_game_end(game)  # 16.3
    return card.red


def _in_reach(game: Game, group: Group) -> Iterator[Group]:
    return (other for other in closest(game, group) if not other.ground.mined)  # 24.7


def banzai(game: Game, asked: Question, group: Group) -> Procedure | None:
    side = asked.side
    cards, heroes = movement_cards(game, side, "normal", "ford", "flank"), held(game, side, "hero")
    targets = [
        other
        for other in _in_reach(game, group)
        if cards and not other.afv and len(other.men) <= len(group.men)
        if allows(game, asked, DeclareBanzai(group.letter, cards[0], other.spot))
    ]
    if not targets or group.ground.fort or not (heroes or _draws_red(game, group, 4)):
        return None
    target = best_by_rank(game, RULE, "the Banzai's target", targets, lambda other: len(other.men))
    return _storm(game, side, group, target, [cards[0], *heroes[:1]])


def _storm(game: Game, side: Side, group: Group, target: Group, cards: list[int]) -> Procedure:
    game.tell(BanzaiEvent(RULE, group=group, target=target, card=cards[0], rallied=[man.name for man in group.pinned]))
    deck.spend(game, side, *cards)
    for man in group.men:
        unpin(man)  # 45.41
        man.serves = None  # 20.61
    group.charge = Charge(target.id, target.chit)
    yield from Storm(group.letter).play(game, side)
    group.charge = None


def hunt(game: Game, asked: Question, group: Group) -> Procedure | None:
    tanks = [other for other in _in_reach(game, group) if other.afv]
    men = [man for man in group.unpinned if man.secondary and man.secondary.spec.kind in ("demo charge", "atmm")]
    heroes = held(game, asked.side, "hero")
    if not tanks or not men or group.ground.mined or group.surrendered or not (heroes or _draws_red(game, group, 5)):
        return None
    tank = best_by_rank(game, RULE, "the vehicle to attack", tanks, lambda _: 0)
    return _assault(game, asked.side, group, max(men, key=lambda man: man.morale), tank, heroes[:1])


def _assault(game: Game, side: Side, group: Group, man: Man, tank: Group, heroes: list[int]) -> Procedure:
    group.acted = True
    side.actions += 1
    man.serves = None  # 20.61
    for card in heroes:
        make_hero(game, side, group, man, card)
    yield from assault(game, group, man, tank)
