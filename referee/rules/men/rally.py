"""Rally and Hero cards (10.2, 10.4)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, need, unlike
from referee.rules.men.events import CrewRallyEvent, HeroEvent, RallyEvent
from referee.rules.men.values import names
from referee.rules.model.cards import RALLY_ALL
from referee.rules.model.hook_kinds import Value
from referee.rules.model.questions import Asking, Decline, Illegal, Order, Question, member, own_group, plain
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.movement.ranges import adjacent
from referee.rules.sequence.action import Action
from referee.stored import key

# Before an attack; just pinned; failed a morale check; wounded again; before a wounded man's draw; just drawn;
# before being overrun; before attacking a vehicle.
Moment = Literal["before", "pinned", "check", "wound", "endurance", "drawn", "overrun", "assault"]
ALL_POINTS = 99


def unpin(man: Man) -> None:
    man.pinned = man.berserk = False


def needing_rally(group: Group) -> list[Man]:
    return [man for man in group.men if man.rally_needed]


def add_rally_points(game: Game, side: Side, group: Group, man: Man, points: int, card: int) -> int:
    """Rally points for a vehicle or gun: three for each stun, then three for a pin. Returns what is left over."""
    hull = man.hull
    assert hull
    points += hull.credit
    steps = min(points // 3, hull.stunned + man.pinned)  # 28.45
    if steps:
        deck.void_credit(game, hull)  # 28.451
        man.pinned &= steps <= hull.stunned
        hull.stunned = max(hull.stunned - steps, 0)
    elif card in side.hand:
        deck.lay(game, side, card)
        hull.credit, hull.credit_cards = points, [*hull.credit_cards, card]  # 28.42
    game.tell(
        CrewRallyEvent(
            "34.6" if man.gun else "28.42", group=group, man=man, points=min(points, 9), needs=man.rally_needed
        )
    )
    return 0 if man.rally_needed else points - 3 * steps


@dataclass(frozen=True)
class Rally(Action, key="Rally"):
    card: Annotated[int, key("card")]
    men: Annotated[tuple[int, ...], key("men")] = ()  # none need be named if the card rallies them all
    also: Annotated[str, key("also")] = ""  # the second group of a Rally All
    while_stunned: ClassVar[bool] = True
    takes = "rally"

    def partner(self) -> str:
        return self.also

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        value = need(game, side, self.card, "rally").value
        for each in self.actors(side):
            if not needing_rally(each):
                raise Illegal("10.2", f"nobody in group {each.letter} is pinned")
        if self.also:
            self._both(group, own_group(side, self.also), value)
        for number in self.men:
            if not (man := member(side, group, number)).rally_needed:
                raise Illegal("10.2", f"{man.name} is not pinned")
        # It must be used as fully as it can be; a gun takes whatever the men leave.
        men, chosen = [man for man in group.infantry if man.pinned], self._chosen(group)
        guns = sum(man.rally_needed for man in needing_rally(group) if man.machine)
        if value and not min(len(men), value - guns) <= len(chosen) <= value:
            raise Illegal("10.21", f"this card rallies exactly {min(value, len(men))} of {', '.join(names(men))}")
        if not value and len(chosen) < len(men):
            raise Illegal("10.21", "Rally All rallies them all")

    def _chosen(self, group: Group) -> list[Man]:
        named = group.letter == self.group and self.men
        return [man for man in group.infantry if man.pinned and (not named or man.number in self.men)]

    def _both(self, group: Group, other: Group, value: int) -> None:
        if value != RALLY_ALL or other is group:
            raise Illegal("10.22", "only Rally All can rally a second group")
        if any(each.afv and each.afv.machine and not each.afv.machine.open_topped for each in (group, other)):
            raise Illegal("10.23", "only an open-topped vehicle can rally with another group")
        together = adjacent(group, other) and group.chit == other.chit
        if not ((group.led or other.led) if together else (group.led and other.led)):
            why = "one of them" if together else "each, unless they are adjacent at the same range chit"
            raise Illegal("10.23", f"to rally two groups there must be an unpinned leader in {why}")

    def act(self, game: Game, side: Side, group: Group) -> None:
        value = side.doctrine.faces[self.card]["rally"].value
        for each in self.actors(side):
            men = self._chosen(each)
            for man in men:
                unpin(man)
            game.tell(RallyEvent("10.2" if value else "10.23", group=each, card=self.card, value=value, men=names(men)))
            spare = value - len(men) if value else ALL_POINTS
            for machine in sorted(needing_rally(each), key=lambda man: man.number not in self.men):
                if machine.hull and spare > 0:
                    spare = add_rally_points(game, side, each, machine, spare, self.card)
        if self.card in side.hand:
            deck.spend(game, side, self.card)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if not needing_rally(group):
            return
        pinned = [man for man in group.infantry if man.pinned]
        best = sorted(pinned, key=lambda man: (not man.leads, -_worth(man)))
        for card in unlike(game, held(game, side, "rally")):
            value = side.doctrine.faces[card]["rally"].value
            short = 0 < value < len(pinned)
            yield cls(group.letter, card, tuple(man.number for man in best[:value]) if short else ())
            if pinned and (guns := tuple(gun.number for gun in group.guns if gun.pinned)):
                rest = max(value - sum(gun.rally_needed for gun in group.guns), 0)
                yield cls(group.letter, card, guns + tuple(man.number for man in best[:rest]))
            if value == RALLY_ALL:
                later = [other for other in side.groups if other.letter > group.letter]
                yield from (cls(group.letter, card, also=other.letter) for other in later)


def _worth(man: Man) -> int:
    return man.morale + (2 * man.weapon.spec.firepower[2] if man.weapon else 0)


@dataclass(frozen=True)
class Hero(Order, key="Hero"):
    """Rallies a man, or lets a wounded one forget his wound. With a Fire order it may double firepower instead."""

    card: Annotated[int, key("card")]
    man: Annotated[int, key("man")]
    untimely = ("10.4", "the referee offers a Hero at each moment when it could matter, and this is not one")

    def check(self, game: Game, asked: Question) -> None:
        side = asked.side
        need(game, side, self.card, "hero")
        found = [(group, man) for group, man in side.men() if man.number == self.man]
        if not found:
            raise Illegal("10.42", f"man {self.man} is not on the table")
        group, man = found[0]
        if group.surrendered and not side.doctrine.heroes_end_surrender:
            raise Illegal("50.41", f"group {group.letter} has surrendered")
        if asked.kind != "hero":
            useful = man.rally_needed or _can_unbutton(man) or (man.hurt and not group.acted)
            if not useful and not _awaited(game, group):
                raise Illegal("10.45", f"a Hero would do nothing for {man.name}, unless it comes with a Fire order")
        elif man not in asked.men:
            raise Illegal("10.4", f"a Hero can now help only {', '.join(names(asked.men))}")
        elif asked.facts["moment"] == "drawn" and self.card not in side.hand[-asked.facts["drawn"] :]:
            raise Illegal("10.4", "only a Hero that was just drawn may be played now")

    def play(self, game: Game, side: Side, at_once: bool = False) -> None:
        group, man = next((group, man) for group, man in side.men() if man.number == self.man)
        make_hero(game, side, group, man, self.card, at_once)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        for card in held(game, asked.side, "hero"):
            men = asked.men or [man for _, man in asked.side.men() if man.pinned or man.wounded or man.closed_up]
            if not asked.men:
                waiting = [group for group in asked.side.groups if not group.pinned and _awaited(game, group)]
                men = [*men, *(man for group in waiting for man in group.men[:1] if man not in men)]
            yield from (cls(card, man.number) for man in men)


def _awaited(game: Game, group: Group) -> bool:
    return bool(game.value(Value.HERO_WANTED, 0, group.seat, group))


def _can_unbutton(man: Man) -> bool:
    return man.hull is not None and man.hull.buttoned and not man.hull.stunned and not man.hull.crew_lost  # 28.421


def _inspire_crew(game: Game, side: Side, group: Group, man: Man, card: int, at_once: bool) -> None:
    assert man.hull
    if _can_unbutton(man) or (at_once and man.pinned):
        man.hull.buttoned = man.pinned = False
        game.tell(HeroEvent("28.421", group=group, man=man, card=card, rallied=True, wounded=False))
    else:
        game.tell(HeroEvent("10.41", group=group, man=man, card=card, rallied=False, wounded=False))
        add_rally_points(game, side, group, man, 1, card)
    if card in side.hand:
        deck.spend(game, side, card)


def make_hero(game: Game, side: Side, group: Group, man: Man, card: int, at_once: bool = False) -> None:
    if man.hull:
        _inspire_crew(game, side, group, man, card, at_once)
        return
    deck.spend(game, side, card)
    rule = "10.4" if man.pinned else "33.9" if man.hurt else "10.45"
    game.tell(HeroEvent(rule, group=group, man=man, card=card, rallied=man.pinned, wounded=man.hurt))
    unpin(man)
    man.heroes.append(card)  # 10.43


def offer_hero(game: Game, side: Side, men: Sequence[Man], moment: Moment, **facts: object) -> Asking[bool]:
    """A Hero may be played at any time (10.4); it is asked for at the moments when waiting would cost something."""
    if not men:
        return False
    told = plain({"moment": moment, "men": names(men), **facts})
    order = yield Question("hero", "10.4", side, (Decline, Hero), told, men)
    if isinstance(order, Hero):
        order.play(game, side, moment == "pinned")
    return isinstance(order, Hero)


def offer_hero_before(game: Game, group: Group, against: str, **facts: object) -> Asking[None]:
    """A pinned man can be saved from an attack only before it is resolved (10.42)."""
    side = game.sides[group.seat]
    while not group.surrendered:
        men = [man for man in group.men if man.rally_needed or (man.hurt and against == "close combat")]  # 33.9
        if not (yield from offer_hero(game, side, men, "before", group=group, against=against, **facts)):
            return
