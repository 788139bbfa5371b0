"""The orders of the newsletter's equipment: those of rules/variants/equipment."""

from collections.abc import Iterable, Iterator

from referee.orders.grammar.forms import ANY_GROUP, AT, WITH, Forms, Words
from referee.orders.grammar.gunnery import shell
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names, find_men, roll
from referee.orders.words import CARD, ENEMY, LETTER, MEN, one_of, tidy
from referee.rules.model.questions import Choose, Order
from referee.rules.movement.moves import SIDEWAYS
from referee.rules.shipped import ROSTER
from referee.rules.variants.equipment.grenades import FireGas, FireGrenade
from referee.rules.variants.equipment.medics import TreatDying, TreatWound, dying_in
from referee.rules.variants.equipment.mine_clearing import Flail, SwitchMode
from referee.rules.variants.equipment.tank_escorts import ChangePlace, Place
from referee.rules.variants.equipment.vehicle_smoke import FirePhosphorus
from referee.rules.vehicles.actions import FireSmoke

form = Forms()
_FIRE = "(?:(?:fires?|launch(?:es)?|shoots?|lobs?) )?(?:an? )?"
_VEHICLES = {tidy(card.name) for cards in ROSTER.values() for card in cards.values() if card.machine}
_VEHICLE = f"(?:the |their )?{one_of({'tank', 'vehicle', *_VEHICLES})}"
_MEN = "(?:the |my )?(?:men|infantry|riders)"
_GO = "(?:(?:go|goes|get|gets|move|moves) )?"
_PLACE = (
    rf"(?:({_GO}behind|follows?) {_VEHICLE}|({_GO}(?:ahead|in front) of) {_VEHICLE}"
    rf"|dismounts?|(?:gets?|jumps?) off {_VEHICLE}){WITH}"
)


@form("C: men behind the vehicle", f"(?:{_MEN} )?{_PLACE}")
def _change_place(names: Names, group: str, behind: Words, ahead: Words, card: Words) -> Iterator[Order]:
    place: Place = "behind" if behind else "ahead" if ahead else "dismounting"
    return (ChangePlace(group, each, SIDEWAYS, place=place) for each in names.cards(card, "movement"))


@form("the riders in C dismount", rf"{_MEN} (?:in|of) (?:group |my )?({LETTER}) {_PLACE}")
def _change_place_of(names: Names, letter: str, *rest: Words) -> Iterable[Order]:
    return _change_place(names, letter.upper(), *rest)


@form("A: rifle grenade at B", rf"{_FIRE}(rifle )?grenades? {AT}({ENEMY}){WITH}")
def _grenade(names: Names, group: str, rifle: Words, target: str, card: Words) -> Iterator[Order]:
    if not rifle and FireGrenade not in names.asked.accepts:  # the Japanese grenade launcher is a mortar
        return iter(shell(names, group, target, f"with {card}" if card else None))
    return (FireGrenade(group, each, names.enemy(target)) for each in names.cards(card, "fire"))


@form("A: gas at B", rf"{_FIRE}gas(?:ses)?(?: canister)? {AT}({ENEMY}){WITH}(?:(?: \+| and) ({CARD}))?")
def _gas(names: Names, group: str, target: str, card: Words, other: Words) -> Iterator[Order]:
    said = [other, card] if card and card.startswith("smoke") else [card, other]
    return (
        FireGas(group, fire, names.enemy(target), (smoke,)) for fire, smoke in names.several(said, ["fire", "smoke"])
    )


@form("C: phosphorus at B", rf"{_FIRE}(?:(?:white )?phosphoro?us|wp) {AT}({ENEMY}){WITH}")
def _phosphorus(names: Names, group: str, target: str, card: Words) -> Iterator[Order]:
    return (FirePhosphorus(group, each, names.enemy(target)) for each in names.cards(card, "smoke"))


@form("C: smoke round on their B with fire 1", rf"smoke round (?:on|at) {ANY_GROUP} with ({CARD})")
def _smoke_round(names: Names, group: str, own: Words, either: Words, enemy: Words, card: str) -> Iterator[Order]:
    return (FireSmoke(group, each, spot) for spot in names.spots(own, either, enemy) for each in names.cards(card))


@form(
    "A: treat the dying", r"(?:(?:the )?medic )?(?:treats?|saves?) (?:the )?(?:dying|casualty|casualties)(?: m[ae]n)?"
)
def _treat_dying(names: Names, group: str) -> Iterator[Order]:
    yield TreatDying(group)


@form("A: treat Wolff", rf"(?:(?:the )?medic )?(?:treats?|bandages?) ({MEN})")
def _treat(names: Names, group: str, man: str) -> Iterator[Order]:
    dying = {each.man.number for each in dying_in(names.game, names.group(group))}
    if man in ("wounded", "the wounded", "the wounded man"):
        return (TreatWound(group, each) for each in names.anyone(group, None))
    if dying & {*find_men(man, roll(names.side))}:
        return iter([TreatDying(group)])
    return iter([TreatWound(group, names.man(man))])


@form(
    "medic treats Wolff",
    rf"(?:(?:have )?(?:the |my )?medic (?:treats?|saves?|bandages?|patch(?:es)? up)|treat) ({MEN})",
)
def _treat_by_name(names: Names, man: str) -> Iterator[Order]:
    for group in names.side.groups:
        if any(each.secondary and each.secondary.spec.kind == "medical kit" for each in group.men):
            dying = man.endswith(("dying", "dying man"))
            yield from _treat_dying(names, group.letter) if dying else _treat(names, group.letter, man)


@form(
    "C: start sweeping", r"(?:switch(?:es)? to )?(?:(?:start|begin)s? sweeping|sweep mode|(stops? sweeping|fire mode))"
)
def _mode(names: Names, group: str, stops: Words) -> Iterator[Order]:
    yield SwitchMode(group, "fire" if stops else "sweep")


@form(
    "C: flail mines under B",
    rf"(?:flails?|sweeps?(?= (?:the )?mine.* (?:under|on|at) ))(?: (?:the )?(?:mines|minefield))?"
    rf"(?: (?:under|on|at) (?:my )?({LETTER}))?{WITH}",
)
def _flail(names: Names, group: str, under: Words, card: Words) -> Iterator[Order]:
    letters = [under.upper()] if under else [each.letter for each in names.side.groups if each.ground.mined] or [group]
    return (Flail(group, each, SIDEWAYS, under=letter) for letter in letters for each in names.cards(card, "movement"))


_PLACES = {"behind": "men behind the vehicle", "ahead": "men ahead of the vehicle", "dismounting": "dismount"}


@form.writer
def _spell(
    order: ChangePlace | FireGrenade | FireGas | FirePhosphorus | TreatDying | TreatWound | SwitchMode | Flail,
    writer: Writer,
) -> str:
    match order:
        case ChangePlace(card=card, place=place):
            return _PLACES[place] + writer.using(card)
        case FireGrenade(_, card, target):
            return f"rifle grenade at {writer.enemy(target)}{writer.using(card, kind='fire')}"
        case FireGas(_, card, target, (smoke,)):
            return f"gas at {writer.enemy(target)} with {writer.card(card, 'fire')} + {writer.card(smoke, 'smoke')}"
        case FirePhosphorus(_, card, target):
            return f"phosphorus at {writer.enemy(target)}{writer.using(card, kind='smoke')}"
        case TreatWound(_, man):
            return f"treat {writer.man(man)}"
        case SwitchMode(_, mode):
            return "start sweeping" if mode == "sweep" else "stop sweeping"
        case Flail(card=card, under=under):
            return f"flail mines under {under}{writer.using(card)}"
    return "treat the dying"


_BEHIND = "behind VEHICLE, follow/trail VEHICLE, rear/back of VEHICLE, fall/tuck in behind"
_AHEAD = "ahead/front of VEHICLE, in front of VEHICLE, lead/precede/screen VEHICLE"
form.synonyms(ChangePlace, _BEHIND, place="behind")
form.synonyms(ChangePlace, _AHEAD, place="ahead")
form.synonyms(
    ChangePlace,
    """dismount/debus/disembark, dismount riders/men/infantry, off VEHICLE, off/out of VEHICLE, down from/off VEHICLE,
    dismount from VEHICLE""",
    if_legal="jump/hop/climb/get off/down, bail out, unload riders/men/infantry/passengers",
    place="dismounting",
)
form.synonyms(Choose, "behind, follow, trail, rear", answer="go behind")
form.synonyms(Choose, "ahead, front, lead, precede, screen", answer="go ahead")
form.synonyms(Choose, "ride, mount, aboard, on board/top, hop/climb/get/jump on, on VEHICLE", answer="ride")
form.synonyms(FireGrenade, "grenade/nade/rg, rifle grenade, grenade launcher")
form.synonyms(FireGas, "gas, gasses, gas canister/grenade/round/attack/shell, canister, poison/tear gas")
form.synonyms(
    FirePhosphorus, "phosphorus/phosphorous/phos/wp, white phosphorus/phosphorous/phos, willie/willy pete/peter"
)
_TREATING = """treat/bandage/heal/tend, patch ... up, first aid, give ... first aid, give ... aid,
    tend/attend/see to, medical aid/attention, medic/doc/corpsman ... help/save/aid/fix,
    medic/doc/corpsman ... work/look on/at/after, medic/doc/corpsman to/on/for, dress ... wound"""
form.synonyms(TreatWound, _TREATING)
form.synonyms(TreatDying, _TREATING)
form.synonyms(
    SwitchMode,
    """start/begin ... sweeping/flailing, sweep/sweeping/flail/clearing mode, switch/change to sweeping,
    switch/change/go to/into sweep/sweeping mode, lower/engage/start/deploy/drop flail, flail on/down,
    turn/switch on flail""",
    if_legal="sweep/flail, sweep/flail for mines",
    mode="sweep",
)
form.synonyms(
    SwitchMode,
    """stop/cease/quit/end/finish sweeping/flailing, fire/firing/gun/combat mode, raise/lift/stop/disengage flail,
    switch/change/go to/into fire/firing/gun/combat mode, switch/change/go back to fire/firing/gun/combat mode,
    flail off/up, turn/switch off flail""",
    mode="fire",
)
form.synonyms(Flail, if_legal="flail/sweep, flail/sweep/clear/remove mine/minefield, flail/sweep/clear path/lane/way")
form.synonyms(Choose, "detect/sweep/search/check, detector, look for mines", answer="detect mines")
form.synonyms(Choose, "not detect/sweep/search/check/bother, skip", answer="do not detect")
