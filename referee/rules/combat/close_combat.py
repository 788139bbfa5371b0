"""Close combat (20.52, 20.6, 20.7, 32.11).

Attackers are paired with defenders by position draws, and each defender drawn makes one fight. Before a fight
the attacker picks his lead man, each side may play a Concealed card, and each says whether it wants a prisoner.
It then goes in rounds, lead man against lead man, until one side has nobody left.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, holding, need
from referee.rules.combat.attack import offer_concealment
from referee.rules.combat.casualties import capture, disarm, drop, lose, lose_acquisition, replaced, withdraw
from referee.rules.combat.events import BlowEvent, CombatDeclaredEvent, HelplessEvent, PairedEvent, SeizedEvent
from referee.rules.combat.infiltration import own_infiltrators, pass_morale_check
from referee.rules.corrections import BREAKS_BETWEEN_ROUNDS, CONCEALED_AGAINST_ANY_MAN, DEFENDING_INFILTRATOR
from referee.rules.men.events import DestroyedEvent
from referee.rules.men.rally import offer_hero_before
from referee.rules.men.values import combat_value, names
from referee.rules.men.weapons import arm
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import Harm, Melee
from referee.rules.model.questions import Asking, Illegal, Procedure, choose, member, once_each
from referee.rules.model.state import Charge, Game, Group, Man, Side, Weapon
from referee.rules.model.tally import Tally
from referee.rules.movement.ranges import CLOSEST, relative_range
from referee.rules.sequence.action import Action
from referee.rules.sequence.victory import broken, check_game_end
from referee.rules.vehicles.close_assault import assault
from referee.rules.vehicles.damage import CREW, kill_crewman
from referee.stored import key


@dataclass(frozen=True)
class CloseCombat(Action, key="CloseCombat"):
    # each with the Movement card, if any, that spares him the check
    men: Annotated[tuple[tuple[int, int | None], ...], key("men")]

    def movement_cards(self) -> tuple[int, ...]:
        return tuple(card for _, card in self.men if card is not None)

    def only_movement(self) -> bool:
        return len(self.movement_cards()) == len(self.men)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        once_each([number for number, _ in self.men], "20.52")
        holding(side, *self.movement_cards())
        for card in self.movement_cards():
            need(game, side, card, "movement")
        for number, _ in self.men:
            man = member(side, group, number)
            target = game.find(man.infiltrates)
            if not target:
                raise Illegal("20.1", f"{man.name} must infiltrate, on an earlier turn, before he can fight")
            if relative_range(group, target) != CLOSEST:
                raise Illegal("20.55", "close combat needs Relative Range 5")
            if target.ground.fort:
                raise Illegal("23.5", "there is no close combat against a Pillbox")
            if target.ground.mined or group.ground.mined:
                raise Illegal("24.7", "there is no close combat in a Minefield")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        men = [member(side, group, number) for number, _ in self.men]
        game.tell(CombatDeclaredEvent("20.52", group=group, men=names(men)))
        going: dict[Group, list[Man]] = {}
        for man, (_, card) in zip(men, self.men, strict=True):
            if (yield from pass_morale_check(game, side, group, man, card, "20.52")) and (
                target := game.find(man.infiltrates)
            ):
                going.setdefault(target, []).append(man)
            check_game_end(game)  # 16.3
        for target, attackers in going.items():
            yield from melee(game, group, attackers, target)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if men := [man.number for man in sorted(own_infiltrators(group), key=lambda man: man.morale)]:
            yield cls(group.letter, tuple((man, None) for man in men))
            if cards := held(game, side, "movement"):
                yield cls(group.letter, tuple(zip(men, [*cards, *[None] * len(men)], strict=False)))


@dataclass(slots=True)
class Party:
    """One side of one fight. The first man is the one who draws."""

    group: Group
    men: list[Man]
    attacks: bool = False
    baffled: tuple[Man, int] | None = None  # the man against whom a Concealed card was played
    takes_alive: bool = False


def melee(game: Game, group: Group, attackers: list[Man], target: Group) -> Procedure:
    if instead := game.modify(Melee(group, attackers, target)).instead:
        yield from instead
        return
    if target.afv:  # 45.46
        for man in attackers:
            if target.afv:  # 28.83
                yield from assault(game, group, man, target)
        return
    yield from offer_hero_before(game, target, "close combat")
    drawn: dict[Man, list[Man]] = {}
    for man in attackers:
        defender = deck.pick(game, target, game.exposed(target), "close combat")  # 20.52
        drawn.setdefault(defender, []).append(man)
        game.tell(PairedEvent("20.52", group=group, man=man, target=target, defender=defender))
    for defender, men in drawn.items():
        if game.sides[target.seat].out:
            return
        mate = target.assistant(defender.weapon) or (target.gunner(defender) if defender.serves is not None else None)
        crew = [mate] if mate and mate not in drawn else []  # 20.71
        if defender.hull:
            crew = [defender] * (CREW - 1 - defender.hull.crew_lost)  # 34.7
        for each in (*men, defender, *crew):
            lose_acquisition(each)
        yield from _fight(game, Party(group, men, attacks=True), Party(target, [defender, *crew]))
        if not game.stopped:
            check_game_end(game)
    # An assistant is a crewman to the end of the fighting, even if his weapon has been taken (18.22).
    present = {weapon.id for weapon in (*target.loose, *(man.weapon for man in target.men)) if weapon}
    for man in target.men:
        man.serves = man.serves if man.serves in present else None


def _fight(game: Game, attack: Party, defence: Party) -> Procedure:
    yield from _lead(game, attack)
    fight = Harm("fight", defence.group, defence.men[0], None, attack.group.seat, (attack.group, attack.men[0]))
    if (yield from replaced(game, fight)):
        return
    for party, other in (defence, attack), (attack, defence):
        if not any(man.hull and man.hull.revealed for man in party.men):  # 34.5
            facts = {
                "man": party.men[0],
                "foe": other.men[0],
                "own": _value(party).total,
                "theirs": _value(other).total,
            }
            value = yield from offer_concealment(game, party.group, "close combat", "20.621", **facts)
            men = other.men if value and game.corrected(CONCEALED_AGAINST_ANY_MAN) else other.men[:1]
            foes = {f"pick {man.name}": man for man in men}
            foe = yield from choose("concealed from", "20.621", game.sides[party.group.seat], foes, group=party.group)
            other.baffled = (foe, value)
    for party, other in (attack, defence), (defence, attack):
        facts = {
            "man": party.men[0],
            "foe": other.men[0],
            "own": _value(party).total,
            "theirs": _value(other).total,
        }
        side, choices = game.sides[party.group.seat], {"kill": False, "capture": True}
        if defence.men[0].gun or not game.value(Value.TAKEN_ALIVE, 1, other.group.seat):
            del choices["capture"]  # 32.3
        party.takes_alive = yield from choose("capture", "32.11", side, choices, group=party.group, **facts)
    while attack.men and defence.men:
        lead = attack.men[0]
        yield from _round(game, attack, defence)
        if attack.men and defence.men and _squad_breaks(game, attack, defence):
            return
        if attack.men and defence.men and attack.men[0] is not lead:
            yield from _lead(game, attack)


def _squad_breaks(game: Game, *parties: Party) -> bool:
    """Between two rounds: a side that has lost too many men is out at once (16.5)."""
    sides = [game.sides[party.group.seat] for party in parties]
    if game.corrected(BREAKS_BETWEEN_ROUNDS) and any(map(broken, sides)):
        check_game_end(game)
    return any(side.out for side in sides)


def _lead(game: Game, party: Party) -> Procedure:
    best = sorted(party.men, key=lambda man: -combat_value(party.group, man).total)
    choices = {f"lead {man.name}": man for man in best}
    lead = yield from choose("lead", "20.72", game.sides[party.group.seat], choices, group=party.group)
    party.men.sort(key=lambda man: man is not lead)


def _value(party: Party, charge: Charge | None = None) -> Tally:
    man, group = party.men[0], party.group
    tally = combat_value(group, man)
    helpers = [other for other in party.men[1:] if party.attacks or not other.pinned]  # berserk men too, 20.72
    tally.add("helpers", 3 * sum(not other.hurt for other in helpers), "20.622")
    if party.baffled and party.baffled[0] is man:
        tally.add("Concealed", -party.baffled[1], "20.621")
    tally.add("taking him alive", -2 * party.takes_alive, "32.11")
    if charge:
        wire = len(group.wire) if charge.steady else bool(group.wire)
        tally.add("bad footing", -bool(group.ground.wet) - wire, "45.423")
    return tally


def _round(game: Game, attack: Party, defence: Party) -> Procedure:
    attacker, defender = attack.men[0], defence.men[0]
    if len(defence.men) == 1 and defender.hurt and defender.pinned and not defender.weapon:
        game.tell(HelplessEvent("33.5", group=defence.group, man=defender))
        margin = 3
    else:
        margin = _draw(game, attack, defence)
    if margin == 0:
        for party in attack, defence:
            for weapon in _strip(party):
                drop(game, defence.group, party.men[0], weapon, "20.742")
        for party, other in (attack, defence), (defence, attack):
            yield from _kill(game, party.group, party.men.pop(0), other.group.seat)
        return
    won, lost = (attack, defence) if margin > 0 else (defence, attack)
    yield from _defeat(game, won, lost, defence.group)
    if won is attack and not defence.men:
        yield from _hold_place(game, attack, attacker, defence.group, margin)
    elif not attack.men and (infiltrated := game.find(defender.infiltrates)) and game.corrected(DEFENDING_INFILTRATOR):
        yield from _hold_place(game, defence, defender, infiltrated, -margin)


def _draw(game: Game, attack: Party, defence: Party) -> int:
    charge = attack.group.charge or defence.group.charge
    totals = []
    for party in attack, defence:
        value, card = _value(party, charge), deck.draw(game, party.group.seat)
        totals.append(value.total + game.value(Value.CLOSE_COMBAT_NUMBER, card.signed, party.group.seat))  # 20.7
        game.tell(BlowEvent("20.7", group=party.group, man=party.men[0], value=value, drawn=card, total=totals[-1]))
    return totals[0] - totals[1]


def _kill(game: Game, group: Group, man: Man, by: int) -> Procedure:
    return kill_crewman(game, group, man, by) if man.gun else lose(game, group, man, "killed", by, "20.7")


def _strip(party: Party) -> list[Weapon]:
    man = party.men[0]
    weapons = [weapon for weapon in (man.secondary, man.weapon) if weapon and not weapon.spec.mounted]
    for weapon in weapons:
        disarm(man, weapon)
    return weapons[::-1]


def _defeat(game: Game, won: Party, lost: Party, place: Group) -> Procedure:
    weapons, victor, loser = _strip(lost), won.men[0], lost.men.pop(0)
    if won.takes_alive:
        yield from capture(game, lost.group, loser, won.group, "32.11")
    else:
        yield from _kill(game, lost.group, loser, won.group.seat)
    weapon, keeps = yield from _spoils(game, won.group, victor, weapons)
    for each in weapons:
        if each is not weapon:
            drop(game, place, loser, each, "18.1")
    if weapon:
        game.tell((SeizedEvent if keeps else DestroyedEvent)("20.74", group=won.group, man=victor, weapon=weapon))
    if weapon and keeps:
        arm(game, won.group, victor, weapon, sling=True)


def _spoils(game: Game, group: Group, victor: Man, weapons: list[Weapon]) -> Asking[tuple[Weapon | None, bool]]:
    """The victor may take or destroy one of the loser's weapons (20.74)."""
    choices: dict[str, tuple[Weapon | None, bool]] = {}
    gunner = (
        (victor.berserk and not victor.weapon)
        or victor.gun
        or (victor.weapon is not None and victor.weapon.spec.bracketed is not None)
    )  # 20.91
    for weapon in sorted(weapons, key=lambda each: each.spec.light):
        name, carriable = weapon.spec.word, not (weapon.spec.ordnance and weapon.spec.cumbersome)
        if weapon.spec.secondary and victor.weapon and (victor.wounded or not victor.weapon.spec.light):
            carriable = False  # 21.1
        choices[f"destroy {name}"] = weapon, False
        if carriable and not gunner:
            choices[f"take {name}"] = weapon, True
    choices["leave it"] = None, False
    if not victor.weapon:
        choices = dict(sorted(choices.items(), key=lambda choice: not choice[1][1]))
    return (yield from choose("spoils", "20.74", game.sides[group.seat], choices, group=group, man=victor))


def _hold_place(game: Game, won: Party, man: Man, target: Group, margin: int) -> Procedure:
    """Whether the man who won a fight still infiltrates the target (20.73)."""
    if man.infiltrates is None or not game.exposed(target):
        return  # still there when the group falls, so that its terrain can be taken (20.8)
    side, choices = game.sides[won.group.seat], {"stay": True, "come back": False}
    if won.takes_alive:
        withdraw(game, won.group, man, "32.11")
    elif margin < 3 or not (yield from choose("stay", "20.73", side, choices, group=won.group, man=man)):
        withdraw(game, won.group, man, "20.73")
