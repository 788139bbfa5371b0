"""Every form of order: a pattern, and the orders that words of that pattern could mean.

A form yields one order for each way of choosing the cards and men that were left unnamed; reading.py keeps the
legal ones. The patterns are regular expressions rather than a Lark grammar because a refusal has to name the
nearest whole order, not the token at which a parser stopped.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, product
from typing import Any, NamedTuple

from referee.orders.errors import Unreadable
from referee.orders.names import Names, bare
from referee.orders.words import AND, CARD, CARDS_, ENEMY, FIGURE, LETTER, MEN, NUMBER, TERRAIN, fold, tidy
from referee.rules.asking import Choose, Decline, Illegal, Order, options
from referee.rules.attack import Conceal
from referee.rules.cards import CARDS
from referee.rules.casualties import Panic
from referee.rules.combat import CloseCombat
from referee.rules.crews import Arrange, ChangeGuard, Crew, Uncrew
from referee.rules.discards import Discard
from referee.rules.driving import ButtonUp, FireSmoke, Overrun, Unbog
from referee.rules.explosives import CallArtillery
from referee.rules.fieldworks import Entrench, LaySmoke
from referee.rules.fire import Fire
from referee.rules.ground import GROUND
from referee.rules.infiltration import Attempt, Infiltrate, Withdraw, lurking
from referee.rules.lineup import LineUp
from referee.rules.mines import ClearMines
from referee.rules.movement import ADVANCE, RETREAT, SIDEWAYS, Move, RemoveWire, Swap
from referee.rules.ordnance import Round, Shell, Slot, pieces
from referee.rules.rally import Hero, Rally
from referee.rules.reinforcements import Enter
from referee.rules.setup import Deploy, Place
from referee.rules.snipers import SniperCheck
from referee.rules.specials.banzai import CancelBanzai, Counterattack, DeclareBanzai, Storm
from referee.rules.specials.night import Observe, Starshell
from referee.rules.specials.summons import Summon
from referee.rules.state import Spot
from referee.rules.terrain import Respond, TakeTerrain, offered
from referee.rules.transfer import Receive, Transfer
from referee.rules.turn import EndTurn
from referee.rules.weapons import Abandon, GiveUp, HandOver, PickUp, Repair, within_reach

Meanings = Callable[..., Iterable[Order]]
Words = str | None


class Form(NamedTuple):
    pattern: re.Pattern[str]
    example: str
    meanings: Meanings


FORMS: list[Form] = []
GROUP = rf"(?:group |my )?({LETTER})(?::| -|,)? "
WITH = rf"(?: with ({CARD}))?"
ORDER = rf"(?:,? order:? ({MEN}))?"
ANY_GROUP = rf"(?:(?:my|our) (?:group )?({LETTER})|({LETTER})|({ENEMY}))"
AT = "(?:at |on |into |against )?"


def form(example: str, pattern: str) -> Callable[[Meanings], Meanings]:
    """A form whose example starts with a letter is a group's action, and gets that letter first."""

    def register(meanings: Meanings) -> Meanings:
        def of_group(names: Names, letter: str, *rest: Any) -> Iterable[Order]:
            return meanings(names, letter.upper(), *rest)

        if example[1] == ":":
            FORMS.append(Form(re.compile(f"{GROUP}(?:{pattern})"), example, of_group))
        else:
            FORMS.append(Form(re.compile(pattern), example, meanings))
        return meanings

    return register


@form("A: advance", rf"(?:move )?(advance|forward|retreat|back|sideways|ford){WITH}")
def _move(names: Names, group: str, way: str, card: Words) -> Iterator[Order]:
    ways = {"advance": ADVANCE, "forward": ADVANCE, "retreat": RETREAT, "back": RETREAT}
    cards = names.cards(card, "movement")
    if way == "ford" and not card:
        cards = [each for each in cards if CARDS[each].faces[0].ford] or cards
    return (Move(group, each, ways.get(way, SIDEWAYS)) for each in cards)


@form("A: flank B", rf"flank ({ENEMY})(?:,? (?:and )?shift to ({LETTER}))?{WITH}")
def _flank(names: Names, group: str, target: str, to: Words, card: Words) -> Iterator[Order]:
    cards = names.cards(card, "movement")
    cards = [each for each in cards if CARDS[each].faces[0].flank] or cards
    return (Move(group, each, SIDEWAYS, names.enemy(target), to=(to or "").upper()) for each in cards)


@form("A: encircle B", rf"encircle ({ENEMY}){WITH}")
def _encircle(names: Names, group: str, target: str, card: Words) -> Iterator[Order]:
    return (Move(group, each, SIDEWAYS, encircle=names.enemy(target)) for each in names.cards(card, "movement"))


@form("C: shift to D", rf"(?:shift|sideways|move sideways) to ({LETTER}){WITH}")
def _shift(names: Names, group: str, to: str, card: Words) -> Iterator[Order]:
    return (Move(group, each, SIDEWAYS, to=to.upper()) for each in names.cards(card, "movement"))


@form("A: swap with B", rf"swap (?:with )?({LETTER})(?: with ({CARDS_}))?")
def _swap(names: Names, group: str, other: str, cards: Words) -> Iterator[Order]:
    return (Swap(group, other.upper(), (way[0], way[-1])) for way in names.each(cards, 2, "movement"))


@form("A: remove wire", rf"(?:remove|clear|cut) (?:the )?wire{WITH}")
def _remove_wire(names: Names, group: str, card: Words) -> Iterator[Order]:
    return (RemoveWire(group, each) for each in names.cards(card, "movement"))


@form("A: woods", rf"(?:play |enter |into |take )?({TERRAIN})")
def _terrain(names: Names, group: str, card: str) -> Iterator[Order]:
    return (TakeTerrain(group, each) for each in names.cards(card))


@form("A: open with cower", rf"(?:play )?open(?: ground)?( under smoke)?{WITH}( under smoke)?")
def _open(names: Names, group: str, under: Words, card: Words, after: Words) -> Iterator[Order]:
    return (TakeTerrain(group, each, True, bool(under or after)) for each in names.cards(card))


_FIRE = rf"(?:fire{FIGURE}(?: {NUMBER})?|{NUMBER}|\d)"


@form(
    "B: fire 3 + fire 1 at A",
    rf"(?=fire)(?:fire (?=#))?({_FIRE}(?:(?: \+|,| and) {_FIRE}){{0,6}}) (?:at|on) ({ENEMY})(,? with.+)?",
)
def _fire(names: Names, group: str, cards: str, target: str, extras: Words) -> Iterator[Order]:
    fires = [f"fire {each}" if each.isdigit() else each for each in AND.split(cards)]
    heroes: list[tuple[str, int]] = []
    hold: tuple[int, ...] = ()
    ambush: list[Words] = []
    for extra in re.split(r",? (?=with)", extras or "")[1:]:
        if hero := re.fullmatch(rf"with (hero(?: {NUMBER})?) (?:on |for )?({MEN})", extra):
            heroes.append((hero[1], names.man(hero[2])))
        elif held := re.fullmatch(rf"without ({MEN})", extra):
            hold += names.men(held[1])
        elif not ambush and (hidden := re.fullmatch(rf"with ambush(?: ({CARD}))?", extra)):
            ambush = [hidden[1]]
        else:
            raise Unreadable("after the target may come: with hero NAME, without NAME, with ambush")
    kinds = ["fire"] * len(fires) + ["hero"] * len(heroes) + ["concealed"] * len(ambush)
    for way in names.several([*fires, *(card for card, _ in heroes), *ambush], kinds):
        doubled = tuple(zip(way[len(fires) :], (man for _, man in heroes), strict=False))
        yield Fire(
            group, tuple(sorted(way[: len(fires)])), names.enemy(target), doubled, hold, way[-1] if ambush else None
        )


_ROUND = re.compile(
    rf"({MEN})??(?:(?:^| )(turret|secondary|panzerfaust))?(?:(?:^| )with ({_FIRE}))?"
    rf"( ?aiming at crew)?(?: ?with (hero(?: {NUMBER})?))?"
)


def _pieces(names: Names, group: str, man: Words, which: Words) -> list[tuple[int, Slot]]:
    found = [(number, slot) for number in names.anyone(group, man) for slot in pieces(names.person(number))]
    if which:
        return [each for each in found if (each[1] == "turret") == (which == "turret") and each[1] != "weapon"]
    return found[:1] if man else found


@form("B: shell A with fire 1", rf"(?:shell|shoot|mortar) (?:at )?({ENEMY})(?:(?: by|:|,)? (.+))?")
def _shell(names: Names, group: str, target: str, rounds: Words) -> Iterator[Order]:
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
    return (FireSmoke(group, each, spot) for spot in _spots(names, *where) for each in names.cards(card))


@form("A: rally all with B", rf"(rally all(?: {NUMBER})?) (?:with|and|\+) ({LETTER})")
def _rally_both(names: Names, group: str, card: str, other: str) -> Iterator[Order]:
    return (Rally(group, each, also=other.upper()) for each in names.cards(card))


@form("C: rally 2 Beck Schultz", rf"(rally{FIGURE}(?: / radio)?(?: {NUMBER})?)(?:[:,]? (?:on )?({MEN}))?")
def _rally(names: Names, group: str, card: str, men: Words) -> Iterator[Order]:
    return (Rally(group, each, names.men(men)) for each in names.cards(card))


@form("A: smoke", rf"(?:lay |play )?(smoke(?: {NUMBER})?)")
def _smoke(names: Names, group: str, card: str) -> Iterator[Order]:
    return (LaySmoke(group, each) for each in names.cards(card))


@form("A: entrench", "entrench|dig in")
def _entrench(names: Names, group: str) -> Iterator[Order]:
    yield Entrench(group)


@form("A: sniper check", "sniper check|check for sniper")
def _sniper_check(names: Names, group: str) -> Iterator[Order]:
    yield SniperCheck(group)


@form("A: repair Beck", rf"repair( secondary| radio| mg| turret| gun(?! \d))?(?: ({MEN}))?")
def _repair(names: Names, group: str, secondary: Words, man: Words) -> Iterator[Order]:
    return (
        Repair(group, each, secondary in (" secondary", " radio", " mg"), secondary == " turret")
        for each in names.anyone(group, man)
    )


@form("A: pick up LMG with Beck", rf"pick ?up (?:the )?([a-z -]+?)(?: no (\d{{1,4}}))?(?: with ({MEN}))?{ORDER}")
def _pick_up(names: Names, group: str, what: str, exact: Words, man: Words, line: Words) -> Iterator[Order]:
    found = False
    for number in names.anyone(group, man):
        unlike = set()
        for _, weapon in within_reach(names.game, names.group(group), names.person(number)):
            fits = bare(what) in bare(f"weapon {weapon.spec.name}") and (not exact or int(exact) == weapon.id)
            if fits and (weapon.type, weapon.broken) not in unlike:
                unlike.add((weapon.type, weapon.broken))
                found = True
                yield PickUp(group, number, weapon.id, names.men(line))
    if not found:
        raise Illegal("18.2", f"no {what} is lying within reach")


@form("B: crew Schüssel + Beck", rf"crew ({MEN})(?: (?:\+|with|and) ({MEN}))?{ORDER}")
def _crew(names: Names, group: str, first: str, second: Words, line: Words) -> Iterator[Order]:
    men = names.men(first) + names.men(second)
    if len(men) != 2:
        raise Unreadable("name the gunner and his assistant")
    yield Crew(group, *_gunner_first(names, *men), names.men(line))


def _gunner_first(names: Names, one: int, other: int) -> tuple[int, int]:
    weapon = names.person(one).weapon
    return (one, other) if weapon and weapon.spec.bracketed else (other, one)


@form("B: uncrew Beck", rf"uncrew(?: (?!order)({MEN}))?{ORDER}")
def _uncrew(names: Names, group: str, man: Words, line: Words) -> Iterator[Order]:
    return (Uncrew(group, each, names.men(line)) for each in names.anyone(group, man))


@form("A: order Wolff, Beck, Hessel", rf"(?:order|reorder|arrange):? ({MEN})")
def _arrange(names: Names, group: str, line: str) -> Iterator[Order]:
    yield Arrange(group, names.men(line))


@form("A: hand over Beck to Wolff", rf"hand over (?:from )?({MEN}) to ({MEN})")
def _hand_over(names: Names, group: str, giver: str, taker: str) -> Iterator[Order]:
    yield HandOver(group, names.man(giver), names.man(taker), secondary=True)


@form("A: exchange Beck with Wolff", rf"exchange ({MEN}) (?:with|and|\+) ({MEN})")
def _exchange(names: Names, group: str, one: str, other: str) -> Iterator[Order]:
    yield HandOver(group, names.man(one), names.man(other), secondary=False)


@form("A: abandon weapon Beck", rf"(abandon|destroy) (?:weapon )?({MEN})")
def _abandon(names: Names, group: str, verb: str, man: str) -> Iterator[Order]:
    number = names.man(man)
    weapon = names.person(number).weapon
    if verb == "abandon" and not (weapon and weapon.owner != names.side.seat):
        yield Abandon(group, number)
    else:
        yield GiveUp(group, number, verb == "destroy")


@form("A: guard Beck", rf"guard ({MEN})")
def _guard(names: Names, group: str, man: str) -> Iterator[Order]:
    yield ChangeGuard(group, names.man(man))


@form("A: clear mines with Beck", rf"(?:clear|remove) mine(?:s|field)(?: (?:with )?({MEN}))?")
def _clear_mines(names: Names, group: str, man: Words) -> Iterator[Order]:
    return (ClearMines(group, each) for each in names.anyone(group, man))


@form("A: transfer Beck to B", rf"(?:transfer|send) ({MEN}) to ({LETTER})(?: with ({CARDS_}))?")
def _transfer(names: Names, group: str, men: str, to: str, cards: Words) -> Iterator[Order]:
    going = names.men(men)
    return (Transfer(group, going, way, to.upper()) for way in names.each(cards, len(going), "movement"))


@form("B: receive", rf"receive{ORDER}")
def _receive(names: Names, group: str, line: Words) -> Iterator[Order]:
    yield Receive(group, names.men(line))


_ATTEMPT = re.compile(
    rf"({MEN})(?: into ({ENEMY}))?(?: with ({CARD})(?: (?:\+|with|and) ({CARD}))?)?"
    r"( keeping charge)?( dropping weapon)?"
)


def _attempts(names: Names, text: str) -> Iterator[tuple[int, Words, Words, Words, bool, bool]]:
    """Each man, with his own target, Movement card, Concealed card and remarks."""
    for part in text.split(", "):
        if not (match := _ATTEMPT.fullmatch(part.removeprefix("and "))):
            raise Unreadable("write each man as: NAME, or NAME with movement + concealed -1")
        cards = [card for card in match.group(3, 4) if card]
        hides = [card for card in cards if card.startswith("conceal") or not _moves(names, card)]
        moves = [card for card in cards if card not in hides]
        if len(hides) > 1 or len(moves) > 1:
            raise Illegal("9.4", "a man may use one Movement card and one Concealed card")
        for man in names.men(match[1]):
            yield man, match[2], next(iter(moves), None), next(iter(hides), None), bool(match[5]), bool(match[6])


def _moves(names: Names, card: str) -> bool:
    return any(face.kind == "movement" for each in names.cards(card) for face in CARDS[each].faces)


@form("A: infiltrate B with Wolff, Beck with movement", rf"infiltrate ({ENEMY})(?::|,| with)? (.+)")
def _infiltrate(names: Names, group: str, target: str, men: str) -> Iterator[Order]:
    written = list(_attempts(names, men))
    wanted = [card for _, _, move, hide, _, _ in written for card in (move, hide) if card]
    for way in names.several(wanted, [""] * len(wanted)):
        cards = iter(way)
        yield Infiltrate(
            group,
            tuple(
                Attempt(
                    man, names.enemy(own or target), next(cards) if move else None, next(cards) if hide else None, *rest
                )
                for man, own, move, hide, *rest in written
            ),
        )


@form("A: close combat Wolff, Beck with movement", r"(?:close combat|cc)(?:(?::|,| with)? (.+))?")
def _close_combat(names: Names, group: str, men: Words) -> Iterator[Order]:
    written = list(_attempts(names, men)) if men else []
    if any(own or hide or keeps or drops for _, own, _, hide, keeps, drops in written):
        raise Unreadable("name only the men and their Movement cards; Concealed is asked for once they are paired")
    entering = [(man, move) for man, _, move, *_ in written] or [(m.number, None) for m in lurking(names.group(group))]
    if not entering:
        raise Illegal("20.1", f"nobody in group {group} has infiltrated")
    wanted = [move for _, move in entering if move]
    for way in names.several(wanted, ["movement"] * len(wanted)):
        cards = iter(way)
        yield CloseCombat(group, tuple((man, next(cards) if move else None) for man, move in entering))


@form("A: withdraw Wolff", rf"withdraw(?: ({MEN}))?")
def _withdraw(names: Names, group: str, man: Words) -> Iterator[Order]:
    return (Withdraw(group, each) for each in names.anyone(group, man))


@form("B: radio at A", rf"(?:radio|artillery) {AT}({ENEMY}){WITH}")
def _radio(names: Names, group: str, target: str, card: Words) -> Iterator[Order]:
    return (CallArtillery(group, each, names.enemy(target)) for each in names.cards(card, "radio"))


@form("A: banzai at B", rf"banzai {AT}({ENEMY}){WITH}")
def _banzai(names: Names, group: str, target: str, card: Words) -> Iterator[Order]:
    return (DeclareBanzai(group, each, names.enemy(target)) for each in names.cards(card, "movement"))


@form("A: charge", "charge")
def _charge(names: Names, group: str) -> Iterator[Order]:
    yield Storm(group)


@form("A: cancel banzai", "(?:cancel|end) banzai")
def _cancel_banzai(names: Names, group: str) -> Iterator[Order]:
    yield CancelBanzai(group)


@form("B: counterattack A", rf"counter-? ?attack ({ENEMY})(?: with ({MEN}))?")
def _counterattack(names: Names, group: str, target: str, men: Words) -> Iterator[Order]:
    yield Counterattack(group, names.enemy(target), names.men(men))


@form("A: observe B", rf"observe ({ENEMY})")
def _observe(names: Names, group: str, target: str) -> Iterator[Order]:
    yield Observe(group, names.enemy(target))


@form("A: starshell at B", rf"star ?shell {AT}({ENEMY})")
def _starshell(names: Names, group: str, target: str) -> Iterator[Order]:
    yield Starshell(group, names.enemy(target))


@form("discard wire on B", rf"discard (?:an? |the )?({CARD})(?: (?:on|at|onto) ({ENEMY})((?: then {ENEMY})*))?")
def _discard(names: Names, card: str, target: Words, more: Words) -> Iterator[Order]:
    also = tuple(map(names.enemy, (more or "").split(" then ")[1:]))
    return (Discard(each, names.enemy(target) if target else None, also) for each in names.cards(card))


@form("summon", "summon(?: reinforcements)?|(?:call|try for) reinforcements")
def _summon(names: Names) -> Iterator[Order]:
    yield Summon()


@form("hero Beck", rf"(?:{LETTER}: )?(?:play )?(hero(?: {NUMBER})?)(?: (?:on |for )?(?!saves)({MEN}))?")
def _hero(names: Names, card: str, man: Words) -> Iterator[Order]:
    men = [names.man(man, "10.42")] if man else [each.number for each in names.asked.men or names.everyone()]
    return (Hero(each, number) for number in men for each in names.cards(card))


@form("panic Beck", rf"(?:{LETTER}: )?panic ({MEN})")
def _panic(names: Names, man: str) -> Iterator[Order]:
    yield Panic(names.man(man))


@form("pass", r"(pass|end turn|end my turn|draw|refill|no draw)( without drawing)?")
def _end_turn(names: Names, verb: str, without: Words) -> Iterator[Order]:
    side = names.side
    if names.asked.kind in ("place", "conceal", "hero") and verb == "pass":
        yield Decline()
    elif verb != "pass" and names.asked.kind == "turn" and not side.actions and not side.discarding:
        raise Unreadable("you have done nothing this turn, and passing needs the word pass", ["pass"])
    else:
        yield EndTurn(draws=not without and verb != "no draw")


@form(
    "reject marsh",
    rf"(?:({LETTER}): )?(accept|reject)(?: (?:the )?(terrain|{TERRAIN}))?(?: (?:on )?(?:my )?({LETTER}))?",
)
def _respond(names: Names, before: Words, verb: str, what: Words, after: Words) -> Iterator[Order]:
    letter = (before or after or "").upper()
    fitting = [
        group.letter
        for group in offered(names.side)
        if group.offered and letter in ("", group.letter) and _is_called(group.offered.card, group.offered.kind, what)
    ]
    if not fitting and names.asked.kind == "terrain":
        raise Illegal("7.3", "that is not the terrain that is waiting")
    return (Respond(each, verb == "accept") for each in fitting or [letter])


def _is_called(card: int, kind: str, words: Words) -> bool:
    if words in (None, "terrain") or f"{words} ".endswith(f"#{card} "):
        return True
    stem = (words or "").split()[0].rstrip("s")
    return any(name.startswith(stem) for name in (fold(GROUND[kind].name), CARDS[card].faces[0].kind))


@form("conceal -2", rf"(?:play )?((?:conceal|concealed)(?: -?\d)?(?: {NUMBER})?)")
def _conceal(names: Names, card: str) -> Iterator[Order]:
    return (Conceal(each) for each in names.cards(card))


@form("no conceal", "no (conceal|hero|terrain)(?:ed|ment)?")
def _decline(names: Names, what: str) -> Iterator[Order]:
    if names.asked.kind != {"terrain": "place"}.get(what, what):
        raise Illegal(*Decline.untimely)
    yield Decline()


def _spots(names: Names, own: Words, either: Words, enemy: Words) -> list[Spot]:
    spots = [Spot(names.side.seat, letter.upper()) for letter in (own, either) if letter]
    return spots + [names.enemy(text) for text in (either, enemy) if text]


@form("place woods on my A", rf"place ({CARD}) on {ANY_GROUP}")
def _place(names: Names, card: str, *where: Words) -> Iterator[Order]:
    return (Place(each, spot) for spot in _spots(names, *where) for each in names.cards(card))


_GEAR = r"demo(?:lition)?(?: charge)?|dc|radio|panzerfaust|pf|atmm"


def _line_up(names: Names, text: str) -> LineUp:
    men: list[int] = []
    crews, gear = [], []
    for part in text.split(", "):
        ends = []
        for half in part.split(" + "):
            if not (match := re.fullmatch(rf"({MEN})(?: with (?:the )?({_GEAR})(?: ({MEN}))?)?", half)):
                raise Unreadable("write a group as: NAME, GUNNER + ASSISTANT, NAME with demo charge")
            laden = names.men(match[1])
            if match[2] and laden:
                gear.append(
                    (
                        laden[-1],
                        {"radio": "radio", "atmm": "ATMM"}.get(
                            match[2], "panzerfaust" if match[2][0] == "p" else "demo charge"
                        ),
                    )
                )
            ends.append(laden + names.men(match[3]))
            men += ends[-1]
        crews += [_gunner_first(names, one[-1], other[0]) for one, other in pairwise(ends) if one and other]
    return LineUp(tuple(men), tuple(crews), tuple(gear))


@form("group A: Diettinger, Schüssel + Beck", rf"(group {LETTER}(?::| =) .+)")
def _deploy(names: Names, text: str) -> Iterator[Order]:
    parts = re.split(rf"[;,.]? ?group ({LETTER})(?::| =) ", text)[1:]
    groups = dict(zip(parts[::2], parts[1::2], strict=True))
    if names.asked.kind != "deploy":
        raise Illegal(*Deploy.untimely)
    front, rear = (list(row[: sum(each in row for each in groups)]) for row in ("abcd", "pqrs"))
    if sorted(parts[::2]) != front + rear:
        raise Illegal("3.2", "two to four groups are lettered from A, each once and with no gap")
    yield Deploy(*(tuple(_line_up(names, groups[letter]) for letter in row) for row in (front, rear)))


@form("deploy", "deploy(?: as suggested)?")
def _deploy_as_suggested(names: Names) -> Iterator[Order]:
    if names.asked.kind != "deploy":
        raise Illegal(*Deploy.untimely)
    yield next(options(names.game, names.asked, (Deploy,)))


@form(
    "enter at 2 in woods",
    rf"enter(?: at (?:chit )?(\d))?(?: flanking ({ENEMY}))?(?: in ({TERRAIN})(?: \+ ({CARD}))?)?{WITH}(?: as:? (.+))?",
)
def _enter(
    names: Names, chit: Words, flank: Words, terrain: Words, hide: Words, card: Words, line: Words
) -> Iterator[Order]:
    count = 3 if terrain else 1
    for way in names.several([card, hide, terrain][:count], ["movement", "concealed", ""][:count]):
        cover = (way[1], way[2]) if terrain else None
        target = names.enemy(flank) if flank else None
        yield Enter(way[0], int(chit or 0), target, cover, _line_up(names, line) if line else None)


@form(
    "call off",
    r"(press|call off|kill|capture|stay|come back|let him go|leave it|leave terrain|drop it"
    rf"|(?:take prisoner|take terrain|attack|aim at|land) {ENEMY}|(?:lead|guard|bring|leave|wound|sentry|pick) {MEN}"
    r"|issue (?:demo charge|panzerfaust|atmm|nothing)"
    r"|(?:take|destroy|drop) (?:[a-z-]+ )?(?:rifle|carbine|pistol|bar|lmg|mmg|flamethrower|charge|radio|mortar|launcher"
    r"|bazooka|panzerschreck|piat|panzerfaust|atmm))",
)
def _choose(names: Names, answer: str) -> Iterator[Order]:
    verb, _, rest = answer.partition(" ")
    choices = {tidy(choice): choice for choice in names.asked.choices}
    if verb == "pick":
        answer = next((each for each in choices if set(rest.split()) <= set(each.split())), answer)
    elif choices and answer not in choices and verb in ("lead", "guard", "bring", "leave", "wound", "sentry"):
        answer = tidy(f"{verb} {names.person(names.man(rest)).name}")
    yield Choose(choices.get(answer, answer))
