"""Withdrawal and pursuit (42.6, 42.7), and the squads of the Short Campaign that surrender to it.

A battle that is won while its winner could pursue does not end at once. The win is noted, the action in hand is
finished, and the winner is asked. From then on this rule alone ends the game, with the result that was noted.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, unlike
from referee.rules.combat.events import LostEvent
from referee.rules.men.values import morale, names
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import EndCheck, TurnBegins, Win
from referee.rules.model.hooks import Aim, Special, at, check_order, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.outcomes import Loss
from referee.rules.model.questions import Illegal, Procedure, choose
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.moves import ADVANCE, RETREAT, Move
from referee.rules.movement.ranges import closest
from referee.rules.sequence import victory
from referee.rules.sequence.action import Action
from referee.rules.sequence.victory import breaking_point, broken, finish
from referee.rules.variants.campaign.battle_result import BattleRecord, BattleWon
from referee.rules.variants.campaign.events import (
    BattleWonEvent,
    PursuitEndsEvent,
    PursuitEvent,
    SquadSurrendersEvent,
    WithdrawingEvent,
    WithdrawnEvent,
)
from referee.rules.variants.common.rounds import Rounds
from referee.stored import key


@dataclass(slots=True)
class PursuitState(RuleState):
    withdrawing: Annotated[list[int], key("withdrawing")] = field(default_factory=list)  # the ids of groups
    conceded: Annotated[int | None, key("conceded")] = None  # a seat
    pursuing: Annotated[bool, key("pursuing")] = False


def _winner(game: Game) -> int | None:
    won = game.notes.of(BattleRecord).won
    return won.winners[0] if won else None


def _leaving(game: Game, group: Group | None) -> bool:
    return group is not None and group.id in game.notes.of(PursuitState).withdrawing


@dataclass(frozen=True)
class Leave(Action, key="Leave"):
    """A group sets out to leave the field, which concedes the battle (42.6)."""

    card: Annotated[int, key("card")]
    untimely = ("42.6", "a group leaves the field only in a campaign, and in your own turn")

    def movement_cards(self) -> tuple[int, ...]:
        return (self.card,)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if _winner(game) == side.seat:
            raise Illegal("42.74", "you have won this battle, and are in pursuit")
        if _leaving(game, group):
            raise Illegal("42.6", f"group {group.letter} is withdrawing already")
        if group.chit > 0:
            raise Illegal("42.6", f"a group withdraws from chit 0 or lower, and {group.letter} is at {group.chit}")
        if group.encirclers:
            raise Illegal("42.6", f"group {group.letter} is encircled")
        retreat = Move(self.group, self.card, RETREAT)
        try:
            retreat.allowed(game, side, group)
        except Illegal as refusal:
            if refusal.rule != "5.51":  # it may leave however far off the enemy is
                raise
        if not game.cards[self.card].red:
            raise Illegal("42.6", "withdrawing needs a Movement card with a red number")
        retreat.check_by_specials(game, side, group)

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        game.notes.of(PursuitState).withdrawing.append(group.id)
        game.notes.of(PursuitState).conceded = side.seat
        game.tell(WithdrawingEvent("42.6", group=group))
        yield from Move(self.group, self.card, RETREAT).act(game, side, group)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if group.chit <= 0:
            red = (card for card in held(game, side, "movement") if game.cards[card].red)
            yield from (cls(group.letter, card) for card in unlike(game, red))


def _new_win(game: Game) -> Win | None:
    """Who has just won, of two sides, if it is by anything but the clock."""
    if (conceded := game.notes.of(PursuitState).conceded) is not None:
        return 1 - conceded, "withdrawal", "42.6"
    game.reach(Stage.BEFORE_END_CHECK)
    if fallen := [side for side in game.sides if broken(side)]:
        return None if fallen[1:] else (1 - fallen[0].seat, "broken", "16.5")
    return victory.won(game)


@dataclass(frozen=True)
class PursuitMorale(Special):
    """The rule "pursuit" reads it."""

    name = "pursuit morale"
    about = (
        "counts its leader's Morale {{ it.change|abs }} {{ 'higher' if it.change > 0 else 'lower' }} to pursue."
        "{% if it.anyone %} With no leader left, its steadiest man draws.{% endif %}"
    )
    change: int
    anyone: bool = False


def _zeal(game: Game, side: Side) -> list[PursuitMorale]:
    return [each for each in game.specials.of(PursuitMorale) if each.binds(side.seat)]


def _pursuers(game: Game, side: Side) -> list[tuple[Group, Man]]:
    """Those who could order it, the steadiest first: the squad's leader as it now stands, and a commissar."""
    leader = [] if side.leader_lost else side.command[:1]  # 15.3
    fit = [(group, man) for group, man in side.men() if man.number in leader or man.leads == "commissar"]
    if not any(man.leads for _, man in side.men()) and any(each.anyone for each in _zeal(game, side)):
        fit = [(group, man) for group, man in side.men() if not man.machine]
    return sorted(((group, man) for group, man in fit if not man.pinned), key=lambda each: -morale(*each))  # 42.72


def _end(game: Game) -> None:
    won = game.notes.of(BattleRecord).won
    assert won
    finish(game, won.winners, won.why, won.rule)  # 42.74


@dataclass(frozen=True)
class Pursuit(Special):
    name = "pursuit"
    holds = ""
    states = (PursuitState,)
    orders = (Leave,)
    red_six: bool = False  # a red 6 ends the battle whatever the leader's Morale
    about = "The winner may pursue to the end of the deck (42.7)."
    aim_words = 'The battle is lost. Each group can get away from chit 0 or lower: "A: leave the field" [42.6].'
    endings = {"withdrawal": "a squad withdrew"}
    answers = ("pursue", "let them go")
    personal = ("pursue",)
    asks = {
        "pursue": "you have won. Do you pursue? {{ q.man }} must draw under his Morale of {{ q.morale }}. "
        "Play would go on until the deck ends or they have left, and your own losses would count too."
    }
    news = {
        WithdrawingEvent: "@item.grave {{ G(e.group) }} began to leave the field, and so conceded [{{ rule }}].",
        WithdrawnEvent: "@item {{ G(e.group) }} left the field: {{ e.men|join(', ') }} [{{ rule }}].",
        BattleWonEvent: "@item.grave {{ who(e.seat) }} won the battle: {{ ending(e.why) }} [{{ rule }}].",
        PursuitEvent: "@item {{ e.man }}, Morale {{ e.morale }}, drew {{ drawn(e.drawn) }}: "
        "{{ 'the pursuit is on' if e.pursues else 'no pursuit' }} [{{ rule }}].",
        PursuitEndsEvent: "@item The pursuit ended: {{ e.why }} [{{ rule }}].",
    }

    @modify(EndCheck)
    def play_on_for_pursuit(self, game: Game, end_check: EndCheck) -> None:
        if _winner(game) is None:
            if not (verdict := _new_win(game)):
                return
            seat, why, rule = verdict
            possible = not game.stopped and _pursuers(game, game.sides[seat]) and game.enemies(seat)  # 42.71
            if not possible and why != "withdrawal":
                return
            game.notes.of(BattleRecord).won = BattleWon([seat], why, rule)
            if not possible:
                _end(game)
            if why == "broken":
                victory.tell_broken(game, game.sides[1 - seat])
            game.tell(BattleWonEvent(rule, seat=seat, why=why))
        if why := self._why_over(game):
            if game.notes.of(PursuitState).pursuing:
                game.tell(PursuitEndsEvent("42.73", why=why))
            _end(game)
        end_check.skipped = True

    def _why_over(self, game: Game) -> str:
        seat = _winner(game)
        assert seat is not None
        if game.stopped:
            return "the deck ran out" if game.stopped[0] == "time" else game.stopped[0]
        if not any(game.sides[1 - seat].men()):
            return "nobody is left to pursue"
        return "the pursuers broke" if broken(game.sides[seat]) else ""

    @at(Stage.AFTER_END_CHECK)
    def offer_pursuit(self, game: Game) -> Procedure:
        seat = _winner(game)
        if seat is None or game.notes.of(PursuitState).pursuing:
            return
        side = game.sides[seat]
        for group, man in _pursuers(game, side)[:1]:
            choices, needs = {"pursue": True, "let them go": False}, morale(group, man)
            needs += sum(each.change for each in _zeal(game, side))
            if (yield from choose("pursue", "42.7", side, choices, man=man, morale=needs)):
                card = deck.draw(game, seat)
                balks = self.red_six and card.red and card.rnc == 6 and needs > 6
                pursues = card.rnc < needs and not balks
                rule = "Short Campaign 3" if balks else "42.72"
                game.tell(PursuitEvent(rule, man=man, morale=needs, drawn=card, pursues=pursues))
                if pursues and not game.stopped:
                    game.notes.of(PursuitState).pursuing = True
                    return
        _end(game)

    @at(Stage.NEW_DECK)
    def end_with_deck(self, game: Game) -> None:
        if _winner(game) is not None:
            game.stopped = ("time", "42.73")

    @on(TurnBegins)
    def remove_withdrawn(self, game: Game, turn: TurnBegins) -> None:
        side = turn.side
        for group in side.groups:
            if _leaving(game, group) and not closest(game, group) and not group.encirclers:
                game.tell(WithdrawnEvent("42.72", group=group, men=names(group.men)))
                for man in group.men:
                    game.notes.of(BattleRecord).withdrawn.append((side.seat, man.number, man.name, man.pinned))
                    side.command = [number for number in side.command if number != man.number]
                    if man.hull:
                        deck.void_credit(game, man.hull)
                group.men = []

    @check_order(Action)
    def refuse_return(self, game: Game, side: Side, order: Action) -> None:
        back = isinstance(order, Transfer) or (isinstance(order, Move) and order.way == ADVANCE)
        if back and _leaving(game, side.group(order.group)):
            raise Illegal("42.6", f"group {order.group} is leaving the field, and its men may never return")

    def aim(self, game: Game, seat: int) -> Aim | None:
        return {"kind": self.name, "exit": 0, "orders": "Leave"} if _winner(game) == 1 - seat else None

    def remarks(self, game: Game, seat: int) -> list[str]:
        winner = _winner(game)
        if winner is None or game.result:
            return []
        going = ", ".join(group.letter for group in game.groups() if _leaving(game, group))
        won = f"The {game.sides[winner].doctrine.name} side has won, whatever happens now [42.74]."
        return [won + f" Leaving the field: {going}." * bool(going)]


@dataclass(frozen=True)
class TrialByFire(Special):
    """A squad that holds on longer, or gives itself up. In a game of two rounds, `after` is for the second."""

    name = "trial by fire"
    about = (
        "{% if it.grit %}breaks only after {{ it.grit }} more loss than usual, and {% endif %}surrenders "
        "{% if it.left %}once it has lost over {{ 100 - it.left }}% of its men."
        "{% else %}on losing {{ it.after }} more after it has broken (in a first round, at once).{% endif %}"
    )
    news = {
        SquadSurrendersEvent: "@item.grave {{ whose(e.seat).title() }} squad surrendered, "
        "with {{ e.lost }} of {{ e.of }} men lost [{{ rule }}]."
    }
    grit: int = 0  # losses that it bears beyond the usual
    after: int = 1  # it surrenders at so many losses beyond its breaking point
    left: int = 0  # or, if given, when fewer than this many in a hundred are left

    def check_figures(self) -> None:
        if min(self.grit, self.after, self.left) < 0:
            raise ValueError("grit, after and left are 0 or more")

    def _limit(self, game: Game, side: Side, first_line: bool) -> int:
        return (
            side.strength * (100 - self.left) // 100 + 1
            if self.left
            else breaking_point(side) + self.after * (not first_line)
        )

    @at(Stage.BEFORE_SET_UP)
    def add_grit(self, game: Game) -> None:
        self.side(game).grit = self.grit

    @on(LostEvent)
    def surrender_at_limit(self, game: Game, event: LostEvent) -> None:
        if event.group.seat != self.seat or self.seat in game.notes.of(BattleRecord).surrendered:
            return
        side = self.side(game)
        two_rounds = any(special.name == "twice over" for special in game.specials.of(Special))
        first_line = two_rounds and game.notes.of(Rounds).number == 1
        if len(side.losses) >= self._limit(game, side, first_line):
            game.notes.of(BattleRecord).surrendered.append(side.seat)
            rule = "Moscow 2" if self.left else "Ardennes 3"
            game.tell(SquadSurrendersEvent(rule, seat=side.seat, lost=len(side.losses), of=side.strength))

    @at(Stage.CLEANUP)
    def capture_survivors(self, game: Game) -> None:
        """Those on the table are taken once the action is over."""
        side = self.side(game)
        for group in side.groups if side.seat in game.notes.of(BattleRecord).surrendered else ():
            side.losses += [
                Loss(man.number, man.name, "captured", 1 - side.seat) for man in (*group.men, *group.leaving)
            ]
            group.men, group.leaving = [], []
