"""What an order would come to, from public facts alone: its strength for the list of orders, its odds for `check`.

The rules work out every strength and To Hit number. This module only counts the unseen cards that give each result,
and a test plays each of those cards through the rules to hold the two together.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from referee.orders.writing import write
from referee.play.outcome import Chance, Odds, Option
from referee.rules.combat.attack import Attack, VolleyCheck, closed_to_fire, exposure
from referee.rules.combat.casualties import effect_on_man
from referee.rules.combat.fire import Fire, flank_shot
from referee.rules.combat.firepower import total
from referee.rules.combat.ordnance import Round, Shell, hit, hit_with, numbers, piece, sight, strikes
from referee.rules.engine import Table
from referee.rules.model.cards import Card
from referee.rules.model.questions import Illegal, Order, enemy_group, member, own_group
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.movement.terrain_cards import forming
from referee.rules.sequence.action import Action
from referee.rules.vehicles.actions import Overrun
from referee.rules.vehicles.damage import CREW, effect_on_crew, parts
from referee.rules.view import shot

Attacking = Fire | Shell | Overrun
Mixture = list[tuple[float, Attack]]  # what an attack may turn out to be, and how likely each is


def option(order: Order, table: Table) -> Option:
    assert table.asked
    game, side, made = table.game, table.asked.side, Option(order, write(order, table))
    if isinstance(order, Action):
        made.room = _room(game, side, order)
    if isinstance(order, Attacking):
        group, target = own_group(side, order.group), enemy_group(game, side, order.target)
        if isinstance(order, Fire):
            volleys = _volleys(game, side, order)
            if not _called_off(game, side, order, *volleys):
                made.strength, made.boxed = (each.strength.total if each else None for each in volleys)
        elif isinstance(order, Overrun):
            made.strength = order.attack(game, group, target, 0).strength.total
        else:
            gunners = [(_gunner(side, group, each), each) for each in order.rounds]
            made.shots = [shot(game, group, man, piece(man, each.slot), target, each.at_crew) for man, each in gunners]
    return made


def _room(game: Game, side: Side, order: Action) -> int:
    """How many other actions may come before this one. Some troops may not act with every group."""
    group = forming(side, order.group) or own_group(side, order.group)
    for before in range(1, len(side.groups)):
        busier = copy(side)  # `replace` would lose its doctrine
        busier.actions += before
        try:
            order.check_by_specials(game, busier, group)
        except Illegal:
            return before - 1
    return len(side.groups) - 1


def _gunner(side: Side, group: Group, fired: Round) -> Man:
    man = member(side, group, fired.man)
    return man if fired.hero is None else replace(man, heroes=[*man.heroes, fired.hero])


def _volleys(game: Game, side: Side, order: Fire) -> tuple[Attack | None, Attack | None]:
    """The attack on men and crews, and that on armour or a shield, as far as each can be made (28.7)."""
    group, target = own_group(side, order.group), enemy_group(game, side, order.target)
    firing, needed = order.firing(game, group, target), order.needed(game, side)
    plain = total(firing) >= needed and not closed_to_fire(game, target)
    boxed = order.pierces(game, side, group, target, firing)
    return (
        order.attack(game, side, group, target, firing) if plain else None,
        order.attack(game, side, group, target, firing, boxed=True) if boxed else None,
    )


def _called_off(game: Game, side: Side, order: Fire, plain: Attack | None, boxed: Attack | None) -> bool:
    """Whether a house rule calls the attack off."""
    group, target = own_group(side, order.group), enemy_group(game, side, order.target)
    attacks = [plain or order.attack(game, side, group, target, order.firing(game, group, target))]
    return bool(game.modify(VolleyCheck([*attacks, boxed] if boxed else attacks)).called_off)


def odds(game: Game, side: Side, order: Attacking, line: str, unseen: Sequence[int]) -> Iterator[Odds]:
    """The odds of each attack that the order makes, as if it were the only one."""
    group, target = own_group(side, order.group), enemy_group(game, side, order.target)
    cards = [game.cards[number] for number in unseen or game.cards]  # with none left, a shuffle comes first
    men = game.exposed(target)
    if isinstance(order, Shell):
        yield from (_shell(game, group, target, each, line, cards) for each in order.rounds)
    elif isinstance(order, Overrun):
        drawn = Counter(card.rnc for card in cards)
        mixture = [(count / len(cards), order.attack(game, group, target, rnc)) for rnc, count in sorted(drawn.items())]
        least = order.attack(game, group, target, 0).strength.total
        yield Odds(line, order.target, least, _chances(game, mixture, men, cards), "overrun")
    else:
        plain, boxed = _volleys(game, side, order)
        if _called_off(game, side, order, plain, boxed):
            yield Odds(line, order.target, 0, [], "called off")
            return
        if plain:
            yield Odds(line, order.target, plain.strength.total, _chances(game, [(1, plain)], men, cards))
        if boxed:
            machines = [man for man in target.men if man.machine]
            yield Odds(line, order.target, boxed.strength.total, _chances(game, [(1, boxed)], machines, cards), "boxed")
        if not plain and not boxed:
            yield Odds(line, order.target, 0, [], "harmless")


def _shell(game: Game, group: Group, target: Group, fired: Round, line: str, cards: Sequence[Card]) -> Odds:
    man = _gunner(game.sides[group.seat], group, fired)
    weapon = piece(man, fired.slot)
    seen = sight(game, group, man, weapon, target)
    rung, mixture = seen.to_hit.total, Mixture()
    samples = {(card.rnc, card.red): card for card in cards}
    for number, count in Counter((card.rnc, card.red) for card in cards).items():
        if strikes(game, group, weapon, seen, card := samples[number])[0]:
            mixture.append((count / len(cards), hit_with(game, group, weapon, target, fired.at_crew, rung, card)))
    men = [each for each in game.exposed(target) if each.infiltrates != group.id]  # 20.54
    least = hit(game, group, weapon, target, fired.at_crew, 0).strength.total
    likely = round(100 * sum(weight for weight, _ in mixture))
    return Odds(line, target.spot, least, _chances(game, mixture, men, cards), "ordnance", numbers(rung), likely)


def _chances(game: Game, mixture: Mixture, men: Sequence[Man], cards: Sequence[Card]) -> list[Chance]:
    draws, found = Counter(card.signed for card in cards), []
    for man in (each for each in men if each.hit_points is None):
        shares = dict.fromkeys(("", "pinned", "removed", "crewman", "disabled"), 0.0)
        for weight, attack in mixture:
            for drawn, count in draws.items():
                shares[_effect(game, attack, man, drawn)] += 100 * weight * count / len(cards)
        del shares[""]
        found.append(Chance(man.name, vehicle=man.afv, **{name: round(share) for name, share in shares.items()}))
    return found


def _effect(game: Game, attack: Attack, man: Man, drawn: int) -> str:
    result = attack.strength.total + exposure(game, attack, man).total + drawn
    if not man.afv:
        return "" if attack.armour_only else _on_man(attack, man, result)
    if attack.at_armour:
        return _on_armour(attack, man, result)
    if attack.critical and drawn >= 6 - parts(man)[0].open_topped:
        hull = parts(man)[1]
        third_stun = hull.stunned == 2 and (hull.immobile or attack.hull_down)  # 28.451
        return "removed" if drawn == 5 or third_stun else "disabled"  # 26.5
    return _on_crew(man, result)


def _on_man(attack: Attack, man: Man, result: int) -> str:
    """What a result does to a man. A wound (33.1) counts as removing him."""
    effect = effect_on_man(attack.target, man, result, attack.past_shield).effect
    banzai = attack.target.charge and not attack.target.charge.steady  # 45.45
    return "" if effect == "none" else "pinned" if effect == "pin" and not banzai else "removed"


def _on_armour(attack: Attack, man: Man, result: int) -> str:
    machine, hull = parts(man)
    stops, stuns, kills = machine.flank if hull.immobile or flank_shot(attack) else machine.armour
    if result >= kills or result not in (stops, stuns):
        return "removed" if result >= kills else ""  # 28.4
    stunned = result != stops or hull.immobile or attack.hull_down
    return "removed" if stunned and hull.stunned == 2 else "disabled"  # 28.451


def _on_crew(man: Man, result: int) -> str:
    effect = effect_on_crew(man, result)[1]
    if effect == "kill" and parts(man)[1].crew_lost == CREW - 1:
        return "removed"  # 28.4311
    return {"none": "", "pin": "pinned", "kill": "crewman", "panic": "removed"}[effect]
