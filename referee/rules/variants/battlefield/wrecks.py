"""A knocked-out vehicle, which is terrain for the men who stand on it and fire its machine gun.

The man who fires it has it as his `turret`. It is handed to the fittest man again after every action.
"""

from dataclasses import dataclass
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.cardplay.discards import Discard
from referee.rules.combat.casualties import lose
from referee.rules.model.cards import NO_CARD
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import Casualty, GroupMoved, TurnBegins
from referee.rules.model.hooks import Aim, at, check_order, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Procedure
from referee.rules.model.state import Game, Group, Laid, Side, Weapon
from referee.rules.movement import group_transfer
from referee.rules.movement.man_transfer import Transfer, arriving
from referee.rules.movement.terrain_cards import enter
from referee.rules.sequence.cleanup import clean_up
from referee.rules.variants.battlefield.boarding import RULE, Berth, Boarding, spend_action
from referee.rules.variants.battlefield.events import FixedTerrainEvent, WreckBurnsEvent, WreckLeftEvent
from referee.stored import key

KIND = "wreck"
MOST = 2  # men on it


@dataclass(slots=True)
class WreckState(RuleState):
    place: Annotated[tuple[str, int] | None, key("wreck")] = None  # its letter and chit
    mg: Annotated[Weapon | None, key("wreck's mg")] = None
    gunner: Annotated[int | None, key("wreck's gunner")] = None
    draw_due: Annotated[bool, key("wreck's draw is due")] = False


def _on_wreck(group: Group) -> bool:
    return group.terrain is not None and group.terrain.kind == KIND


@dataclass(frozen=True)
class Wreck(Boarding):
    name = "wreck"
    holds = "side"
    states = (WreckState,)
    about = """{% if it.start %}starts on a wrecked vehicle, which gives -1 cover, and fires its machine gun. A Hero
        doubles that gun. The wreck leaves the game if the group moves.
        {% else %}can still fire its vehicle's machine gun once that is knocked out. "A: board NAME" sends one or two
        men to the wreck from a group beside it, as a transfer does. Getting on is their action in the next turn. The
        wreck gives -1 cover.{% endif %}
        {% if it.explodes %}As each deck ends, a red {{ it.explodes }} or more blows the wreck up, and kills whoever is
        on it.{% endif %}"""
    set_up_words = """{% if it.start %}{{ whom.title() }} first group starts on the wreck, and fires its machine gun.
        {% else %}If {{ whom }} vehicle is knocked out, men may still fire its machine gun.{% endif %}"""
    aim_words = """May man the wreck's machine gun: "A: board NAME", from a group beside it."""
    news = {
        WreckLeftEvent: "@item {{ G(e.group) }} got off the wreck{{ ', which left the game' if e.for_good }}"
        " [{{ rule }}].",
        WreckBurnsEvent: "@item{{ '.grave' if e.explodes }} The wreck blows up on a red {{ e.least }} or more:"
        " {{ drawn(e.drawn) }}, {{ 'it EXPLODED' if e.explodes else 'it only burned' }} [{{ rule }}].",
    }
    card: int
    start: bool = False  # the side's first group starts on it; otherwise the vehicle is in the force
    explodes: int = 0

    def crew(self, game: Game) -> Group | None:
        return next(filter(_on_wreck, self.side(game).groups), None)

    def _forming(self, game: Game) -> Group | None:
        return next(filter(_on_wreck, self.side(game).forming), None)

    def berth(self, game: Game) -> Berth:
        if not (place := game.notes.of(WreckState).place):
            raise Illegal(RULE, "there is no wreck to board")
        (letter, chit), crew = place, self.crew(game)
        if not (crew or self._forming(game)) and group_transfer.claimed(self.side(game), letter):
            raise Illegal("17.91", f"the men on the wreck would be group {letter}, and that letter is taken")
        return Berth(letter, letter, chit, MOST - (len(crew.men) + len(crew.leaving) if crew else 0))

    def expect_men(self, game: Game) -> None:
        side, berth = self.side(game), self.berth(game)
        if not (self.crew(game) or self._forming(game)):
            side.forming.append(
                Group(game.new_id(), side.seat, berth.letter, chit=berth.chit, terrain=Laid(NO_CARD, KIND))
            )

    @at(Stage.AFTER_LINE_UPS)
    def start_on_it(self, game: Game) -> None:
        if self.start:
            group = self.side(game).groups[0]
            group.terrain = Laid(NO_CARD, KIND)
            game.tell(FixedTerrainEvent(RULE, group=group, name=group.ground.name))
            self.hand_out_mg(game)

    @modify(Casualty)
    def leave_wreck(self, game: Game, casualty: Casualty) -> None:
        group, state = casualty.group, game.notes.of(WreckState)
        if group.seat == self.seat and group.afv and group.afv.number == self.card:
            state.place, state.mg = (group.letter, group.chit), group.afv.secondary

    @on(TurnBegins)
    def climb_on(self, game: Game, turn: TurnBegins) -> None:
        if (group := self._forming(game)) and arriving(game, group):
            enter(game, group, Laid(NO_CARD, KIND), played=True)
            spend_action(turn.side, group)

    @check_order(Discard)
    def refuse_terrain(self, game: Game, side: Side, order: Discard) -> None:
        if (group := self._forming(game)) and order.target == group.spot:
            raise Illegal(RULE, f"their {group.letter} is the wreck, and has nobody on it yet")

    @check_order(Transfer)
    def limit_crew(self, game: Game, side: Side, order: Transfer) -> None:
        crew = self.crew(game)
        joins = crew and side.seat == self.seat and order.to == crew.letter
        if crew and joins and len(order.men) + len(game.exposed(crew)) > MOST:
            raise Illegal(RULE, f"at most {MOST} men stand on the wreck")

    @on(GroupMoved)
    def get_off(self, game: Game, moved: GroupMoved) -> None:
        if moved.group is self.crew(game):
            moved.group.terrain = None
            game.tell(WreckLeftEvent(RULE, group=moved.group, for_good=self.start))
            if self.start:
                game.notes.of(WreckState).place = None

    @at(Stage.CLEANUP)
    def hand_out_mg(self, game: Game) -> None:
        side, state, crew = self.side(game), game.notes.of(WreckState), self.crew(game)
        if crew and not state.place:
            mg = game.data.roster[side.nation][self.card].mg
            state.place, state.mg = (crew.letter, crew.chit), game.new_weapon(mg, side.seat) if mg else None
        for _, man in side.men():
            if man.number == state.gunner:
                state.mg, man.turret = man.turret, None  # it may have jammed, or been ruined
        men = [man for man in crew.infantry if man.serves is None and man.infiltrates is None] if crew else []
        gunner = min(men, key=lambda man: (man.pinned, man.wounded, man.number != state.gunner), default=None)
        state.gunner = gunner.number if gunner else None
        if gunner:
            gunner.turret = state.mg

    @at(Stage.NEW_DECK)
    def note_deck_end(self, game: Game) -> None:
        state = game.notes.of(WreckState)
        state.draw_due = bool(self.explodes and state.place)

    @at(Stage.AFTER_END_CHECK)
    def draw_for_explosion(self, game: Game) -> Procedure:
        state, side = game.notes.of(WreckState), self.side(game)
        if not state.draw_due:
            return
        state.draw_due, card = False, deck.draw(game, side.seat)
        explodes = card.red and card.rnc >= self.explodes
        game.tell(WreckBurnsEvent(RULE, drawn=card, least=self.explodes, explodes=explodes))
        if explodes:
            state.place = None
            if forming := self._forming(game):
                side.forming.remove(forming)
            if crew := self.crew(game):
                crew.terrain = None
                for man in list(crew.men):
                    yield from lose(game, crew, man, "killed", None, RULE)
        yield from clean_up(game)

    def aim(self, game: Game, seat: int) -> Aim | None:
        state = game.notes.of(WreckState)
        idle = seat == self.seat and state.place and state.mg and not state.mg.broken and not self.crew(game)
        return {"kind": self.name, "board": 1} if idle else None

    def remarks(self, game: Game, seat: int) -> list[str]:
        state = game.notes.of(WreckState)
        if not state.place or self.crew(game):
            return []
        mg = "working" if state.mg and not state.mg.broken else "broken" if state.mg else "ruined"
        whose = self.side(game).nation.title()
        return [f"The wreck lies at {whose} letter {state.place[0]}, chit {state.place[1]}, with its MG {mg}."]
