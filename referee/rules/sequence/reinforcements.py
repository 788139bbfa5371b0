"""Reinforcements (35)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, holding, need, terrain_kind, unlike
from referee.rules.men.leaders import enlist
from referee.rules.men.values import names
from referee.rules.model.hook_objects import EndingActions
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Illegal, Order, Question, enemy_group
from referee.rules.model.state import Game, Group, Laid, Side, Spot, Waiting
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement import flanking, group_transfer
from referee.rules.movement.man_transfer import add_group
from referee.rules.movement.moves import SIDEWAYS, Move
from referee.rules.movement.ranges import adjacent, behind, opposite
from referee.rules.movement.terrain_cards import terrain_face
from referee.rules.sequence.action import may_act
from referee.rules.sequence.events import EntersEvent
from referee.rules.sequence.lineup import LineUp, check_line_ups, form, outfit
from referee.rules.vehicles.damage import barred, enter_bad_ground
from referee.stored import key


def due(game: Game, side: Side) -> Waiting | None:
    return next((waiting for waiting in side.reserves if waiting.after < game.deck.number), None)  # 35.2


@dataclass(frozen=True)
class Enter(Order, key="Enter"):
    card: Annotated[int, key("card")]
    chit: Annotated[int, key("chit")] = 0
    flank: Annotated[Spot | None, key("flank")] = None
    cover: Annotated[tuple[int, int] | None, key("cover")] = None  # a Concealed card and a terrain card (35.4)
    line: Annotated[LineUp | None, key("line")] = None
    usual: ClassVar[bool] = False  # a rule object's kind of entry that a plain "enter" stands for

    def party(self, game: Game, side: Side) -> Waiting | None:
        return due(game, side)

    def letter(self, game: Game, waiting: Waiting) -> str:
        return "Z" if waiting.either_flank and game.cards[self.card].red else "E"  # 35.1, 48.33

    def check(self, game: Game, asked: Question) -> None:
        side = asked.side
        may_act(side)
        waiting = self.party(game, side)
        if not waiting:
            raise Illegal("35.1", "you have no reinforcements that are due")
        holding(side, self.card)
        letter = self.letter(game, waiting)
        if group_transfer.claimed(side, letter):
            raise Illegal(
                "48.33" if waiting.either_flank else "35.1",
                f"reinforcements enter as group {letter}, and that letter is taken",
            )
        flank_card = need(game, side, self.card, "movement").flank
        if (self.chit or self.flank) and not flank_card:
            raise Illegal("35.3", "without a Flank card reinforcements enter at chit 0")
        if self.chit and waiting.men[0].afv:
            raise Illegal("43.42", "a vehicle enters at chit 0")
        if self.chit and not 0 < self.chit <= side.highest_at_start:
            raise Illegal("35.3", f"they may enter at chit {side.highest_at_start} at most")
        if self.flank:
            flanking.check_flank(game, Group(0, side.seat, letter), enemy_group(game, side, self.flank))
        # To the rules of nations and conditions it is a sideways move by a new group.
        Move(letter, self.card, SIDEWAYS).check_by_specials(game, side, Group(0, side.seat, letter))
        if self.cover:
            game.announce(EndingActions(side))
            self._check_cover(game, side, *self.cover)
            laid = Laid(self.cover[1], terrain_kind(game, side, game.cards[self.cover[1]].faces[0].kind))
            if refusal := barred(game, Group(0, side.seat, letter, waiting.men), laid):
                raise Illegal(*refusal)
        if self.line:
            check_line_ups(game, side.seat, waiting, [self.line])

    def _check_cover(self, game: Game, side: Side, concealed: int, terrain: int) -> None:
        holding(side, self.card, concealed, terrain)
        need(game, side, concealed, "concealed")
        if GROUND[terrain_face(game, side, terrain).kind].mined:
            raise Illegal("24.3", "a Minefield goes on an enemy group")
        if side.actions:
            raise Illegal("35.4", "entering in terrain must be all that you do this turn")

    def play(self, game: Game, side: Side) -> None:
        waiting = self.party(game, side)
        assert waiting
        side.reserves.remove(waiting)
        enlist(side, waiting.men)
        group = form(
            game, side, waiting, self.letter(game, waiting), self.line or outfit([list(waiting.men)], waiting)[0]
        )
        group.chit, group.acted, group.shifted = self.chit, True, True
        add_group(side, group)
        side.actions += 1
        side.free_actions += bool(side.doctrine.moves_freely)  # 45.11
        deck.spend(game, side, self.card)
        if self.cover:
            concealed, terrain = self.cover
            deck.spend(game, side, concealed)
            deck.lay(game, side, terrain)
            group.terrain = Laid(terrain, terrain_kind(game, side, game.cards[terrain].faces[0].kind))
            side.spent = "35.4"
        game.tell(EntersEvent("35.2", group=group, men=names(group.men), chit=self.chit, name=group.ground.name))
        enter_bad_ground(game, group, entering=True)
        for other in game.enemies(side.seat):
            passed = adjacent(group, other) and behind(group, other) and opposite(game, other, side.seat)
            if passed or other.spot == self.flank:
                flanking.flank(game, group, other, "35.3")

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        side = asked.side
        if side.reserves and due(game, side):
            terrain = [card for card in side.hand if game.cards[card].faces[0].kind in GROUND]
            for card in {
                (game.cards[each].red, game.cards[each].faces): each for each in held(game, side, "movement")[::-1]
            }.values():
                yield cls(card)
                if side.highest_at_start > 0:
                    yield cls(card, side.highest_at_start)
                for concealed in held(game, side, "concealed")[:1]:
                    yield from (cls(card, cover=(concealed, each)) for each in unlike(game, terrain))


@dataclass(frozen=True)
class EnterAs(Enter, key="EnterAs"):
    """At a letter of the player's choice, where a rule object offers some."""

    to: Annotated[str, key("to")] = "E"
    untimely = ("35.1", "reinforcements pick their letter only where a scenario says so, in your own turn")

    def letter(self, game: Game, waiting: Waiting) -> str:
        return self.to

    def check(self, game: Game, asked: Question) -> None:
        if self.to not in (letters := _entrances(game, asked.side)):
            raise Illegal("35.1", f"your reinforcements enter as {' or '.join(letters)}")
        super().check(game, asked)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        for each in Enter.candidates(game, asked):
            yield from (cls(each.card, each.chit, cover=each.cover, to=to) for to in _entrances(game, asked.side))


def _entrances(game: Game, side: Side) -> list[str]:
    return [letter for special in game.specials.of(Special) if special.binds(side.seat) for letter in special.entrances]
