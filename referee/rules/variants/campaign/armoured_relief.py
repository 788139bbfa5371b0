"""A vehicle that is drawn for, and comes when its owner likes (Historical Campaign rule O)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Question
from referee.rules.model.state import Game, Man, Side, Waiting
from referee.rules.sequence.reinforcements import Enter, due
from referee.rules.sequence.setup import recruit, waiting_men
from referee.rules.variants.campaign.events import ReliefEvent
from referee.stored import key

RULE = "Historical O"


@dataclass(slots=True)
class ReliefVehicle(RuleState):
    per_nation = True
    number: Annotated[int | None, key("vehicle")] = None  # the card that was drawn


def _waiting(game: Game, side: Side) -> Waiting | None:
    number = game.notes.of(ReliefVehicle, side.nation).number
    return next((party for party in side.reserves if [man.number for man in party.men] == [number]), None)


@dataclass(frozen=True)
class EnterVehicle(Enter, key="EnterVehicle"):
    to: Annotated[str, key("to")] = "Z"
    untimely = (RULE, "a vehicle picks its flank only where a scenario has you draw for one, in your own turn")

    def party(self, game: Game, side: Side) -> Waiting | None:
        return _waiting(game, side)

    def letter(self, game: Game, waiting: Waiting) -> str:
        return self.to

    def check(self, game: Game, asked: Question) -> None:
        if self.to not in ("Z", "E"):
            raise Illegal(RULE, "the vehicle enters as Z or E")
        super().check(game, asked)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        """A plain entry brings it in as E, unless others wait ahead of it."""
        if party := _waiting(game, asked.side):
            for to in "Z" if party is due(game, asked.side) else "ZE":
                yield from (
                    cls(each.card, cover=each.cover, to=to) for each in Enter.candidates(game, asked) if not each.chit
                )


@dataclass(frozen=True)
class ArmouredRelief(Special):
    name = "armoured relief"
    holds = "either"
    states = (ReliefVehicle,)
    orders = (EnterVehicle,)
    about = (
        "draws as deck 2 begins, and adds the number to its first vehicle's card number. That vehicle may enter at any "
        'time: "enter vehicle as Z", or as E. If it is still waiting as deck 3 begins, a second number is added. '
        "If there is no such vehicle, none comes."
    )
    news = {
        ReliefEvent: "@item {{ who(e.seat) }} drew for a vehicle: {{ e.base }} + {{ drawn(e.drawn) }} "
        "is card {{ e.number }}, "
        "{{ 'the %s, which may now enter as Z or E' % e.man if e.man else 'which is no free vehicle, so none comes' }} "
        "[{{ rule }}]."
    }

    @at(Stage.BEFORE_SET_UP)
    def keep_drawn_vehicle(self, game: Game) -> None:
        """In a second round (scenario K), a vehicle that was drawn in the first waits again."""
        for side in game.sides:
            if self.binds(side.seat) and (number := game.notes.of(ReliefVehicle, side.nation).number):
                _send_for(game, side, number)

    @at(Stage.NEW_DECK)
    def draw_for_vehicle(self, game: Game) -> None:
        for side in game.sides:
            if not self.binds(side.seat) or side.out:
                continue
            if game.deck.number == 2:
                _draw_for(game, side, 30 if side.nation == "german" else 31)
            elif game.deck.number == 3 and (party := _waiting(game, side)):
                side.reserves = [each for each in side.reserves if each is not party]
                _draw_for(game, side, party.men[0].number)


def _send_for(game: Game, side: Side, number: int) -> Man:
    card = game.data.roster[side.nation][number]
    tank = recruit(game, side.seat, number, card, card.name)
    side.reserves.append(Waiting([tank], [], after=1))
    game.notes.of(ReliefVehicle, side.nation).number = number
    return tank


def _draw_for(game: Game, side: Side, base: int) -> None:
    card = deck.draw(game, side.seat)
    number, tank = base + card.rnc, None
    men = [man for _, man in side.men()] + waiting_men(side)
    used = {man.number for man in men} | {loss.number for loss in side.losses}
    game.notes.of(ReliefVehicle, side.nation).number = None
    if (
        (found := game.data.roster[side.nation].get(number))
        and found.machine
        and not found.machine.towed
        and number not in used
    ):
        tank = _send_for(game, side, number)
    game.tell(ReliefEvent(RULE, seat=side.seat, base=base, drawn=card, number=number, man=tank))
