"""Men going from one group to another, or starting a new one (17.8, 17.9)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, holding, need
from referee.rules.combat.casualties import lose_acquisition, turn_back, withdraw
from referee.rules.corrections import NO_CAPTURE_AFTER_TRANSFER
from referee.rules.men.values import check_line, crews, line_up, names
from referee.rules.model.hook_kinds import Value
from referee.rules.model.questions import Illegal, able, once_each
from referee.rules.model.state import LETTERS, Game, Group, Man, Side, Weapon
from referee.rules.model.terrain_types import Ground
from referee.rules.movement import group_transfer
from referee.rules.movement.events import FoundedEvent, ReceivedEvent, TransferEvent
from referee.rules.movement.moves import ford, unforded
from referee.rules.movement.ranges import adjacent, beside, infiltrators
from referee.rules.sequence.action import Action
from referee.rules.vehicles.damage import barred, check_gun_climbs
from referee.stored import key

MOST = 10  # men in a group
MOST_IN_PILLBOX = 3
MOST_UNDERGROUND = 5


@dataclass(frozen=True)
class Transfer(Action, key="Transfer"):
    men: Annotated[tuple[int, ...], key("men")]
    cards: Annotated[tuple[int, ...], key("cards")]  # a Movement card for each
    to: Annotated[str, key("to")]

    def movement_cards(self) -> tuple[int, ...]:
        return self.cards

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        check_a_card_each(game, side, self.men, self.cards)
        men = [free_to_go(side, group, number) for number in self.men]
        check_sender(group)
        if other := side.group(self.to):
            _check_receiver(game, group, other, men)
        else:
            group_transfer.check_vacant(game, side, group, self.to, "17.91")
            if len(men) < 2:
                raise Illegal("17.91", "a new group needs at least two men")
            _check_teams(game, group, [], men)
        if not group.led and not (other and other.led):
            raise Illegal("17.8", "one of the two groups must have an unpinned leader")

    def act(self, game: Game, side: Side, group: Group) -> None:
        going = []
        for number, card in zip(self.men, self.cards, strict=True):
            man = able(side, group, number)
            if not game.stopped and (not unforded(group) or ford(game, side, group, card, man)):  # 17.81
                deck.spend(game, side, card)
                going.append(man)
        new = side.group(self.to) is None
        if len(going) < 1 + new:
            return
        for man in going:
            group.men.remove(man)
            group.leaving.append(man)
            lose_acquisition(man)
            if man.hull:
                man.hull.revealed = True
            man.bound_for, man.left_on = self.to, game.turn
        if new:
            side.forming.append(Group(game.new_id(), side.seat, self.to, chit=group.chit))
        game.tell(TransferEvent("17.91" if new else "17.8", group=group, men=names(going), to=self.to, new=new))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        cards = tuple(held(game, side, "movement"))
        if not cards:
            return
        spare = tuple(man.number for man in reversed(group.men) if man.weapon and man.weapon.spec.light)
        for to in beside(game, group.letter):
            count = 1 if side.group(to) else 2
            if count <= len(cards):
                yield cls(group.letter, spare[:count], cards[:count], to)


def check_a_card_each(game: Game, side: Side, men: tuple[int, ...], cards: tuple[int, ...]) -> None:
    once_each(men, "17.8")
    if len(cards) != len(men):
        raise Illegal("17.8", "each man needs a Movement card")
    holding(side, *cards)
    for card in cards:
        need(game, side, card, "movement")


def free_to_go(side: Side, group: Group, number: int) -> Man:
    man = able(side, group, number, "17.8")
    if man.afv:
        raise Illegal("28.11", "a vehicle is a group by itself")
    if man.gun and not group.ground.bare and not group.moves:
        raise Illegal("34.3", f"to send a gun out of {group.ground.name} its group must have a Movement card down")
    if man.infiltrates is not None:
        raise Illegal("17.8", f"{man.name} is an infiltrator")
    if man.serves is not None or group.assistant(man.weapon):
        raise Illegal("11.13", f"{man.name} is part of a crew")
    if man.weapon and man.weapon.spec.heavy:
        raise Illegal(man.weapon.spec.heavy, f"{man.name} cannot carry the {man.weapon.spec.name} alone")
    return man


def check_sender(group: Group) -> None:
    if group.wire or group.ground.mined:
        raise Illegal("17.8", "nobody transfers out of Wire or a Minefield")
    if group.ground.two_moves and not group.moves:
        raise Illegal("17.81", f"to transfer out of {group.ground.name} the group must have a Movement card down")
    _check_steady(group)


def _check_steady(group: Group) -> None:
    if group.encirclers:
        raise Illegal("17.611", f"group {group.letter} is encircled")
    if group.heading:
        raise Illegal("17.7", f"group {group.letter} is changing its letter")
    if group.charge:
        raise Illegal("45.42", f"group {group.letter} is in a {group.charge.name} attack")


def most_men(game: Game, seat: int) -> int:
    return game.value(Value.MOST_MEN, MOST, seat)


def _check_receiver(game: Game, group: Group, other: Group, men: list[Man]) -> None:
    if not adjacent(group, other) or other.chit != group.chit or other.shifted:
        raise Illegal("17.8", "men go to a neighbouring group that began the turn at the same range chit")
    _check_steady(other)
    if other.afv:
        check_with_vehicle(game, group.seat, [*game.exposed(other), *men])
    if other.laid and (refusal := barred(game, Group(0, other.seat, other.letter, men), other.laid)):
        raise Illegal(*refusal)
    check_gun_climbs(game, group, men, other.ground)
    there = [*other.men, *other.leaving, *game.incoming(other)]  # those leaving may yet turn back
    if len(there) + len(men) > (most := most_men(game, group.seat)):
        raise Illegal("17.82", f"a group holds at most {most} men")
    check_room(other.ground, [*there, *men], [man for man in men if man.secondary])
    _check_teams(game, group, there, men)


def check_with_vehicle(game: Game, seat: int, cards: Sequence[Man]) -> None:
    """Whether these cards, of which one is a vehicle, may be one group."""
    most = game.value(Value.MEN_WITH_VEHICLE, 0, seat)
    if not most or sum(man.afv for man in cards) > 1:
        raise Illegal("28.11", "a vehicle is a group by itself")
    if len(cards) > most + 1 or not all(man.afv or may_escort(man) for man in cards):
        raise Illegal("Iron Horses 1.1", f"a vehicle's group holds at most {most} men, and no ordnance or gun")


def may_escort(man: Man) -> bool:
    return not (man.machine or (man.weapon and man.weapon.spec.ordnance))


def check_room(ground: Ground, men: Sequence[Man], laden: Sequence[Man]) -> None:
    if ground.fort:
        check_pillbox(men, laden)
    if ground.underground and (len(men) > MOST_UNDERGROUND or sum(automatic(man.weapon) for man in men) > 1):
        raise Illegal(ground.underground, f"a {ground.name} holds at most {MOST_UNDERGROUND} men and one machine gun")


def check_pillbox(men: Sequence[Man], laden: Sequence[Man]) -> None:
    if len(men) > MOST_IN_PILLBOX:
        raise Illegal("23.3", f"a Pillbox holds at most {MOST_IN_PILLBOX} men")
    if laden or any(
        man.machine or (man.weapon and man.weapon.spec.ordnance and man.weapon.spec.bracketed) for man in men
    ):
        raise Illegal("23.3", "no mortar, bazooka, panzerschreck, secondary weapon, gun or vehicle goes in a Pillbox")


def automatic(weapon: Weapon | None) -> bool:
    return weapon is not None and weapon.spec.automatic


def _check_teams(game: Game, group: Group, there: list[Man], men: list[Man]) -> None:
    if not game.value(Value.GUNS_APART, 1, group.seat):
        return
    if any(automatic(man.weapon) for man in men) and sum(automatic(m.weapon) for m in (*there, *men)) > 1:
        staying = [man for man in group.unpinned if man not in men and not (man.afv or automatic(man.weapon))]
        if any(man.infiltrates is None and man.serves is None for man in staying):
            raise Illegal("46.4", "a machine gun or BAR joins another only if no other man can go")


def arriving(game: Game, group: Group) -> list[Man]:
    return [man for man in game.incoming(group) if man.left_on < game.turn]


@dataclass(frozen=True)
class Receive(Action, key="Receive"):
    line: Annotated[tuple[int, ...], key("line")] = ()  # the whole group's new order; by default they join on the right
    by_men: ClassVar[bool] = False

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        men = arriving(game, group)
        if not men:
            raise Illegal("17.8", f"nobody set out for group {group.letter} on an earlier turn")
        if group.encirclers:
            raise Illegal("17.611", f"group {group.letter} is encircled")
        if self.line:
            check_line([*group.men, *men], self.line, crews(group))
            before = [man.number for man in group.men]
            if [number for number in self.line if number in before] != before:
                raise Illegal("17.8", "the newcomers may stand anywhere, but the others keep their order")

    def act(self, game: Game, side: Side, group: Group) -> None:
        men = _join(game, group)
        line_up(group, self.line)
        game.tell(ReceivedEvent("17.8", group=group, men=names(men), relieved=group.surrendered))
        group.surrendered = False  # 50.41

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if game.incoming(group):
            yield cls(group.letter)


def _join(game: Game, group: Group) -> list[Man]:
    men = arriving(game, group)
    for man in men:
        home = game.home(group, man)
        home.leaving.remove(man)
        home.held = group.held = True
        man.bound_for = ""
        group.men.append(man)
        vacate(game, home)
    return men


def vacate(game: Game, home: Group) -> None:
    """A group that its last man has left was not eliminated, so its infiltrators capture nothing (20.8)."""
    if not home.men and not home.leaving and game.corrected(NO_CAPTURE_AFTER_TRANSFER):
        for enemy, man in infiltrators(game, home):
            withdraw(game, enemy, man, "20.8")


def complete_new_group(game: Game, side: Side, group: Group) -> None:
    """A new group has its terrain (17.92)."""
    men = _join(game, group)
    side.forming.remove(group)
    add_group(side, group)
    game.tell(FoundedEvent("17.92", group=group, men=names(men)))


def add_group(side: Side, group: Group) -> None:
    side.groups.append(group)
    side.groups.sort(key=lambda each: LETTERS.index(each.letter))


def recall(game: Game, side: Side, letter: str, rule: str) -> None:
    for home in side.groups:
        if men := [man for man in home.leaving if man.bound_for == letter]:
            turn_back(game, home, men, rule)


def review(game: Game, side: Side) -> None:
    """Men turn back when the group that they were making for is gone, or no longer level with theirs."""
    for home in side.groups:
        if not home.leaving:
            continue
        for letter in sorted({man.bound_for for man in home.leaving}):
            other = next((each for each in (*side.groups, *side.forming) if each.letter == letter), None)
            if not other or other.chit != home.chit:
                turn_back(game, home, [man for man in home.leaving if man.bound_for == letter], "17.8")
    for group in [each for each in side.forming if not game.incoming(each)] if side.forming else ():
        side.forming.remove(group)
        deck.lift_terrain(game, group.offered)
