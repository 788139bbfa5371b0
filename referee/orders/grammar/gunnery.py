"""Ordnance, artillery and vehicles."""

import re
from collections.abc import Iterator
from itertools import product

from referee.orders.errors import Unreadable
from referee.orders.grammar.forms import ANY_GROUP, AT, WITH, Forms, Words
from referee.orders.grammar.writer import UNNAMED, Writer
from referee.orders.names import Names
from referee.orders.words import ENEMY, FIRE, MEN, NUMBER
from referee.rules.combat.explosives import CallArtillery
from referee.rules.combat.ordnance import Round, Shell, Slot, pieces
from referee.rules.model.questions import Illegal, Order
from referee.rules.vehicles.actions import ButtonUp, FireSmoke, Overrun, Unbog

form = Forms()

_ROUND = re.compile(
    rf"({MEN})??(?:(?:^| )(turret|secondary|panzerfaust))?(?:(?:^| )with ({FIRE}))?"
    rf"( ?aiming at crew)?(?: ?with (hero(?: {NUMBER})?))?"
)


def _pieces(names: Names, group: str, man: Words, which: Words) -> list[tuple[int, Slot]]:
    found = [(number, slot) for number in names.anyone(group, man) for slot in pieces(names.person(number))]
    if which:
        return [each for each in found if (each[1] == "turret") == (which == "turret") and each[1] != "weapon"]
    return found[:1] if man else found


@form("B: shell A with fire 1", rf"(?:shell|mortar) (?:at )?({ENEMY})(?:(?: by|:|,)? (.+))?")
def shell(names: Names, group: str, target: str, rounds: Words) -> Iterator[Order]:
    written = [_ROUND.fullmatch(part) for part in (rounds or "").split(", ")]
    matches = [match for match in written if match]
    if len(matches) < len(written) or len(matches) > 4:
        raise Unreadable("write each piece as: by NAME with fire 1")
    gunners = [_pieces(names, group, match[1], match[2]) for match in matches]
    if not all(gunners):
        raise Illegal("25.1", f"there is no such ordnance in group {group}")
    cards = [match[3] for match in matches] + [match[5] for match in matches if match[5]]
    for chosen in product(*gunners):
        for way in names.several(cards, ["fire"] * len(cards)):
            heroes = iter(way[len(matches) :])
            each = zip(chosen, way, matches, strict=False)
            fired = (
                Round(man, card, slot, bool(m[4]), next(heroes) if m[5] else None) for (man, slot), card, m in each
            )
            yield Shell(group, tuple(fired), names.enemy(target))


@form("B: radio at A", rf"(?:radio|artillery) {AT}({ENEMY}){WITH}")
def _radio(names: Names, group: str, target: str, card: Words) -> Iterator[Order]:
    return (CallArtillery(group, each, names.enemy(target)) for each in names.cards(card, "radio"))


@form("C: overrun B", rf"overrun ({ENEMY})(?:,? (?:and )?flank ({ENEMY}))?{WITH}")
def _overrun(names: Names, group: str, target: str, flank: Words, card: Words) -> Iterator[Order]:
    flanked = names.enemy(flank) if flank else None
    return (Overrun(group, each, names.enemy(target), flanked) for each in names.cards(card, "movement"))


@form("C: button up", "button up")
def _button_up(names: Names, group: str) -> Iterator[Order]:
    yield ButtonUp(group)


@form("C: unbog", rf"unbog{WITH}")
def _unbog(names: Names, group: str, card: Words) -> Iterator[Order]:
    return (Unbog(group, each) for each in names.cards(card, "movement"))


@form("C: smoke on their B", rf"(smoke(?: {NUMBER})?) (?:on|at) {ANY_GROUP}")
def _fire_smoke(names: Names, group: str, card: str, *where: Words) -> Iterator[Order]:
    return (FireSmoke(group, each, spot) for spot in names.spots(*where) for each in names.cards(card))


@form.writer
def _spell(order: Shell | CallArtillery | Overrun | ButtonUp | Unbog | FireSmoke, writer: Writer) -> str:
    match order:
        case Shell(_, rounds, target):
            lone = writer.detail == UNNAMED and len(rounds) == 1
            fired = ", ".join(_spell_round(each, lone, writer) for each in rounds)
            return f"shell {writer.enemy(target)}{'' if lone else ' by'} {fired}"
        case CallArtillery(_, card, target):
            return f"radio at {writer.enemy(target)}{writer.using(card, kind='radio')}"
        case Overrun(_, card, target, flank):
            flanking = f" and flank {writer.enemy(flank)}" if flank else ""
            return f"overrun {writer.enemy(target)}{flanking}{writer.using(card)}"
        case ButtonUp():
            return "button up"
        case Unbog(_, card):
            return f"unbog{writer.using(card)}"
        case FireSmoke(_, card, target) if writer.names.game.cards[card].faces[0].kind == "fire":
            return f"smoke round on {writer.spot(target)} with {writer.card(card)}"
        case FireSmoke(_, card, target):
            return f"{writer.card(card, 'smoke')} on {writer.spot(target)}"


def _spell_round(each: Round, lone: bool, writer: Writer) -> str:
    words = [] if lone else [writer.man(each.man), *[each.slot] * (each.slot != "weapon")]
    words += [f"with {writer.card(each.card)}", *["aiming at crew"] * each.at_crew]
    return " ".join(words + ([] if each.hero is None else [f"with {writer.card(each.hero, 'hero')}"]))
