"""A side that comes down by parachute."""

from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.combat.attack import Conceal
from referee.rules.combat.casualties import wound
from referee.rules.men.values import morale
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hooks import Special, at, check_order
from referee.rules.model.questions import Asking, Illegal, Procedure, choose
from referee.rules.model.state import Game, Group, Side
from referee.rules.sequence.setup import Deploy
from referee.scenarios.r_paradrop.events import LandedEvent, ScatteredEvent, TreeLandingEvent

CHITS = ((-1, 0), (0, 1), (2, 3), (4, 5)) * 2  # the two faces of each chit in the cup


def _from_cup(game: Game, count: int) -> int:
    """A position draw stands in for the cup."""
    return deck.turn_up(game).position(count) - 1 if count > 1 else 0


@dataclass(frozen=True)
class Drop(Special):
    name = "drop"
    sets = {Value.FEWEST_GROUPS: 4, Value.LARGEST_GROUP: 4}
    about = "lands by parachute in four groups of at most four men. Draws give each its letter and range chit."
    set_up_words = """{{ whom.title() }} paratroops jump in four groups of at most four men, with no weapon crewed.
        Draws then give each group its letter and its chit, -1 to 5. They play no Concealed card in the first turn."""
    news = {
        ScatteredEvent: """@item {{ G(e.group) }}, as it was formed, took the place of group {{ e.letter }}
            {% if e.turned_up %}with #{{ e.turned_up[-1] }}{% else %}as the last left{% endif %} [{{ rule }}].""",
        LandedEvent: """@item {{ G(e.group) }} jumped for chit {{ e.low }} on red or {{ e.high }} on black
            {% if e.turned_up[1:] %}(picked by #{{ e.turned_up[0] }}){% endif %}
            : {{ drawn(e.drawn) }}, landed at chit {{ e.chit }} [{{ rule }}].""",
        TreeLandingEvent: """@item {{ e.man }} of {{ g(e.group) }} came down in trees, needing under {{ e.morale }}:
            {{ drawn(e.drawn) }}, {{ "safe" if e.passed else "hurt" }} [{{ rule }}].""",
    }
    asks = {
        "landing": """one of the enemy's groups will land at chit {{ q.low }} on a red draw, or {{ q.high }} on a
            black. Which group?"""
    }
    personal = ("landing",)

    @check_order(Deploy)
    def refuse_crews(self, game: Game, side: Side, order: Deploy) -> None:
        if self.binds(side.seat) and any(line.crews for line in order.groups):
            raise Illegal("2.4", "paratroops land with no weapon crewed")

    @check_order(Conceal)
    def refuse_concealment(self, game: Game, side: Side, order: Conceal) -> None:
        if side.seat == self.seat and game.turn == 1:
            raise Illegal("2.4", "paratroops play no Concealed card in the defender's first turn")

    @at(Stage.BEFORE_DEAL)
    def scatter_groups(self, game: Game) -> Procedure:
        for seat in filter(self.binds, game.order):
            yield from self._scatter(game, game.sides[seat])
            deck.shuffle(game)

    def next_to_land(self, game: Game, waiting: list[Group], low: int, high: int) -> Asking[Group]:
        choices = {f"land {group.letter}": group for group in waiting}
        return choose("landing", "2.4", game.rivals(waiting[0].seat)[0], choices, low=low, high=high)

    def _scatter(self, game: Game, side: Side) -> Procedure:
        letters, cup = [group.letter for group in side.groups], list(CHITS)
        for group in side.groups:
            letter = letters.pop(_from_cup(game, len(letters)))
            game.tell(ScatteredEvent("2.4", group=group, letter=letter))
            group.letter = letter
        side.groups.sort(key=lambda group: group.letter)
        waiting = list(side.groups)
        while waiting:
            low, high = cup.pop(_from_cup(game, len(cup)))
            group = yield from self.next_to_land(game, waiting, low, high)
            waiting.remove(group)
            card = deck.turn_up(game)
            group.chit = low if card.red else high
            game.tell(LandedEvent("2.4", group=group, low=low, high=high, drawn=card, chit=group.chit))

    @at(Stage.BEFORE_FIRST_TURN)
    def check_tree_landings(self, game: Game) -> Procedure:
        for group in [each for each in game.groups() if self.binds(each.seat)]:
            for man in list(group.men) if group.ground.vehicle_sideways else ():  # among trees
                card, limit = deck.draw(game), morale(group, man)
                game.tell(
                    TreeLandingEvent("20.21", group=group, man=man, drawn=card, morale=limit, passed=card.rnc < limit)
                )
                if card.rnc >= limit:
                    yield from wound(game, group, man, None, "2.4")
