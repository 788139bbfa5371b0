"""A garrison that is surprised in its shelters, and a raid for prisoners (Il Fortino 1, 2)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.combat.events import PairedEvent
from referee.rules.men.events import HeroEvent
from referee.rules.men.values import names
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import GroupAttacked
from referee.rules.model.hooks import Aim, Special, at, check_action, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, Procedure, Question, listed
from referee.rules.model.state import Game, Group, Number, Side
from referee.rules.movement.man_transfer import MOST
from referee.rules.movement.moves import RemoveWire
from referee.rules.movement.ranges import CLOSEST
from referee.rules.sequence.action import Action
from referee.rules.sequence.victory import finish
from referee.rules.variants.common.victory_goals import Objective
from referee.scenarios.fortino.events import CreptUpEvent, RousedEvent, StirringEvent, StirringManyEvent, WokenEvent
from referee.stored import key

RULE = "Il Fortino 1"


@dataclass(slots=True)
class SurprisedGroups(RuleState):
    letters: Annotated[list[str], key("surprised")] = field(default_factory=list)


@dataclass(frozen=True)
class Wake(Order, key="Wake"):
    men: Annotated[tuple[int, ...], key("men")]
    untimely = (RULE, "men are woken only where a scenario says so, when the referee asks")

    def check(self, game: Game, asked: Question) -> None:
        if len(set(self.men)) < len(self.men):
            raise Illegal(asked.rule, "name each man only once")
        for man in (man for _, man in asked.side.men() if man.number in self.men):
            if asked.men and man not in asked.men:
                raise Illegal(asked.rule, f"{man.name} cannot be named")
        for letter, count in asked.facts["counts"]:
            group = asked.side.group(letter)
            assert group
            if (named := sum(man.number in self.men for man in group.infantry)) != count:
                raise Illegal(asked.rule, f"name {count} of group {letter}; you named {named}")
        if len(self.men) != sum(count for _, count in asked.facts["counts"]):
            raise Illegal(asked.rule, "name only men who are pinned on the table")

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        """The leaders, then the steadiest."""
        counts, men = dict(asked.facts["counts"]), list[int]()
        for group in asked.side.groups:
            best = sorted(
                (man for man in group.infantry if not asked.men or man in asked.men),
                key=lambda man: (not man.leads, -man.morale),
            )
            men += [man.number for man in best[: counts.get(group.letter, 0)]]
        yield cls(tuple(men))


@dataclass(frozen=True)
class Surprised(Special):
    name = "surprised"
    sets = {Value.FEWEST_GROUPS: 3}
    answer_orders = (Wake,)
    states = (SurprisedGroups,)
    about = """forms three or four groups, and starts pinned. A position draw for each group says how many of its men,
        of the owner's choice, are rallied. Each enemy group then starts at chit 3 on a black number, or 4 on a red.

        A surprised group takes no action but to remove Wire, until it is attacked or a Hero is played on it. Its side
        discards as usual."""
    asks = {
        "wake": "name the men who start unpinned: "
        "{% for letter, men in q.counts %}{{ men }} of {{ letter }}{{ '.' if loop.last else ', ' }}{% endfor %}"
    }
    personal = ("wake",)
    news = {
        StirringEvent: "@item {{ G(e.group) }} drew #{{ e.drawn['card'] }}, which shows {{ e.count }} in column"
        " {{ e.column }}: so many men start unpinned [{{ rule }}].",
        StirringManyEvent: "@item {{ G(e.group) }} has more than ten men, so one is drawn. His place in the group is"
        " how many start unpinned [{{ rule }}].",
        WokenEvent: "@item Unpinned at the start: {{ e.men | join(', ') }} [{{ rule }}].",
        CreptUpEvent: "@item {{ G(e.group) }} drew {{ drawn(e.drawn) }}, and starts at chit {{ e.chit }} [{{ rule }}].",
        RousedEvent: "@item.grave {{ G(e.group) }} was ROUSED, and may now act [{{ rule }}].",
    }

    @at(Stage.BEFORE_FIRST_TURN)
    def pin_and_draw(self, game: Game) -> Procedure:
        side = self.side(game)
        groups = [group for group in side.groups if group.infantry]
        counts = [[group.letter, _stirring(game, group)] for group in groups]
        order: Wake = yield Question("wake", RULE, side, (Wake,), {"counts": counts})
        men = [man for group in groups for man in group.infantry]
        for man in men:
            man.pinned = man.number not in order.men
        game.tell(WokenEvent(RULE, men=names([man for man in men if not man.pinned])))
        game.notes.of(SurprisedGroups).letters = [group.letter for group in side.groups]
        for group in game.enemies(side.seat):
            card = deck.draw(game, group.seat)
            group.chit = 4 if card.red else 3
            game.tell(CreptUpEvent(RULE, group=group, drawn=card, chit=group.chit))

    def _is_surprised(self, game: Game, group: Group) -> bool:
        return group.seat == self.seat and group.letter in game.notes.of(SurprisedGroups).letters

    @modify(Value.HERO_WANTED)
    def allow_hero(self, game: Game, number: Number) -> None:
        if number.group and self._is_surprised(game, number.group):
            number.value = 1

    @check_action(Action)
    def refuse_actions(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if self._is_surprised(game, group) and not isinstance(action, RemoveWire):
            raise Illegal("Il Fortino 2", f"group {group.letter} cannot act until it is attacked or gets a Hero")

    def _rouse(self, game: Game, target: Group) -> None:
        if self._is_surprised(game, target):
            game.notes.of(SurprisedGroups).letters.remove(target.letter)
            game.tell(RousedEvent("Il Fortino 2", group=target))

    @on(GroupAttacked)
    def rouse_on_attack(self, game: Game, attacked: GroupAttacked) -> None:
        self._rouse(game, attacked.group)

    @on(HeroEvent)
    def rouse_on_hero(self, game: Game, event: HeroEvent) -> None:
        if group := game.sides[event.group.seat].group(event.group.letter):
            self._rouse(game, group)

    @on(PairedEvent)
    def rouse_on_close_combat(self, game: Game, event: PairedEvent) -> None:
        if group := game.sides[event.target.seat].group(event.target.letter):
            self._rouse(game, group)

    def remarks(self, game: Game, seat: int) -> list[str]:
        side = self.side(game)
        letters = [group.letter for group in side.groups if self._is_surprised(game, group)]
        said = f"Surprised, and unable to act until attacked: {side.nation.title()} {listed(letters)}."
        return [said] if letters else []


def _stirring(game: Game, group: Group) -> int:
    if len(men := group.infantry) > MOST:  # no card has such a column, so "Urrah!" has a draw of its own
        game.tell(StirringManyEvent(RULE, group=group))
        return men.index(deck.pick(game, group, men, "how many men start unpinned")) + 1
    card, column = deck.draw(game, number=False), len(men)
    game.tell(StirringEvent(RULE, group=group, drawn=card, column=column, count=card.position(column)))
    return card.position(column)


@dataclass(frozen=True)
class RoundUp(Objective):
    name = "round up"
    holds = "side"
    states = (SurprisedGroups,)
    decides = True
    about = """wins only by holding {{ it.men }} prisoners at once. It loses if it breaks, if time runs out, or as soon
        as too few of the enemy are left."""
    aim_words = """To win: hold {{ aim["prisoners"] }} prisoners at once. Nothing else will do.
        {% if view.turn %}Held now: {{ aim["held"] }}. Still on the table: {{ aim["left"] }}.{% endif %}"""
    endings = {"round up": "the prisoners were rounded up", "too few": "too few men were left to take prisoner"}
    men: int

    def progress(self, game: Game, side: Side) -> Aim:
        held = sum(len(man.prisoners) for _, man in side.men())
        rivals = game.rivals(side.seat)
        left = sum(not man.machine for other in rivals for _, man in other.men())
        left += sum(len(waiting.men) for other in rivals for waiting in (other.muster, *other.reserves))
        asleep = " ".join(game.notes.of(SurprisedGroups).letters)
        return {"prisoners": self.men, "held": held, "left": left, "close": CLOSEST, "asleep": asleep, "in strength": 1}

    def met(self, game: Game, side: Side) -> bool:
        return int(self.progress(game, side)["held"]) >= self.men

    @at(Stage.BEFORE_END_CHECK)
    def lose_if_too_few(self, game: Game) -> None:
        """Before it is asked whether the enemy has broken, which would not do."""
        side = self.side(game)
        now, rivals = self.progress(game, side), [other for other in game.rivals(side.seat) if not other.resigned]
        if rivals and int(now["held"]) + int(now["left"]) < self.men:
            finish(game, [other.seat for other in rivals], "too few", "16.42")
