"""Raiders who must find a prize in a guarded compound and carry it off (Force: Nine 3 to 9)."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.discards import is_sniping
from referee.rules.combat.close_combat import CloseCombat
from referee.rules.combat.events import LostEvent
from referee.rules.men.weapons import arm, check_carrier
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import GroupAttacked
from referee.rules.model.hooks import Aim, Special, at, before_action, check_order, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, Procedure, able, choose, member
from referee.rules.model.state import Game, Group, Man, Number, Side, Weapon
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.moves import Move, Swap
from referee.rules.movement.ranges import CLOSEST, relative_range
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import waiting_men
from referee.rules.variants.common.starting_terrain import start_in, turn_up_terrain, unhoused
from referee.rules.variants.common.victory_goals import Objective
from referee.rules.variants.conditions.night import Starshell, lit
from referee.scenarios.force_nine.events import (
    BearerLostEvent,
    GuardsAlertEvent,
    PrizeHiddenEvent,
    SearchEvent,
    SortieEvent,
    WrongBuildingEvent,
)
from referee.stored import key

PRIZE = "scenario/prize"
HOUSES = 3


class Hideout(NamedTuple):
    seat: int
    letter: str
    chit: int
    card: int  # of the building, or 0


@dataclass(slots=True)
class RaidState(RuleState):
    hideout: Annotated[Hideout | None, key("prize")] = None
    found: Annotated[bool, key("prize found")] = False
    guards_alert: Annotated[bool, key("guards alert")] = False
    guards_released: Annotated[bool, key("guards released")] = False
    # Where the raiders know that it may be, if its building is secret.
    suspected: Annotated[list[Hideout], key("prize may be in")] = field(default_factory=list)
    # While its bearer is secret it is no weapon of his, which all could see: his number, and those whom he is among.
    bearer: Annotated[int | None, key("secret bearer")] = None
    finders: Annotated[list[int], key("prize may be with")] = field(default_factory=list)


@dataclass(frozen=True)
class HiddenBuilding(Special):
    name = "hidden building"
    about = """is not told which of the guards' Buildings holds the prize. A search that succeeds in another shows only
        that it is not there."""

    def hide_secrets(self, game: Game, seat: int) -> None:
        state = game.notes.of(RaidState)
        if seat == self.seat and state.suspected:
            state.hideout = state.suspected[0]


@dataclass(frozen=True)
class HiddenBearer(Special):
    name = "hidden bearer"
    about = """gives the prize in secret to a man of the group that finds it. It does not encumber him, and is shown
        when he leaves the table."""
    asks = {"bearer": "who carries the prize? The guards will not be told."}
    answers = (r"prize to \S+(?: \S+)?",)
    personal = ("bearer",)
    news = {BearerLostEvent: "@item.grave {{ e.man }} was carrying the prize [{{ rule }}]."}

    @on(LostEvent)
    def show_bearer(self, game: Game, event: LostEvent) -> None:
        state, side = game.notes.of(RaidState), self.side(game)
        if event.group.seat == side.seat and side.losses[-1].number == state.bearer:
            state.bearer, state.finders = None, []
            game.tell(BearerLostEvent("Force: Nine 7", man=event.man))
            if event.fate != "routed" and (group := side.group(event.group.letter)) and not group.ground.sinks:
                group.loose.append(game.new_weapon(PRIZE, side.seat))  # 18.1

    def hide_secrets(self, game: Game, seat: int) -> None:
        state = game.notes.of(RaidState)
        if seat != self.seat and state.bearer:
            state.bearer = next(man.number for _, man in self.side(game).men() if man.number in state.finders)


def _is_prize(weapon: Weapon | None) -> bool:
    return weapon is not None and weapon.type == PRIZE


def _found(game: Game) -> bool:
    return game.notes.of(RaidState).found


def _place(game: Game, hideout: Hideout) -> Group:
    """The group in that building; or, if none is, the empty place."""
    seat, letter, chit, card = hideout
    inside = (g for g in game.sides[seat].groups if g.terrain and g.terrain.card == card and g.chit == chit)
    return next(inside, Group(0, seat, letter, chit=chit))


def _hideouts(game: Game) -> list[Hideout]:
    """Where the prize may be, for all that the raiders know."""
    state = game.notes.of(RaidState)
    return state.suspected or ([state.hideout] if state.hideout else [])


def _carrier(game: Game) -> tuple[Group, Man] | None:
    return next(((g, man) for side in game.sides for g, man in side.men() if _is_prize(man.secondary)), None)


def _secret_bearer(game: Game, side: Side) -> tuple[Group, Man] | None:
    return next(((g, man) for g, man in side.men() if man.number == game.notes.of(RaidState).bearer), None)


@dataclass(frozen=True)
class Search(Action, key="Search"):
    man: Annotated[int, key("man")]  # who takes it
    untimely = ("2.4", "that is done only by raiders, in their own turn")

    def _searched(self, game: Game, group: Group, man: Man) -> Hideout:
        places = {each: _place(game, each) for each in _hideouts(game)}
        if not places:
            raise Illegal("Force: Nine 4", "the prize has not been hidden")
        for hideout, place in places.items():
            if man.infiltrates == place.id if place.id else relative_range(group, place) == CLOSEST:
                return hideout
        if guarded := [place.letter for place in places.values() if place.id]:
            raise Illegal("Force: Nine 6", f"{man.name} must infiltrate their {' or '.join(guarded)} to search it")
        letters = " or ".join(each.letter for each in places)
        raise Illegal("Force: Nine 6", f"the prize lies at their letter {letters}: get to Relative Range 5")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if _found(game):
            raise Illegal("Force: Nine 6", "the prize has been found")
        man = able(side, group, self.man)
        self._searched(game, group, man)
        check_carrier(group, man, Weapon(0, PRIZE, side.seat))

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        state, man = game.notes.of(RaidState), member(side, group, self.man)
        place = _place(game, hideout := self._searched(game, group, man))
        searchers = sum(each.infiltrates == place.id for each in group.men)
        card = deck.draw(game) if place.id else None
        thorough = card is None or 0 <= card.signed < searchers
        found = thorough and hideout == state.hideout
        game.tell(SearchEvent("Force: Nine 6", group=group, man=man, most=searchers - 1, drawn=card, found=found))
        if found:
            state.found, state.suspected = True, []
            yield from _take_prize(game, side, group, man)
        elif thorough:
            state.suspected.remove(hideout)
            game.tell(WrongBuildingEvent("Force: Nine 4", letter=hideout.letter))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if not _found(game):
            men = sorted(group.unpinned, key=lambda man: (bool(man.secondary), -man.morale))
            yield from (cls(group.letter, man.number) for man in men)


def _take_prize(game: Game, side: Side, group: Group, finder: Man) -> Procedure:
    if not game.specials.of(HiddenBearer):
        arm(game, group, finder, game.new_weapon(PRIZE, side.seat))
        return
    state, men = game.notes.of(RaidState), [finder]
    for man in (each for each in group.unpinned if each is not finder):
        with suppress(Illegal):
            check_carrier(group, man, Weapon(0, PRIZE, side.seat))
            men.append(man)
    bearer = yield from choose("bearer", "Force: Nine 7", side, {f"prize to {man.name}": man for man in men})
    state.bearer, state.finders = bearer.number, [man.number for man in men]


@dataclass(frozen=True)
class Raid(Objective):
    name = "raid"
    holds = "side"
    sets = {Value.OWN_BLAST: 0}
    states = (RaidState,)
    orders = (Search,)
    about = """wins by finding the prize and carrying it back past range chit 0. Infiltrators search for it: one needs
        any 0, and each further man adds the next black number. Where no guard is left, a group at Relative Range 5
        finds it at once. It is then a secondary weapon. The demo charge is not set off until then, and never harms
        friendly infiltrators."""
    aim_words = """To win at once:
        {% if aim["found"] %}carry the prize back past chit 0, with a red Movement card at the last.
        {% else %}find the prize ("A: search with NAME", after infiltrating) and carry it back past chit 0.
        One searcher needs any 0, two also black 1, and so on. The demo charge waits until it is found.{% endif %}"""
    endings = {"raid": "the raiders got away with the prize"}
    asks = {"prize": "which group's building hides the prize? The raiders will be told, unless an option hides it."}
    answers = ("prize in [a-d]", "(?:take|destroy|drop) (?:the )?prize")
    personal = ("prize",)
    news = {
        PrizeHiddenEvent: "@item The prize was put in the building of {{ g(e.group) }} [{{ rule }}].",
        WrongBuildingEvent: "@item The prize is not in the building at letter {{ e.letter }} [{{ rule }}].",
        SearchEvent: "@item{{ '.grave' if e.found else '' }} {{ G(e.group) }} searched for the prize"
        "{% if e.drawn %}, needing 0{{ ' to black %d' % e.most if e.most else '' }}: {{ drawn(e.drawn) }}{% endif %}."
        " {{ e.man ~ ' FOUND it' if e.found else 'It was not found' }} [{{ rule }}].",
    }

    @at(Stage.BEFORE_FIRST_TURN)
    def hide_prize(self, game: Game) -> Procedure:
        guards = game.rivals(self.side(game).seat)[0]
        housed = [group for group in guards.groups if group.terrain and group.terrain.spent] or guards.groups
        choices = {f"prize in {group.letter}": group for group in sorted(housed, key=lambda g: -len(g.men))}
        group = yield from choose("prize", "Force: Nine 4", guards, choices)
        houses = {g: Hideout(g.seat, g.letter, g.chit, g.terrain.card if g.terrain else 0) for g in housed}
        game.notes.of(RaidState).hideout = houses[group]
        if game.specials.of(HiddenBuilding):
            game.notes.of(RaidState).suspected = list(houses.values())
        else:
            game.tell(PrizeHiddenEvent("Force: Nine 4", group=group))

    @modify(Value.DEMOLITION)
    def keep_charge_until_found(self, game: Game, number: Number) -> None:
        number.value = _found(game)

    @modify(Value.RETREAT_LIMIT)
    def free_retreat_once_found(self, game: Game, number: Number) -> None:
        number.value = not _found(game)

    def met(self, game: Game, side: Side) -> bool:
        carrier = _carrier(game) or _secret_bearer(game, side)
        return carrier is not None and carrier[0].seat == side.seat and carrier[0].chit < 0

    def progress(self, game: Game, side: Side) -> Aim:
        if (carrier := _carrier(game)) and carrier[0].seat == side.seat:
            return {"found": 1, "exit": -1, "who": carrier[0].letter, "guard": str(carrier[1].number)}
        if finders := " ".join(map(str, game.notes.of(RaidState).finders)):
            return {"found": 1, "exit": -1, "who": finders}
        if _found(game) or not _hideouts(game):
            return {"found": int(_found(game))}
        place = _place(game, _hideouts(game)[0])
        return {
            "found": 0,
            "reach": CLOSEST - place.chit,
            "cover": 0,
            "orders": "Search",
            "enter": place.letter,
            "in strength": 1,
        }

    def remarks(self, game: Game, seat: int) -> list[str]:
        if carrier := _carrier(game):
            return [f"{carrier[1].name} carries the prize."]
        state, raiders = game.notes.of(RaidState), self.side(game)
        if bearer := _secret_bearer(game, raiders):
            men = [man.name for _, man in raiders.men() if man.number in state.finders]
            if seat == raiders.seat:
                return [f"{bearer[1].name} carries the prize, in secret."]
            return [f"The prize is with {' or '.join(men)}."]
        if _found(game):
            lying = any(_is_prize(weapon) for group in game.groups() for weapon in group.loose)
            return ["The prize lies on the ground." if lying else "The prize is lost for good."]
        if not state.hideout:
            return []
        known = _hideouts(game) if seat == raiders.seat else [state.hideout]
        places = [
            f"with the defender's group {place.letter}"
            if place.id
            else f"unguarded at chit {place.chit} of the defender's letter {place.letter}"
            for place in (_place(game, each) for each in known)
        ]
        return [f"The prize is {', or '.join(places)}."]


@dataclass(frozen=True)
class Sortie(Action, key="Sortie"):
    routine = True
    untimely = ("2.4", "that is done only by guards, in their own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not game.notes.of(RaidState).guards_alert:
            raise Illegal("Force: Nine 5", "the guards have not yet seen or heard the raiders")
        if _released(game):
            raise Illegal("Force: Nine 5", "the guards may already leave their posts")
        if not group.unpinned:
            raise Illegal("10.1", f"every man in group {group.letter} is pinned")

    def act(self, game: Game, side: Side, group: Group) -> None:
        card = deck.draw(game)
        game.tell(SortieEvent("Force: Nine 5", group=group, drawn=card, done=not card.rnc))
        if not card.rnc:
            game.notes.of(RaidState).guards_released = True


def _released(game: Game) -> bool:
    return _found(game) or game.notes.of(RaidState).guards_released


@dataclass(frozen=True)
class Guards(Special):
    name = "guards"
    sets = {Value.FEWEST_GROUPS: HOUSES}
    orders = (Sortie,)
    about = """forms three or four groups, and A to C start in Buildings drawn at random. These men are 1 weaker in
        close combat, and no transfer may leave a group with fewer than two.

        The guards do not move or attack until they observe an enemy group, or are attacked or lit by a starshell. They
        then keep their range chits until the prize is found, or "A: sortie" draws a 0."""
    news = {
        GuardsAlertEvent: "@item.grave The guards were ALERTED [{{ rule }}].",
        SortieEvent: "@item {{ G(e.group) }} tried for a sortie, needing 0: {{ drawn(e.drawn) }}. The guards"
        " {{ 'may now leave' if e.done else 'keep' }} their posts [{{ rule }}].",
    }

    @at(Stage.BEFORE_SET_UP)
    def weaken_in_close_combat(self, game: Game) -> None:
        for man in waiting_men(self.side(game)):
            man.change("combat", "guard duty", -1, "Force: Nine 3")

    @at(Stage.BEFORE_DEAL)
    def draw_buildings(self, game: Game) -> None:
        for group in unhoused(game, self.side(game))[:HOUSES]:
            start_in(game, group, turn_up_terrain(game, "buildings"), spent=True)
        deck.shuffle(game)

    def _alert(self, game: Game) -> None:
        if not game.notes.of(RaidState).guards_alert:
            game.notes.of(RaidState).guards_alert = True
            game.tell(GuardsAlertEvent("Force: Nine 5"))

    @check_order(Order)
    def keep_to_posts(self, game: Game, side: Side, order: Order) -> None:
        if side.seat != self.seat:
            return
        # An attack at night begins by observing, so it may be ordered: it is made only if that raises the alarm.
        sniping = is_sniping(game, side, order)
        if not game.notes.of(RaidState).guards_alert and (
            sniping or isinstance(order, Move | Swap | Transfer | Starshell)
        ):
            raise Illegal("Force: Nine 5", "the guards do nothing of the kind until they see or hear the raiders")
        if isinstance(order, Move) and order.way and not _released(game):
            why = f'the guards keep their range chits until the prize is found, or "{order.group}: sortie" draws a 0'
            raise Illegal("Force: Nine 5", why)
        if isinstance(order, Transfer) and (group := side.group(order.group)) and len(group.men) - len(order.men) < 2:
            raise Illegal("Force: Nine 5", f"group {group.letter} must keep two men")

    @before_action(Action)
    def alert_on_action(self, game: Game, group: Group, action: Action) -> bool:
        if bool(action.targets()) if group.seat == self.seat else isinstance(action, CloseCombat):
            self._alert(game)
        return True

    @on(GroupAttacked)
    def alert_on_attack(self, game: Game, attacked: GroupAttacked) -> None:
        if attacked.group.seat == self.seat:
            self._alert(game)

    @at(Stage.CLEANUP)
    def alert_on_sight(self, game: Game) -> None:
        if any(group.observed is not None or lit(game, group) for group in self.side(game).groups):
            self._alert(game)

    def remarks(self, game: Game, seat: int) -> list[str]:
        if game.setting_up or _released(game):
            return []
        if game.notes.of(RaidState).guards_alert:
            return ["The guards are alert, but keep their range chits."]
        return [
            "The guards suspect nothing: they cannot move or attack until they observe the raiders or are attacked."
        ]
