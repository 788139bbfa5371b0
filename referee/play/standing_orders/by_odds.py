"""The standing orders that a game begins with: a card is played when the losses that it spares are worth it.

Losses are counted in men, and the chances are those of a draw from the whole deck. `python -m bench.standing` measures
a change to these figures.
"""

from collections.abc import Sequence

from referee.players.odds import DrawOdds
from referee.rules.combat.attack import Conceal, concealment
from referee.rules.men import values
from referee.rules.men.rally import Hero
from referee.rules.model.questions import Choose, Decline, Order, Question
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.sequence.victory import breaking_point

PIN = 0.2  # of a man: a Rally card brings him back
KEY_MAN = 1.5
FEWEST, MOST = 2, 8  # a group counts as so many men for a card's price
HERO_PRICE = 0.35
NEAR_BREAKING = {1: 3, 2: 1.5}  # what losses count, by how many more would break the squad
JAM = 0.5  # a weapon that breaks, on a red 6
_DRAW = DrawOdds(())


def price(value: int, men: float) -> float:
    """What a Concealed card must spare: for a -1, -2 and -3, about 4, 9 and 18 per cent of the men under fire."""
    return 0.018 * (1 + value**2) * min(max(men, FEWEST), MOST)


def is_key_man(man: Man) -> bool:
    gunner = man.weapon is not None and (man.weapon.spec.automatic or not man.weapon.spec.light)
    return bool(man.leads or man.machine or gunner or man.secondary or man.bound_for or man.infiltrates is not None)


def _worth(man: Man) -> float:
    return KEY_MAN if is_key_man(man) else 1


def _stake(side: Side) -> float:
    """A card that is kept is worth nothing once the squad has broken (16.5)."""
    return NEAR_BREAKING.get(breaking_point(side) - len(side.losses), 1)


def _loss(group: Group, man: Man, strength: int, pinned: bool) -> float:
    kia = values.kia(man) - man.pinned + pinned  # 10.1
    if pinned:
        return _worth(man) * _DRAW.at_least(min(values.panic(group, man), kia) - strength)  # 6.53
    killed = _DRAW.at_least(kia - strength)  # 6.51
    hit = _DRAW.at_least(min(values.morale(group, man), kia) - strength)  # 6.52
    return _worth(man) * (killed + PIN * (hit - killed))


def expected_losses(game: Game, group: Group, strength: int) -> float:
    return sum(_loss(group, man, strength, man.pinned) for man in game.exposed(group))


def _named_group(game: Game, asked: Question, fact: str) -> Group:
    seat, letter = asked.facts[fact]
    side = game.sides[int(seat)]
    return next(group for group in (*side.groups, *side.forming) if group.letter == letter)


def spared(game: Game, asked: Question, order: Conceal) -> float:
    """The losses that this card can be expected to spare."""
    facts, group = asked.facts, _named_group(game, asked, "group")
    value = concealment(game, group, order.worth(game, asked.side))
    if "strength" not in facts:  # close combat, in which one of two men falls (20.7)
        lead = facts["own"] - facts["theirs"]
        return 2 * KEY_MAN * (_DRAW.outfights(lead + value) - _DRAW.outfights(lead))
    losses = expected_losses(game, group, facts["strength"])
    if facts["against"] in ("ordnance", "artillery"):  # 25.34, 40.2: about this share of the draws no longer hits
        return losses * _DRAW.below(value) / 2
    return losses - expected_losses(game, group, facts["strength"] - value)


def conceal(game: Game, asked: Question, cards: Sequence[Conceal]) -> Order:
    """The card that spares most beyond its price; of equals, the first."""
    men = sum(map(_worth, game.exposed(_named_group(game, asked, "group")))) if "strength" in asked.facts else 5

    def gain(order: Conceal) -> float:
        return _stake(asked.side) * spared(game, asked, order) - price(order.worth(game, asked.side), men)

    best = max(cards, key=gain, default=None)
    return best if best and gain(best) > 0 else Decline()


def hero(game: Game, asked: Question, men: Sequence[Man], cards: Sequence[Hero]) -> Order:
    """`men` are those whom it could help, the most valuable first."""
    orders = [(man, order) for man in men for order in cards if order.man == man.number]
    best = max(orders, key=lambda each: _saved(game, asked, each[0]), default=None)
    return best[1] if best and _stake(asked.side) * _saved(game, asked, best[0]) >= HERO_PRICE else Decline()


def _saved(game: Game, asked: Question, man: Man) -> float:
    facts, worth = asked.facts, _worth(man)
    if facts["moment"] == "wound" or facts.get("at_stake") == "life":
        return worth
    if facts["moment"] == "endurance":
        return worth / 2  # 33.7
    if facts["moment"] == "before" and "strength" in facts and not man.machine:
        group = _named_group(game, asked, "group")
        pinned, rallied = (_loss(group, man, facts["strength"], state) for state in (True, False))
        lost = pinned + PIN * (worth - pinned)
        return lost - rallied
    # He is rallied, and keeps what his pin would have cost; a Hero that was just drawn is also replaced (10.4).
    return PIN * worth + 0.1


def press(game: Game, asked: Question) -> Order:
    """Call off fire whose draws are likelier to cost the firer a weapon than the target a man."""
    target = _named_group(game, asked, "target")
    men = game.exposed(target)
    if any(man.machine for man in men) or asked.choices[0] != "press":
        return Choose(asked.choices[0])
    risk = JAM * (1 - _DRAW.at_least(-5)) * len(men)  # 19.1
    return Choose("press" if expected_losses(game, target, asked.facts["strength"]) > risk else "call off")
