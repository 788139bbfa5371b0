"""The guerillas of Christopher Salander's "Dalley's Desperadoes"."""

from dataclasses import dataclass

from referee.rules.combat.firepower import firers
from referee.rules.data.derived import DERIVED
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import Marksmanship
from referee.rules.model.hooks import Special, at, modify
from referee.rules.model.state import Game, Man, Number, Side
from referee.rules.sequence.setup import waiting_men
from referee.rules.variants.conditions.year import year_of
from referee.rules.variants.nations.events import SupplyEvent
from referee.rules.variants.nations.force_changes import rearm
from referee.rules.variants.nations.spain import SUPPLY_NEWS, everyone, is_short
from referee.rules.variants.nations.troop_types import Partisans

RULE = "Dalley"
AIRDROPS = 1944
ASL_NAME = "Chin"


def _chinese(man: Man) -> bool:
    return man.number in DERIVED["dalforce"].men or man.name == ASL_NAME


def _armed_with(side: Side, *kinds: str) -> list[Man]:
    return [man for man in everyone(side) if man.weapon and man.weapon.spec.kind in kinds]


@dataclass(frozen=True)
class Dalforce(Partisans):
    name = "dalforce"
    untrained = False

    @modify(Marksmanship)
    def credit_british_fire(self, game: Game, skill: Marksmanship) -> None:
        group = skill.group
        if group.seat == self.seat:
            firing = firers(game, group, skill.target) if skill.target else ()
            men = [firer.man for firer in firing if firer.firepower] if skill.target else group.unpinned
            if men and not any(map(_chinese, men)):
                skill.change = (-1, "44.3")


@dataclass(frozen=True)
class GuerillaArms(Special):
    name = "guerilla arms"
    holds = ""
    about = (
        "is short of arms until 1944: its SL has a pistol, half its rifles are Japanese, mortars and anti-tank weapons "
        "become demo charges, and its machine guns may be captured ones that jam on a red 5. From 1944 it has an "
        "automatic pistol, semi-automatic rifles, PIATs and grenade launchers."
    )
    news = {SupplyEvent: SUPPLY_NEWS}

    @at(Stage.BEFORE_SET_UP)
    def issue_arms(self, game: Game) -> None:
        side, late = self.side(game), year_of(game) >= AIRDROPS
        for man in (man for man in waiting_men(side) if man.leads == "SL"):
            rearm(game, side.seat, man, "dalforce/automatic pistol" if late else "dalforce/pistol")
        if late:
            dropped = {
                "atr": "british/piat",
                "mortar": "japanese/grenade launcher",
                "bolt-action rifle": "american/semi-automatic rifle",
            }
            for kind, weapon in dropped.items():
                for man in _armed_with(side, kind):
                    rearm(game, side.seat, man, weapon)
            return
        heavy = _armed_with(side, "mortar", "atr", "piat")
        for party in side.muster, *side.reserves:
            for man in (man for man in party.men if man in heavy):
                rearm(game, side.seat, man, "british/bolt-action rifle")
                party.gear.append(game.new_weapon("any/demo charge", side.seat))
        rifles = _armed_with(side, "bolt-action rifle")
        for man in rifles[::-1][: len(rifles) // 2]:
            rearm(game, side.seat, man, "japanese/bolt-action rifle")

    @at(Stage.BEFORE_FIRST_TURN)
    def draw_for_machine_guns(self, game: Game) -> None:
        side = self.side(game)
        gunners = _armed_with(side, "lmg", "mmg")
        if gunners and year_of(game) < AIRDROPS and is_short(game, side, "machine gun", RULE):
            for man in gunners:
                assert man.weapon
                rearm(game, side.seat, man, f"dalforce/captured {man.weapon.spec.kind}")


@dataclass(frozen=True)
class ChineseAsl(Special):
    name = "chinese asl"
    holds = ""

    @at(Stage.BEFORE_SET_UP)
    def appoint_asl(self, game: Game) -> None:
        for man in [man for man in waiting_men(self.side(game)) if man.leads == "ASL"][:1]:
            man.name, man.panic, man.rout = ASL_NAME, man.panic + 1, man.rout + 1

    @modify(Value.HAND_SIZE)
    def cut_hand(self, game: Game, number: Number) -> None:
        losses = self.side(game).losses
        number.value -= any(loss.name == ASL_NAME and loss.fate in ("killed", "routed") for loss in losses)
