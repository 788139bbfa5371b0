"""The count at the end: who else is lost, and what ground is worth (Historical Campaign rules B, H, I and M)."""

from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.combat.attack import printed_cover
from referee.rules.combat.events import LostEvent
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import ChitScore
from referee.rules.model.hooks import Special, at, modify
from referee.rules.model.outcomes import Fate, Loss
from referee.rules.model.state import REAR, Game, Group
from referee.rules.movement.ranges import behind
from referee.rules.variants.campaign.terrain_limits import card_kind


def _write_off(game: Game, group: Group, fate: Fate, by: int, rule: str) -> None:
    """Play is over, so no weapon is dropped and nobody is asked to stand guard."""
    side = game.sides[group.seat]
    for man in (*group.men, *group.leaving):
        side.losses.append(Loss(man.number, man.name, fate, by, man.hull.worth if man.hull else 0))
        game.tell(LostEvent(rule, group=group, man=man, fate=fate))
        if man.hull:
            deck.void_credit(game, man.hull)
    group.men, group.leaving = [], []
    deck.clear_group(game, group)
    side.groups.remove(group)


@dataclass(frozen=True)
class CutOff(Special):
    name = "cut off"
    about = "loses, as routed, every man who is behind the enemy's leading group when the game ends."

    @at(Stage.GAME_END)
    def rout_men_behind(self, game: Game) -> None:
        side = self.side(game)
        enemies = [group for group in game.enemies(side.seat) if group.men and group.letter not in REAR]
        if leader := max(enemies, key=lambda group: group.chit, default=None):
            for group in [group for group in side.groups if behind(group, leader) and group.letter not in REAR]:
                _write_off(game, group, "routed", leader.seat, "Historical B")


@dataclass(frozen=True)
class Pockets(Special):
    name = "pockets"
    holds = "either"
    about = "loses, as prisoners, the men of any group that is encircled when the game ends."

    @at(Stage.GAME_END)
    def capture_encircled(self, game: Game) -> None:
        ringed = [(g, game.find(g.encirclers[0])) for g in game.groups() if g.encirclers and self.binds(g.seat)]
        for group, captor in ringed:
            if captor:
                _write_off(game, group, "captured", captor.seat, "Historical M")


@dataclass(frozen=True)
class Breakthrough(Special):
    name = "breakthrough"
    about = (
        "scores double for a group at chit 4 or beyond, or in Buildings at any chit. "
        "The enemy loses no points for a chit below 0."
    )

    @modify(ChitScore)
    def double_ground(self, game: Game, score: ChitScore) -> None:
        group = score.group
        if group.seat != self.seat:
            if group.chit < 0:
                score.times = 0, "Historical H"
        elif group.chit >= 4 or card_kind(game, group.laid) == "buildings":
            score.times = 2 * score.times[0], "Historical H"


@dataclass(frozen=True)
class HouseToHouse(Special):
    name = "house to house"
    holds = "either"
    about = "scores for range chits only in Buildings at chit 2 or beyond, times the Buildings' cover."

    @modify(ChitScore)
    def score_by_cover(self, game: Game, score: ChitScore) -> None:
        group = score.group
        if self.binds(group.seat):
            housed = group.chit > 1 and card_kind(game, group.laid) == "buildings"
            score.times = -printed_cover(game, group) * housed, "Historical I"
