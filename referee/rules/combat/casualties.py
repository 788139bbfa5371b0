"""What an attack does to one man: pins, panics, wounds, death and capture (6.5, 32, 33)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

from referee.rules.cardplay import deck
from referee.rules.combat.events import (
    Effect,
    FreedEvent,
    GivesUpEvent,
    LostEvent,
    PanicEvent,
    ShotEvent,
    WithdrawsEvent,
    WoundedEvent,
)
from referee.rules.men.events import DroppedEvent, GuardEvent
from referee.rules.men.rally import Moment, offer_hero
from referee.rules.men.values import KIA, close_ranks, defence_modifiers, kia, names
from referee.rules.model.cards import ROUT_COLUMN, WOUND_COLUMN, Card
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import Casualty, Harm, Impact
from referee.rules.model.hooks import Special
from referee.rules.model.outcomes import Fate, Loss
from referee.rules.model.questions import Asking, Illegal, Order, Procedure, Question, choose
from referee.rules.model.state import Game, Group, Man, Side, Weapon
from referee.rules.model.tally import Tally
from referee.rules.movement.events import TurnedBackEvent
from referee.rules.movement.ranges import closest
from referee.stored import key


def replaced(game: Game, harm: Harm) -> Asking[bool]:
    """Whether a rule object has done something else in its place."""
    for replace_harm in game.specials.overriding(Special.replace_harm):
        said = replace_harm(game, harm)
        if said if isinstance(said, bool) else (yield from said):
            return True
    return False


class Hurt(NamedTuple):
    changes: Tally  # to the figure that he defends with
    limit: int
    kia: int
    effect: Effect
    rule: str


def effect_on_man(group: Group, man: Man, result: int, boxed: bool) -> Hurt:
    """What a result would do to one man or gun."""
    changes = defence_modifiers(group, man)
    shield = man.machine.shield if boxed and man.machine else 0
    changes.add("boxed", 0 if man.pinned else -shield, "34.4")
    limit = (man.panic if man.pinned else man.morale) + changes.total  # 10.13
    deadly = kia(man) - shield
    effect: Effect
    if result >= deadly:
        effect, rule = "kill", "6.51"
    elif result < limit:
        effect, rule = "none", "6.54"
    elif man.pinned:
        effect, rule = "panic", "6.53"
    else:
        effect, rule = "pin", "6.52"
    return Hurt(changes, limit, deadly, effect, rule)


def shoot(
    game: Game, group: Group, man: Man, strength: Tally, card: Card, by: int | None, boxed: bool = False
) -> Procedure:
    """Resolve an attack on one man or gun. The last term of its strength is the number drawn."""
    if instead := game.modify(Impact(group, man, strength, card, by)).instead:
        yield from instead
        return
    result = strength.total
    changes, limit, deadly, effect, rule = effect_on_man(group, man, result, boxed)
    game.tell(ShotEvent(
        rule, group=group, man=man, strength=strength, drawn=card, result=result, pinned=man.pinned, limit=limit,
        changes=changes, kia=deadly, effect=effect,
    ))  # fmt: skip
    if effect == "kill":
        yield from apply_kill_result(game, group, man, card, result == deadly, by)
    elif effect != "none":
        yield from apply_pin_result(game, group, man, card, by, result <= KIA)


def apply_kill_result(game: Game, group: Group, man: Man, card: Card, barely: bool, by: int | None) -> Procedure:
    """A KIA result, which may be a wound if it was only just one (33.1)."""
    if (yield from replaced(game, Harm("kill", group, man, card, by, barely=barely))):
        return
    if barely and only_wounds(man, card):
        yield from wound(game, group, man, by, "33.1")
    else:
        yield from lose(game, group, man, "killed", by, "6.51")


def apply_pin_result(game: Game, group: Group, man: Man, card: Card, by: int | None, light: bool = True) -> Procedure:
    """A pin result."""
    if (yield from replaced(game, Harm("panic" if man.pinned else "pin", group, man, card, by))):
        return
    if man.pinned:
        yield from resolve_panic(game, group, man, card, by)
    elif not group.charge:
        yield from pin(game, group, man)
    elif light and only_wounds(man, card):
        yield from wound(game, group, man, by, "45.45")
    else:
        yield from lose(game, group, man, "killed", by, "45.45")


def pin(game: Game, group: Group, man: Man, by_check: bool = False) -> Asking[bool]:
    """Pin a man; False if a Hero at once undid it, which keeps what the pin would have cost him (10.4)."""
    man.pinned = True
    side = game.sides[group.seat]
    at_stake = "transfer" if man.bound_for else "infiltration" if man.infiltrates is not None else ""
    moment: Moment = "check" if by_check else "pinned"
    if not man.gun and (yield from offer_hero(game, side, [man], moment, group=group, at_stake=at_stake)):
        return False
    withdraw(game, group, man, "20.53")
    lose_acquisition(man)
    if man.bound_for:
        fail_transfer(game, group, man)
    return True


def fail_transfer(game: Game, group: Group, man: Man) -> None:
    """A pinned man goes back, and with him all who were to start a new group."""
    home = game.home(group, man)
    if game.sides[group.seat].group(man.bound_for):
        turn_back(game, home, [man], "17.84")
    else:
        turn_back(game, home, [each for each in home.leaving if each.bound_for == man.bound_for], "17.92")


def resolve_panic(game: Game, group: Group, man: Man, card: Card, by: int | None, willed: bool = False) -> Procedure:
    """A pinned man panics: the card's 0r number says whether he lives (6.53)."""
    number = card.position(ROUT_COLUMN)
    fatal = number <= man.rout  # 45.32
    game.tell(PanicEvent("6.53" if fatal else "6.531", group=group, man=man, number=number, rout=man.rout, fatal=fatal))
    if man.machine:  # 32.3, 34.7
        yield from lose(game, group, man, "killed" if fatal else "routed", by, "6.53")
    elif man.berserk:
        yield from lose(game, group, man, "killed", by, "20.9")
    elif fatal:
        if not (yield from replaced(game, Harm("fatal panic", group, man, card, by))):
            yield from lose(game, group, man, "killed", by, "6.53")
    elif not willed and only_wounds(man, card):
        yield from wound(game, group, man, by, "33.1")
    else:
        yield from rout(game, group, man, by, "6.531")


def rout(game: Game, group: Group, man: Man, by: int | None, rule: str) -> Procedure:
    if captor := (yield from _captor(game, group, man)):
        yield from capture(game, group, man, captor, "32.12")
    else:
        yield from lose(game, group, man, "routed", by, rule)


def only_wounds(man: Man, card: Card) -> bool:
    if man.machine:
        return False  # 33.11
    return card.position(WOUND_COLUMN) == man.morale  # 33.1


def wound(game: Game, group: Group, man: Man, by: int | None, rule: str) -> Procedure:
    side = game.sides[group.seat]
    game.tell(WoundedEvent(rule, group=group, man=man, number=man.morale, again=man.wounded))
    if man.wounded:
        if man.hurt and not (yield from offer_hero(game, side, [man], "wound", group=group)):
            yield from lose(game, group, man, "killed", by, "33.7")
        return
    man.wounded, man.wounded_by = True, by
    if man.weapon and man.secondary:
        both = {f"drop {weapon.spec.word}": weapon for weapon in (man.secondary, man.weapon)}
        dropped = yield from choose("portage", "33.6", side, both, group=group, man=man)
        drop(game, game.home(group, man), man, dropped, "33.6")


def _captor(game: Game, group: Group, man: Man) -> Asking[Group | None]:
    near = [other for other in closest(game, group) if any(not each.pinned for each in other.infantry)]  # 32.12
    for side in game.rivals(group.seat) if game.value(Value.TAKEN_ROUTING, 1, group.seat) else ():
        choices: dict[str, Group | None] = {f"take prisoner {g.letter}": g for g in near if g.seat == side.seat}
        if captor := (
            yield from choose("prisoner", "32.12", side, choices | {"let him go": None}, group=group, man=man)
        ):
            return captor
    return None


def capture(game: Game, group: Group, man: Man, captor: Group, rule: str) -> Procedure:
    yield from lose(game, group, man, "captured", captor.seat, rule)
    yield from _post_guard(game, captor, [(group.seat, man.number)])


def _post_guard(game: Game, group: Group, prisoners: list[tuple[int, int]]) -> Procedure:
    everyone = group.infantry or [man for man in group.leaving if not man.machine]
    if not everyone:
        _free(game, prisoners)
        return
    men = [man for man in everyone if man.serves is None] or everyone  # 32.2
    men = sorted(
        men,
        key=lambda man: (
            not man.prisoners,
            not man.was_guard,
            man.weapon.spec.firepower[5] if man.weapon else 0,
            man.morale,
        ),
    )
    choices = {f"guard {man.name}": man for man in men}
    guard = yield from choose("guard", "32.2", game.sides[group.seat], choices, group=group)
    guard.serves = None
    guard.prisoners += prisoners
    game.tell(GuardEvent("32.2", group=group, man=guard, count=len(guard.prisoners)))


def _free(game: Game, prisoners: list[tuple[int, int]]) -> None:
    for seat, number in prisoners:
        loss = next(loss for loss in game.sides[seat].losses if loss.number == number)
        loss.fate = "freed"
        game.tell(FreedEvent("32.22", seat=seat, man=loss.name))


def lose(game: Game, group: Group, man: Man, fate: Fate, by: int | None, rule: str) -> Procedure:
    """Take a man off the table."""
    side, home = game.sides[group.seat], game.home(group, man)
    casualty = game.modify(Casualty(home, fate, rule))
    fate, rule = casualty.fate, casualty.rule
    (home.leaving if man.bound_for else home.men).remove(man)
    side.losses.append(Loss(man.number, man.name, fate, by, man.hull.worth if man.hull else 0))
    if man.hull:
        deck.void_credit(game, man.hull)
    game.tell(LostEvent(rule, group=group, man=man, fate=fate))
    if man.number in side.command:
        side.leader_lost |= side.command[0] == man.number  # 15.2
        side.command.remove(man.number)  # 15.3
    for weapon in man.secondary, man.weapon:
        if weapon and not weapon.spec.mounted and (fate == "killed" or weapon.spec.bracketed):  # 18.1
            drop(game, home, man, weapon, "18.1")
    if man.prisoners:
        yield from _post_guard(game, home, man.prisoners)


def drop(game: Game, group: Group, man: Man, weapon: Weapon, rule: str) -> None:
    """A weapon falls where this group stands."""
    disarm(man, weapon)
    sunk = group.ground.sinks
    game.tell(DroppedEvent(sunk or rule, group=group, man=man, weapon=weapon, lost=bool(sunk)))
    if sunk:
        release_assistant(group, weapon)
    else:
        group.loose.append(weapon)


def lose_acquisition(man: Man) -> None:
    for weapon in man.weapons():
        weapon.acquired = None  # 27.2


def disarm(man: Man, weapon: Weapon) -> None:
    weapon.acquired = None
    if weapon is man.turret:
        man.turret = None
    elif weapon is man.secondary:
        man.secondary = None
    elif weapon is man.weapon:
        man.weapon = None
        if man.secondary and not man.secondary.spec.secondary:
            man.weapon, man.secondary = man.secondary, None  # 20.74


def release_assistant(group: Group, weapon: Weapon) -> None:
    """A weapon has left this group for good, and its crew is a crew no more (11.13)."""
    if assistant := group.assistant(weapon):
        assistant.serves = None


def withdraw(game: Game, group: Group, man: Man, rule: str) -> None:
    """He is an infiltrator no longer."""
    if man.infiltrates is not None:
        man.infiltrates = None
        game.tell(WithdrawsEvent(rule, group=group, man=man))


def turn_back(game: Game, home: Group, men: list[Man], rule: str) -> None:
    """A transfer fails."""
    for man in men:
        home.leaving.remove(man)
        home.men.append(man)
        man.bound_for = ""
    close_ranks(home)
    game.tell(TurnedBackEvent(rule, group=home, men=names(men)))


@dataclass(frozen=True)
class Panic(Order, key="Panic"):
    """Give up a pinned man (10.3). It is no action."""

    man: Annotated[int, key("man")]

    def check(self, game: Game, asked: Question) -> None:
        group, man = self._find(asked.side)
        if not man.pinned:
            raise Illegal("10.3", f"{man.name} is not pinned")
        if man.machine:
            raise Illegal("10.3", "only a man can be given up")
        if man.leads == "commissar":
            raise Illegal("15.54", "a commissar never leaves of his own will")
        if group.surrendered:
            raise Illegal("50.41", f"group {group.letter} has surrendered")

    def _find(self, side: Side) -> tuple[Group, Man]:
        for group, man in side.men():
            if man.number == self.man:
                return group, man
        raise Illegal("10.3", f"man {self.man} is not on the table")

    def play(self, game: Game, side: Side) -> Procedure:
        group, man = self._find(side)
        if (yield from replaced(game, Harm("given up", group, man, None, None))):
            return
        card = deck.draw(game)
        game.tell(GivesUpEvent("10.3", group=group, man=man, drawn=card))
        yield from resolve_panic(game, group, man, card, None, willed=True)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        return (cls(man.number) for group in asked.side.groups for man in group.men if man.pinned)
