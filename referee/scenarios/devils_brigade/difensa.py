"""The night climb of Monte la Difensa."""

from dataclasses import dataclass
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.combat.attack import Attack
from referee.rules.combat.casualties import lose, wound
from referee.rules.combat.explosives import CallArtillery
from referee.rules.men.values import combat_value
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import Casualty, GroupMoved, Harm, InfiltrationColumn, Reach, Visibility, Win
from referee.rules.model.hooks import Aim, Special, after_action, at, check_action, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Asking, Illegal, Procedure, choose, enemy_group
from referee.rules.model.state import Game, Group, Man, Number, Side
from referee.rules.movement.moves import ADVANCE, Move
from referee.rules.movement.ranges import CLOSEST, closest
from referee.rules.sequence.action import Action
from referee.rules.variants.campaign.terrain_limits import card_kind
from referee.rules.variants.conditions.night import Observe, Starshell, lit
from referee.rules.variants.conditions.patrol_weather import LightPrecipitation
from referee.scenarios.devils_brigade.events import ClimbEvent, FalseSurrenderEvent, RetaliationEvent, RockslideEvent
from referee.scenarios.w_surprise.rules import Alarm, CaughtNapping
from referee.stored import key

FOG, CLIFFS, ROCKSLIDE, FEIGNING = "Difensa 6", "Difensa 9", "Difensa 10", "Difensa 11"
CLIFF, EDGE = 1, 3  # the climber's chit on the cliffs, and the defender's that overlooks them
SLIDES_ON = {2: 5, 3: 4, 4: 3, 5: 2}  # by the chit reached, the lowest number
HALVINGS = ("12.1", "23.7", "38.4")


@dataclass(frozen=True)
class Cliffs(Special):
    name = "cliffs"
    about = """climbs cliffs at chit 1, and ledges at chits 2 to 4. An advance to chit 1 needs a Movement card with a
        black number, or any card on top of a red one that was played sideways.

        On the cliffs a group cannot fire. It is seen only from a Hill or from the enemy's chit 3, and in a Gully not at
        all. The enemy never goes past his chit 3. A man of either side who routs is killed, except at chits 0 and 5."""
    news = {ClimbEvent: "@item The red Movement card #{{ e.card }} under {{ g(e.group) }} was discarded [{{ rule }}]."}

    def _on_cliffs(self, group: Group) -> bool:
        return group.seat == self.seat and group.chit == CLIFF

    def _hidden(self, group: Group, target: Group) -> tuple[str, str] | None:
        if not self._on_cliffs(target):
            return None
        if target.ground.hidden:
            return CLIFFS, "nobody can see into a Gully on the cliffs"
        if not group.ground.high and group.chit != EDGE:
            return CLIFFS, f"a group on the cliffs is seen only from a Hill, or from chit {EDGE}"
        return None

    @staticmethod
    def _on_red_card(game: Game, group: Group) -> bool:
        """Whether its top Movement card is red, so that any other will do."""
        return bool(group.moves) and game.cards[group.moves[-1].card].red

    @modify(Reach)
    def limit_fire(self, game: Game, reach: Reach) -> None:
        if self._on_cliffs(reach.group):
            reach.refusal = CLIFFS, "nobody fires from the cliffs"
        else:
            reach.refusal = self._hidden(reach.group, reach.target)

    @check_action(Action)
    def limit_sight(self, game: Game, side: Side, group: Group, action: Action) -> None:
        for spot in (action.target,) if isinstance(action, Observe) else action.targets():
            if refusal := self._hidden(group, enemy_group(game, side, spot)):
                raise Illegal(*refusal)

    @check_action(Move)
    def limit_advance(self, game: Game, side: Side, group: Group, action: Move) -> None:
        if action.way != ADVANCE:
            return
        if side.seat != self.seat and group.chit >= EDGE:
            raise Illegal(CLIFFS, f"the cliffs lie beyond chit {EDGE}, and you do not go out on them")
        red = action.card in side.hand and game.cards[action.card].red
        if side.seat == self.seat and group.chit == CLIFF - 1 and red and not self._on_red_card(game, group):
            raise Illegal(CLIFFS, "the climb needs a black Movement card, or a red one played sideways first")

    @on(GroupMoved)
    def discard_red_card(self, game: Game, moved: GroupMoved) -> None:
        group = moved.group
        if self._on_cliffs(group) and group.moves[1:] and group.moves[-1].way == ADVANCE:
            below, top = (game.cards[step.card] for step in group.moves[-2:])
            if below.red and not top.red:
                deck.discard_from_table(game, group.moves.pop(-2).card)
                game.tell(ClimbEvent(CLIFFS, group=group, card=below.number))

    @modify(Casualty)
    def kill_routed_men(self, game: Game, casualty: Casualty) -> None:
        if casualty.fate == "routed" and casualty.group.chit not in (0, CLOSEST):
            casualty.fate, casualty.rule = "killed", CLIFFS

    def remarks(self, game: Game, seat: int) -> list[str]:
        below = seat == self.seat and not game.setting_up and any(g.chit < CLIFF for g in self.side(game).groups)
        words = f"To reach chit 1: a black Movement card, or any on top of a red one played sideways [{CLIFFS}]."
        return [words] if below else []


@dataclass(frozen=True)
class SleepingSummit(CaughtNapping):
    """As in scenario W, but the heights take the place of the Buildings, and more things raise the alarm."""

    name = "sleeping summit"
    about = """starts pinned but for a sentry. It plays no Rally card until it is fired on, lit by a starshell or warned
        by a rockslide, or until the turn after its own attack. It has no sniper or artillery until a Rally card is
        played. While it sleeps, each enemy advance to chit 2, 3, 4 or 5 starts a rockslide on a number of at least 5,
        4, 3 or 2.

        It loses when the enemy has halted in as many Hills and Escarpments at his chit 5 as it holds at its chit 0,
        and in one at least."""
    set_up_words = "{{ whom.title() }} men start pinned but for a sentry."
    aim_words = {
        "take heights": """To win at once: as many groups halted in Hills and Escarpments at chit 5 as the defender has
            at his chit 0, and one at least.{% if view.turn %} Now: {{ aim["own"] }} against {{ aim["theirs"] }}.
            {%- endif %}""",
        "hold heights": """Must keep more groups in Hills and Escarpments at chit 0 than the attacker has at his
            chit 5.{% if view.turn %} Now: {{ aim["own"] }} against {{ aim["theirs"] }}.{% endif %}
            {{- " No Rally card until fired on, lit or warned by a rockslide, or until the turn after attacking."
            if not aim["awake"] }}""",
    }
    endings = {"take heights": "the attacker held as much of the summit as the defender"}
    news = {
        RockslideEvent: "@item{{ '.grave' if e.falls else '' }} {{ G(e.group) }} starts a rockslide on {{ e.needs }} or"
        " more: {{ drawn(e.drawn) }}, {{ 'a ROCKSLIDE raised the alarm' if e.falls else 'all quiet' }} [{{ rule }}]."
    }
    rule = "Difensa 3"
    sniper_rule = "Difensa 4"

    def arms_a_sentry(self, kind: str) -> bool:
        return kind in ("bolt-action rifle", "semi-automatic rifle", "machine pistol")

    @at(Stage.BEFORE_DEAL)
    def draw_buildings(self, game: Game) -> None:
        """Its terrain comes from another rule."""

    @check_action(CallArtillery)
    def refuse_artillery(self, game: Game, side: Side, group: Group, action: CallArtillery) -> None:
        if side.seat == self.seat and not game.notes.of(Alarm).rallied:
            raise Illegal(self.sniper_rule, "you have no artillery until you have rallied a man without a Hero")

    @after_action(Action)
    def listen(self, game: Game, group: Group, action: Action) -> None:
        if group.seat == self.seat or self.awake(game):
            return
        if isinstance(action, Starshell):
            self.wake(game, game.turn)
        elif isinstance(action, Move) and action.way == ADVANCE and group.shifted and group.chit in SLIDES_ON:
            card, needs = deck.draw(game), SLIDES_ON[group.chit]
            game.tell(RockslideEvent(ROCKSLIDE, group=group, needs=needs, drawn=card, falls=card.rnc >= needs))
            if card.rnc >= needs:
                game.notes.of(Alarm).turn = game.turn

    @on(FalseSurrenderEvent)
    def wake_after_own_shot(self, game: Game, event: FalseSurrenderEvent) -> None:
        self.wake(game, game.turn + 1)

    def _on_heights(self, game: Game, side: Side) -> list[Group]:
        """A defender holds his terrain until he changes his chit, but an attacker must have halted (16.422)."""
        if side.seat == self.seat:
            there = [group for group in side.groups if group.chit == 0 and not any(step.way for step in group.moves)]
        else:
            there = [group for group in side.groups if group.chit == CLOSEST and not group.moves]
        return [group for group in there if card_kind(game, group.laid) in ("hill", "buildings")]

    def winner(self, game: Game) -> Win | None:
        own = self.side(game)
        for other in game.rivals(own.seat):
            if len(self._on_heights(game, other)) >= max(len(self._on_heights(game, own)), 1):
                return other.seat, "take heights", "16.42"
        return None

    def aim(self, game: Game, seat: int) -> Aim | None:
        side = game.sides[seat]
        held = self._on_heights(game, side)
        theirs = max(len(self._on_heights(game, other)) for other in game.sides if other is not side)
        aim: Aim = {"own": len(held), "theirs": theirs}
        if seat == self.seat:
            letters = " ".join(group.letter for group in held)
            return {"kind": "hold heights", **aim, "hold": letters, "awake": self.awake(game)}
        # Named any sooner, an Escarpment on the way up would keep the automatic player there.
        near = any(group.chit == CLOSEST for group in side.groups)
        return {"kind": "take heights", **aim, "reach": CLOSEST, **({"ground": "hill buildings"} if near else {})}


@dataclass(frozen=True)
class NightFog(LightPrecipitation):
    name = "night fog"
    about = """Fog, even under a starshell: each Fire card is 1 weaker before it is halved, and other attacks, To Hit
        numbers and observation are 1 worse. Infiltration is one column easier. Picking up a weapon needs a black 1 or
        more, unless a starshell lights it."""
    rule = FOG

    @modify(Attack)
    def weaken_attack(self, game: Game, attack: Attack) -> None:
        if attack.kind != "fire":
            super().weaken_attack(game, attack)
            return
        divisor = 2 ** sum(rule in HALVINGS for *_, rule in attack.strength)
        values = [value for _, value, rule in attack.strength if rule == "6.1"]
        attack.strength.add(self.name, sum((value - 1) // divisor - value // divisor for value in values), FOG)

    @modify(Visibility)
    def hinder_observation(self, game: Game, visibility: Visibility) -> None:
        visibility.tally.add(self.name, -1, FOG)

    @modify(InfiltrationColumn)
    def help_infiltration(self, game: Game, column: InfiltrationColumn) -> None:
        column.tally.add(self.name, -1, FOG)

    @modify(Value.PICK_UP)
    def hinder_picking_up(self, game: Game, number: Number) -> None:
        number.value = 0 if number.group and lit(game, number.group) else 1

    def remarks(self, game: Game, seat: int) -> list[str]:
        return [f"Fog: each Fire card is 1 weaker before halving, and observation 1 harder [{FOG}]."]


@dataclass(slots=True)
class Feigning(RuleState):
    used: Annotated[bool, key("surrender feigned")] = False


@dataclass(frozen=True)
class FalseSurrender(Special):
    name = "false surrender"
    holds = "all"
    states = (Feigning,)
    about = """Once in the game, a defender who is attacked in close combat may feign surrender in place of fighting. On
        black he kills his attacker, and a black number then kills him too if any enemy is left at Relative Range 5. On
        red he is killed, but a red 0 also wounds his attacker. After that nobody takes prisoners."""
    asks = {
        "feign": "{{ q.man }} (CCV {{ q.own }}) is attacked by {{ q.foe }} (CCV {{ q.theirs }}). Does he fight, or"
        " feign surrender, which can be done only once?"
    }
    answers = ("fight", "feign surrender")
    personal = ("feign",)
    news = {
        FalseSurrenderEvent: """@item.grave {{ e.man }} of {{ g(e.group) }} FEIGNED SURRENDER to {{ e.captor }}:
            {{ drawn(e.drawn) }}, {{ "he shot first" if not e.drawn["red"] else "he was too slow" if e.drawn["rnc"]
            else "both were hit" }}. No more prisoners will be taken [{{ rule }}].""",
        RetaliationEvent: """@item {{ e.man }} was fired on in return, needing black: {{ drawn(e.drawn) }},
            {{ "he got back to his group" if e.drawn["red"] else "a hit" }} [{{ rule }}].""",
    }

    @modify(Value.TAKEN_ALIVE, Value.TAKEN_ROUTING)
    def take_no_more_prisoners(self, game: Game, number: Number) -> None:
        if game.notes.of(Feigning).used:
            number.value = 0

    def replace_harm(self, game: Game, harm: Harm) -> Asking[bool]:
        group, man = harm.group, harm.man
        defends = game.terms.scenario.sides[group.seat].role == "defender"
        if not harm.attacker or not defends or man.machine or game.notes.of(Feigning).used:
            return False
        home, foe = harm.attacker
        facts = {"own": combat_value(group, man).total, "theirs": combat_value(home, foe).total}
        choices, side = {"fight": False, "feign surrender": True}, game.sides[group.seat]
        if not (yield from choose("feign", FEIGNING, side, choices, group=group, man=man, foe=foe, **facts)):
            return False
        game.notes.of(Feigning).used = True
        yield from _draw_hidden_weapon(game, group, man, home, foe)
        return True


def _draw_hidden_weapon(game: Game, group: Group, man: Man, home: Group, foe: Man) -> Procedure:
    card = deck.draw(game, group.seat)
    game.tell(FalseSurrenderEvent(FEIGNING, group=group, man=man, captor=foe, drawn=card))
    dies = card.red
    if card.red and not card.rnc:
        yield from wound(game, home, foe, group.seat, FEIGNING)
    elif not card.red:
        yield from lose(game, home, foe, "killed", group.seat, FEIGNING)
        if any(other.men for other in closest(game, group)):
            answer = deck.draw(game, home.seat)
            game.tell(RetaliationEvent(FEIGNING, man=man, drawn=answer))
            dies = not answer.red
    if dies:
        yield from lose(game, group, man, "killed", home.seat, FEIGNING)
