"""Radio contact between allied seats (41.7)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, need
from referee.rules.combat.explosives import CallArtillery, carried
from referee.rules.combat.malfunction import break_weapon, threshold
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import TurnBegins
from referee.rules.model.hooks import Special, after_action, at, check_action, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, Question
from referee.rules.model.state import Game, Group, Man, Side, Weapon
from referee.rules.sequence.action import Action, may_act
from referee.rules.sequence.turn import renew_actions
from referee.rules.variants.common.allies import line_up_allies
from referee.rules.variants.common.events import ContactEvent, ContactLostEvent, OverToAllyEvent, PlaysFirstEvent
from referee.stored import key

RULE = "41.7"


@dataclass(slots=True)
class RadioNet(RuleState):
    """The lists are of seats."""

    in_contact: Annotated[list[int], key("in radio contact")] = field(default_factory=list)
    leading: Annotated[list[int], key("first of the allies")] = field(default_factory=list)  # from the next round
    called: Annotated[list[int], key("called artillery")] = field(default_factory=list)  # in this round
    # By a seat that has broken off its turn in this round, how many actions it had taken when it last did.
    paused: Annotated[dict[int, int], key("paused for the ally")] = field(default_factory=dict)


def out_of_contact(game: Game, seat: int) -> tuple[int, ...]:
    """The allies with whom this seat may not talk now. Before play, and once either has left it, they may."""
    side = game.sides[seat]
    if game.setting_up or side.out or not game.specials.of(RadioContact):
        return ()
    in_contact = seat in game.notes.of(RadioNet).in_contact
    return () if in_contact else tuple(ally for ally in side.allies if not game.sides[ally].out)


def _radios(men: list[Man]) -> list[tuple[Man, Weapon]]:
    return [(man, radio) for man in men if (radio := carried(man, "radio")) and not radio.broken]


def _headquarters(side: Side) -> Group | None:
    """The group of its SL, if he is unpinned and an unpinned man there has a working radio."""
    led = (group for group in side.groups if any(man.number in side.command[:1] for man in group.unpinned))
    return next((group for group in led if _radios(group.unpinned)), None)


@dataclass(frozen=True)
class MakeContact(Action, key="MakeContact"):
    card: Annotated[int, key("card")]
    untimely = (RULE, "radio contact is made in your own turn, and only in a scenario that has it")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not out_of_contact(game, side.seat):
            raise Illegal(RULE, "you have no ally who is out of contact")
        need(game, side, self.card, "radio")
        if group is not _headquarters(side):
            raise Illegal(RULE, "contact is made by the group of your SL, who is unpinned and has an unpinned radio")
        if not all(_headquarters(game.sides[ally]) for ally in out_of_contact(game, side.seat)):
            raise Illegal(RULE, "your ally's SL must be unpinned too, with an unpinned radio in his group")

    def act(self, game: Game, side: Side, group: Group) -> None:
        man, radio = _radios(group.unpinned)[0]
        deck.spend(game, side, self.card)
        card = deck.draw(game)
        made = not (card.red and card.rnc >= threshold(game, side.seat, radio.spec.fails))
        game.tell(ContactEvent(RULE, group=group, card=self.card, drawn=card, made=made))
        if made:
            game.notes.of(RadioNet).in_contact += [side.seat, *out_of_contact(game, side.seat)]
        else:
            break_weapon(game, group, man, radio, "40.4")

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if side.allies:
            yield from (cls(group.letter, card) for card in held(game, side, "radio")[:1])


@dataclass(frozen=True)
class PlayFirst(Order, key="PlayFirst"):
    """From the next round on, this seat takes its turn before its allies. It is no action."""

    untimely = (RULE, "that is said in your own turn, and only in a scenario with radio contact")

    def check(self, game: Game, asked: Question) -> None:
        side, net = asked.side, game.notes.of(RadioNet)
        if side.seat not in net.in_contact:
            raise Illegal(RULE, "allies change their order of play only while they are in radio contact")
        ahead = [seat for seat in (*net.leading, *game.order) if seat in side.team]
        if ahead[0] == side.seat:
            raise Illegal(RULE, "you already play before your ally")

    def play(self, game: Game, side: Side) -> None:
        net = game.notes.of(RadioNet)
        net.leading = [side.seat, *(seat for seat in net.leading if seat not in side.team)]
        game.tell(PlaysFirstEvent(RULE, seat=side.seat))


@dataclass(frozen=True)
class OverToAlly(Order, key="OverToAlly"):
    """The ally acts now, in the same turn. This seat goes on when he hands back or ends his part. It is no action."""

    untimely = PlayFirst.untimely

    def check(self, game: Game, asked: Question) -> None:
        side, net = asked.side, game.notes.of(RadioNet)
        if side.seat not in net.in_contact:
            raise Illegal(RULE, "allies mix their actions only while they are in radio contact")
        if game.next_seat() not in side.allies:
            raise Illegal(RULE, "your ally has no turn still to finish in this round")
        may_act(side)
        if net.paused.get(side.seat) == side.actions:
            raise Illegal(RULE, "take an action before you hand over again, or end your turn")

    def play(self, game: Game, side: Side) -> None:
        net, ally = game.notes.of(RadioNet), game.sides[game.next_seat()]
        net.paused[side.seat] = side.actions
        game.tell(OverToAllyEvent(RULE, seat=side.seat, ally=ally.seat))
        places = {side.seat: ally.seat, ally.seat: side.seat}
        game.order, game.active = [places.get(seat, seat) for seat in game.order], ally.seat
        if ally.seat not in net.paused:
            renew_actions(ally)
            game.phase = "respond"


@dataclass(frozen=True)
class RadioContact(Special):
    name = "radio contact"
    holds = "all"
    states = (RadioNet,)
    orders = (MakeContact, PlayFirst, OverToAlly)
    about = """Once play has begun, allies may talk or "share hand" only in radio contact. To make it, an SL's group
        plays a Radio card ("A: contact ally"); both SLs must be unpinned, each with an unpinned radio in his group.
        It lasts while both radios work. Then "over to ally" lets the other act in the middle of a turn, and the second
        ally may order "play first".

        Only one of the allies may call artillery in each round of turns."""
    news = {
        ContactEvent: """@item {{ G(e.group) }} called the ally by radio with #{{ e.card }}: {{ drawn(e.drawn) }},
            {{ "contact made" if e.made else "no contact" }} [{{ rule }}].""",
        ContactLostEvent: "@item The allies lost radio contact: {{ whose(e.seat) }} radio is out [{{ rule }}].",
        OverToAllyEvent: "@item {{ who(e.seat) }} broke off, for {{ whose(e.ally) }} groups to act [{{ rule }}].",
        PlaysFirstEvent: "@item {{ who(e.seat) }} will play first of the allies from the next round [{{ rule }}].",
    }

    @check_action(CallArtillery)
    def share_artillery(self, game: Game, side: Side, group: Group, order: CallArtillery) -> None:
        if any(seat in side.allies for seat in game.notes.of(RadioNet).called):
            raise Illegal("2.4", "your ally has called the artillery in this round")

    @after_action(CallArtillery)
    def note_call(self, game: Game, group: Group, order: CallArtillery) -> None:
        game.notes.of(RadioNet).called.append(group.seat)

    @on(TurnBegins)
    def end_other_rounds(self, game: Game, turn: TurnBegins) -> None:
        net, team = game.notes.of(RadioNet), turn.side.team
        net.called = [seat for seat in net.called if seat in team]
        net.paused = {seat: actions for seat, actions in net.paused.items() if seat in team}
        waiting = [seat for seat in game.order if seat not in team]
        lined = iter(line_up_allies(game, waiting, net.leading))
        game.order = [seat if seat in team else next(lined) for seat in game.order]

    @at(Stage.AFTER_END_CHECK)
    def resume_paused_turn(self, game: Game) -> None:
        if game.phase == "open" and game.active in game.notes.of(RadioNet).paused:
            game.phase = "act"

    @at(Stage.CLEANUP)
    def check_radios(self, game: Game) -> None:
        net = game.notes.of(RadioNet)
        for side in game.sides:
            if side.seat in net.in_contact and not _radios([man for _, man in side.men()]):
                net.in_contact = [seat for seat in net.in_contact if seat not in side.team]
                net.leading = [seat for seat in net.leading if seat not in side.team]
                game.tell(ContactLostEvent(RULE, seat=side.seat))

    def remarks(self, game: Game, seat: int) -> list[str]:
        paired = [side for side in game.sides if not side.out and any(not game.sides[n].out for n in side.allies)]
        if game.setting_up or game.result or not paired:
            return []
        if not game.sides[seat].allies:
            return [f"The allies are {'out of' if out_of_contact(game, paired[0].seat) else 'in'} radio contact."]
        if out_of_contact(game, seat):
            return ["You are out of radio contact, and may not talk to your ally."]
        orders = '"say to NAME: ...", "share hand" and "over to ally"'
        return [f"You are in radio contact with your ally. You may write {orders}."]
