"""Rifle grenades and gas, the first and third options of Tom List's "Grist for the Mill"."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, holding, need, unlike
from referee.rules.combat.attack import Attack, offer_concealment
from referee.rules.combat.casualties import withdraw
from referee.rules.combat.events import CalledOffEvent, HitEvent, ToHitEvent
from referee.rules.combat.fire import resolve, under_fire
from referee.rules.combat.malfunction import break_weapon
from referee.rules.combat.ordnance import Sight, check_piece, hit, numbers, sight, strikes
from referee.rules.data.derived import parent_of
from referee.rules.men.values import names
from referee.rules.model.cards import Card
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import GroupAttacked, ToHit
from referee.rules.model.hooks import at, modify
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Asking, Illegal, Procedure, choose, enemy_group
from referee.rules.model.state import Game, Group, Man, Side, Smoke, Spot, Weapon
from referee.rules.sequence.action import Action
from referee.rules.variants.equipment.base import Equipment, check_morale, has
from referee.rules.variants.equipment.events import BlastEvent, GasEvent, LaunchEvent, RoundsDrawnEvent
from referee.stored import key

GRENADES, GAS = "Grist 1", "Grist 3"
USUAL_GAS = 2  # of a squad's rounds, if it has both kinds: each needs one of the deck's few Smoke cards
LAUNCH = """@item {{ e.man }} of {{ g(e.group) }} fired {{ {"grenade": "a rifle grenade", "gas": "a gas canister",
    "phosphorus": "white phosphorus"}[e.what] }} at {{ g(e.target) }}, with #{{ e.cards|join(" + #") }} [{{ rule }}]."""


@dataclass(slots=True)
class Ammunition(RuleState):
    per_nation = True
    grenades: Annotated[int, key("grenades")] = 0
    gas: Annotated[int, key("gas canisters")] = 0
    clouds: Annotated[list[int], key("gas clouds")] = field(default_factory=list)  # its Smoke cards that are gas


def _ammunition(game: Game, side: Side) -> Ammunition:
    return game.notes.of(Ammunition, side.nation)


def gas_on(game: Game, group: Group) -> int:
    """How many of the Smoke cards on a group are gas."""
    clouds = {card for rule in game.specials.of(Gas) for card in _ammunition(game, rule.side(game)).clouds}
    return sum(smoke.card in clouds for smoke in group.smoke)


class Fired(NamedTuple):
    card: Card  # drawn To Hit
    struck: bool
    jams: bool
    number: int  # what it adds to the strength of a hit (25.43)


def draw_to_hit(game: Game, group: Group, man: Man, weapon: Weapon, target: Group, seen: Sight) -> Fired:
    """A draw To Hit that acquires nothing. A malfunction falls on the man's main weapon."""
    card, rung = deck.draw(game), seen.to_hit.total
    struck, jams = strikes(game, group, weapon, seen, card)
    game.tell(
        ToHitEvent("25.3", group=group, man=man, to_hit=seen.to_hit, numbers=numbers(rung), drawn=card, hit=struck)
    )
    group.fired_on, target.shot_on = game.turn, game.turn
    game.announce(GroupAttacked(target))
    if jams and man.weapon:
        break_weapon(game, group, man, man.weapon, "25.5")
    withdraw(game, group, man, "20.531")
    return Fired(card, struck, jams, card.rnc if rung > 0 else 0)


def _grenade(game: Game, side: Side) -> Weapon:
    kind = "british rifle grenade" if parent_of(side.nation) == "british" else "rifle grenade"
    return Weapon(0, f"scenario/{kind}", side.seat)


@dataclass(frozen=True)
class Launch(Action):
    """The base of the two orders."""

    card: Annotated[int, key("card")]
    target: Annotated[Spot, key("target")]
    rule: ClassVar[str]

    def targets(self) -> tuple[Spot, ...]:
        return (self.target,)

    def _rifleman(self, game: Game, side: Side, group: Group, target: Group) -> Man:
        """The one who stands the best chance."""
        if not any(man.leads in ("SL", "ASL") for man in group.unpinned):
            raise Illegal(self.rule, f"group {group.letter} needs an unpinned SL or ASL to fire that")
        armed = [man for man in group.unpinned if man.weapon and not man.weapon.broken and man.serves is None]
        men = [man for man in armed if man.weapon and man.weapon.spec.kind == "bolt-action rifle"]
        if not men:
            raise Illegal(self.rule, "that needs an unpinned man with a working bolt-action rifle, who is no assistant")
        man = min(men, key=lambda each: (each.hurt + bool(each.prisoners), each.infiltrates is not None))
        check_piece(game, group, man, _grenade(game, side), target)
        return man

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        need(game, side, self.card, "fire")  # 25.3
        self._rifleman(game, side, group, enemy_group(game, side, self.target))

    def _shoot(self, game: Game, group: Group, target: Group, what: str, *cards: int) -> Asking[Fired | None]:
        """None if it is called off, which spends the cards but not the round."""
        side = game.sides[group.seat]
        man, weapon = self._rifleman(game, side, group, target), _grenade(game, side)
        deck.spend(game, side, self.card)
        game.tell(LaunchEvent(self.rule, group=group, man=man, target=target, what=what, cards=[self.card, *cards]))
        seen = sight(game, group, man, weapon, target)
        if not any(gun.hull and gun.hull.revealed for gun in target.guns):  # 34.5
            threat = hit(game, group, weapon, target, True, max(seen.to_hit.total - 1, 0)).strength.total
            value = yield from offer_concealment(game, target, "ordnance", "25.34", firer=group, strength=threat)
            seen.to_hit.add("Concealed", -value, "25.34")
        rung, least = seen.to_hit.total, hit(game, group, weapon, target, True, 0).strength.total
        choices = {"press": True, "call off": False} if rung > -6 else {"call off": False, "press": True}
        facts = {"group": group, "target": target, "strength": least, "numbers": numbers(rung)}
        if not (yield from choose("press", "6.5", side, choices, **facts)):
            game.tell(CalledOffEvent("6.5", group=group, target=target, strength=least))
            return None
        return draw_to_hit(game, group, man, weapon, target, seen)


@dataclass(frozen=True)
class FireGrenade(Launch, key="FireGrenade"):
    rule = GRENADES
    untimely = (GRENADES, "rifle grenades are fired only by a side that has them, in its own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not _ammunition(game, side).grenades:
            raise Illegal(GRENADES, "you have no rifle grenades left")
        super().allowed(game, side, group)
        if all(man.gun for man in game.exposed(enemy_group(game, side, self.target))):
            raise Illegal(GRENADES, "a grenade does nothing to a gun, which has its shield (34.4)")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        target, weapon = enemy_group(game, side, self.target), _grenade(game, side)
        shot = yield from self._shoot(game, group, target, "grenade")
        _ammunition(game, side).grenades -= bool(shot)
        if not shot or not shot.struck or not (caught := _blast(game, target)):
            return
        attack = hit(game, group, weapon, target, True, shot.number, shot.card.red)
        game.tell(HitEvent("25.4", group=group, target=target, strength=attack.strength, at_armour=False))
        for man in (yield from under_fire(game, attack)):
            if man in caught and not man.gun and man.infiltrates != group.id:  # 20.54
                yield from resolve(game, attack, man)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for card in unlike(game, held(game, side, "fire")) if group.led else ():
            yield from (cls(group.letter, card, target.spot) for target in game.enemies(side.seat))


def _blast(game: Game, target: Group) -> list[Man]:
    """One card gives the man at the centre and, in the column to the left or else column 3, the radius."""
    men, card = game.exposed(target), deck.draw(game)
    column, dud = min(len(men), 10), card.signed == -6
    position, radius = card.position(column), card.position(min(column - 1, 3)) if column > 1 else 0
    caught = [man for at, man in enumerate(men, 1) if abs(at - position) <= radius and not dud]
    game.tell(
        BlastEvent(GRENADES, target=target, drawn=card, dud=dud, position=position, radius=radius, men=names(caught))
    )
    return caught


@dataclass(frozen=True)
class FireGas(Launch, key="FireGas"):
    others: Annotated[tuple[int], key("others")]  # the Smoke card
    rule = GAS
    untimely = (GAS, "gas is fired only by a side that has it, in its own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not _ammunition(game, side).gas:
            raise Illegal(GAS, "you have no gas canisters left")
        holding(side, self.card, *self.others)
        if "night" not in game.conditions or "smoke" not in side.doctrine.faces[self.others[0]]:
            need(game, side, self.others[0], "smoke")  # at night it is a Cower card for all but this
        super().allowed(game, side, group)
        if enemy_group(game, side, self.target).ground.no_smoke or game.breeze:
            raise Illegal("13.2", "gas, like Smoke, cannot be laid in Marsh, or after a Breeze")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        target, smoke = enemy_group(game, side, self.target), self.others[0]
        shot = yield from self._shoot(game, group, target, "gas", smoke)
        _ammunition(game, side).gas -= bool(shot)
        bursts = shot and shot.jams and 1 not in shot.card.red_columns
        gassed = group if bursts else target if shot and shot.struck else None
        lingers = gassed is not None and not game.breeze  # 13.243
        (deck.lay if lingers else deck.spend)(game, side, smoke)
        if not gassed:
            return
        if lingers:
            gassed.smoke.append(Smoke(smoke))
            _ammunition(game, side).clouds.append(smoke)
        game.tell(GasEvent(GAS, group=gassed, own=gassed is group, lingers=lingers))
        for man in game.exposed(gassed):
            yield from check_morale(game, gassed, man, GAS)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        smoke = [card for card in sorted(side.hand) if "smoke" in side.doctrine.faces[card]]
        for card in unlike(game, held(game, side, "fire")) if smoke and group.led else ():
            yield from (cls(group.letter, card, target.spot, (smoke[0],)) for target in game.enemies(side.seat))


@dataclass(frozen=True)
class Launcher(Equipment):
    """The base of the two rules, which share one load of rounds."""

    name = "launcher"
    states = (Ammunition,)
    asks = {"load": "your squad carries {{ q.count }} rounds. How many are gas canisters? The rest are grenades."}
    answers = (r"load \d+ gas",)
    personal = ("load",)
    news = {
        LaunchEvent: LAUNCH,
        RoundsDrawnEvent: """@item {{ who(e.seat) }} drew {{ drawn(e.drawn) }} for the rounds that {{ e.men }} men
            carry to fire from rifles: {{ e.count }} [{{ rule }}].""",
        BlastEvent: """@detail {{ drawn(e.drawn) }}: {% if e.dud %}a dud{% else %}it burst at position {{ e.position }}
            with a radius of {{ e.radius }}, and reached {{ e.men|join(", ") }}{% endif %} [{{ rule }}]""",
        GasEvent: """@item {% if e.own %}The canister broke open, and gas{% else %}Gas{% endif %} settled on
            {{ g(e.group) }}{{ "" if e.lingers else ", until the Breeze took it" }} [{{ rule }}].""",
    }

    @at(Stage.BEFORE_FIRST_TURN)
    def load(self, game: Game) -> Procedure:
        side = self.side(game)
        if self is not next(each for each in game.specials.of(Launcher) if each.seat == self.seat):
            return
        men, card = sum(not man.machine for _, man in side.men()), deck.draw(game, side.seat)
        count = max(men + card.signed, 0)
        game.tell(RoundsDrawnEvent(GRENADES, seat=side.seat, drawn=card, men=men, count=count))
        gas = count if has(game, side.seat, Gas) else 0
        if gas and has(game, side.seat, RifleGrenades):
            choices = {f"load {each} gas": each for each in (min(USUAL_GAS, count), *range(count + 1))}
            gas = yield from choose("load", GAS, side, choices, count=count)
        _ammunition(game, side).grenades, _ammunition(game, side).gas = count - gas, gas

    def _left(self, game: Game, seat: int, count: int, what: str) -> str:
        who = "You have" if seat == self.seat else f"The {self.side(game).nation.title()} side has"
        return "" if game.setting_up else f"{who} {count} {what}{'s' * (count != 1)} left."


@dataclass(frozen=True)
class RifleGrenades(Launcher):
    name = "rifle grenades"
    holds = "either"
    orders = (FireGrenade,)
    about = """has rifle grenades, which a group with an SL or ASL and a bolt-action rifle fires with any Fire card, at
        Relative Range 3 or 4."""

    def remarks(self, game: Game, seat: int) -> list[str]:
        return [self._left(game, seat, _ammunition(game, self.side(game)).grenades, "rifle grenade")]


@dataclass(frozen=True)
class Gas(Launcher):
    name = "gas"
    holds = "either"
    orders = (FireGas,)
    about = """has gas, which a group with an SL or ASL and a bolt-action rifle fires with a Fire card and a Smoke card,
        at Relative Range 3 or 4. Each man whom it reaches checks morale."""

    def _clouds(self, game: Game, group: Group) -> int:
        return sum(smoke.card in _ammunition(game, self.side(game)).clouds for smoke in group.smoke)

    @at(Stage.CLEANUP)
    def forget_cleared(self, game: Game) -> None:
        state, lying = _ammunition(game, self.side(game)), {each.card for g in game.groups() for each in g.smoke}
        state.clouds = [card for card in state.clouds if card in lying]

    @modify(Attack)
    def give_no_cover_at_night(self, game: Game, attack: Attack) -> None:
        if "night" in game.conditions and attack.kind not in ("artillery", "ordnance"):
            attack.strength.add("gas at night", self._clouds(game, attack.target), GAS)

    @modify(ToHit)
    def hide_no_target_at_night(self, game: Game, to_hit: ToHit) -> None:
        if "night" in game.conditions:
            to_hit.tally.add("gas at night", self._clouds(game, to_hit.target), GAS)

    def remarks(self, game: Game, seat: int) -> list[str]:
        gassed = [
            f"The Smoke on {'your' if group.seat == seat else 'their'} {group.letter} is gas."
            for group in game.groups()
            if self._clouds(game, group)
        ]
        return [self._left(game, seat, _ammunition(game, self.side(game)).gas, "gas canister"), *gassed]
