"""Weapons that jam while an attack is resolved (19)."""

from referee.rules.cardplay import deck
from referee.rules.combat.casualties import disarm, release_assistant
from referee.rules.combat.events import MalfunctionEvent, StoppageEvent
from referee.rules.combat.firepower import Firer
from referee.rules.corrections import MALFUNCTION_DRAW, MORTAR_NOT_AT_RISK, WOUNDED_FLAME_IS_IDLE
from referee.rules.model.cards import Card
from referee.rules.model.hook_kinds import Value
from referee.rules.model.state import Game, Group, Man, Weapon
from referee.rules.model.tally import Tally


def threshold(game: Game, seat: int, printed: int) -> int:
    """The lowest red number on which something printed to fail on this one does."""
    return game.value(Value.MALFUNCTION, printed, seat)


def check_weapons(game: Game, group: Group, firing: list[Firer], card: Card, strength: Tally) -> bool:
    """After one man's draw. Weakens the attack if need be, and says whether it goes on."""
    armed = [firer for firer in firing if firer.weapon]
    if not card.red or not armed:
        return True
    prone = [firer for firer in armed if card.rnc >= _fails(game, group, firer) and _in_use(game, firer)]
    flames = [firer for firer in prone if firer.weapon and firer.weapon.spec.flame]
    usual = threshold(game, group.seat, 6)  # 19.1
    if flames:
        man, rule = _among(game, group, flames), "22.3"
    elif any(firer.weapon and firer.weapon.owner != group.seat for firer in prone):
        man, rule = _among(game, group, [firer for firer in prone if _fails(game, group, firer) < usual]), "20.741"
    elif card.rnc >= usual and len(armed) == 1 and not _others_armed(game, group, armed[0].man):
        man, rule = armed[0].man, "19.11"
    elif card.rnc >= usual:
        man, rule = deck.pick(game, group, group.men, "malfunction"), "19.13"
    elif prone:
        man, rule = _among(game, group, prone), "19.15"
    else:
        return True
    _jam(game, group, man, firing, strength, rule)
    return bool(firing)  # 19.11


def _in_use(game: Game, firer: Firer) -> bool:
    """Whether the weapon itself fires, and so can fail on its own number."""
    assert firer.weapon
    if firer.weapon.spec.flame and not firer.firepower:
        return not game.corrected(WOUNDED_FLAME_IS_IDLE)  # 33.2
    return not _small_arms(game, firer.weapon)


def _small_arms(game: Game, weapon: Weapon) -> bool:
    """A mortar's firepower is its gunner's small arms (26.3)."""
    return weapon.spec.lobs and game.corrected(MORTAR_NOT_AT_RISK)


def _others_armed(game: Game, group: Group, man: Man) -> bool:
    return game.corrected(MALFUNCTION_DRAW) and any(other.weapon for other in group.men if other is not man)


def _fails(game: Game, group: Group, firer: Firer) -> int:
    assert firer.weapon
    printed = firer.weapon.spec.fails
    if firer.bracketed:
        printed -= 1  # 19.15
    if firer.weapon.owner != group.seat:
        printed = min(printed, 5)  # 20.741
    return threshold(game, group.seat, printed)


def _among(game: Game, group: Group, firers: list[Firer]) -> Man:
    return deck.pick(game, group, [firer.man for firer in firers], "malfunction")


def _jam(game: Game, group: Group, man: Man, firing: list[Firer], strength: Tally, rule: str) -> None:
    firer = next((each for each in firing if each.man is man), None)
    gunner = group.gunner(man) if man.serves is not None else None
    if not man.weapon and game.corrected(MALFUNCTION_DRAW):
        gunner = None  # an unarmed man costs nothing, even as an assistant
    if firer and firer.weapon and (rule == "19.11" or not _small_arms(game, firer.weapon)):
        firing.remove(firer)
        loss = (firer.firepower + 1) // 2  # 19.13
        strength.add("malfunction", -loss, "19.13")
        break_weapon(game, group, man, firer.weapon, rule, loss)
    elif man.weapon and (man.pinned or man.weapon.broken):
        break_weapon(game, group, man, man.weapon, "19.14")
    elif not man.pinned and gunner and any(each.man is gunner for each in firing) and _machine_gun(gunner):
        strength.add("stoppage", -1, "19.13")
        game.tell(StoppageEvent("19.13", group=group, man=man, loss=1))
    else:
        game.tell(StoppageEvent("19.13", group=group, man=man, loss=0))


def _machine_gun(gunner: Man) -> bool:
    return gunner.weapon is not None and not gunner.weapon.spec.ordnance


def break_weapon(game: Game, group: Group, man: Man, weapon: Weapon, rule: str, loss: int = 0) -> None:
    ruined = "19.2" if weapon.broken else "20.741" if weapon.owner != group.seat else ""
    ruined = ruined or rule * game.value(Value.JAM_RUINS, 0, group.seat)
    game.tell(MalfunctionEvent(ruined or rule, group=group, man=man, weapon=weapon, loss=loss, ruined=bool(ruined)))
    weapon.broken, weapon.acquired = True, None  # 27.2
    if ruined:
        destroy(group, man, weapon)


def destroy(group: Group, man: Man, weapon: Weapon) -> None:
    release_assistant(group, weapon)
    disarm(man, weapon)
