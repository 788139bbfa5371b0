"""Small arms, infiltration and close combat."""

import re
from collections.abc import Iterator

from referee.orders.errors import Unreadable
from referee.orders.grammar.forms import Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import AND, CARD, ENEMY, FIRE, MEN, NUMBER
from referee.rules.combat.close_combat import CloseCombat
from referee.rules.combat.fire import Fire
from referee.rules.combat.infiltration import Attempt, Infiltrate, Withdraw, own_infiltrators
from referee.rules.combat.snipers import SniperCheck
from referee.rules.model.questions import Illegal, Order
from referee.rules.model.state import Spot

form = Forms()


@form(
    "B: fire 3 + fire 1 at A",
    rf"(?=fire)(?:fire (?=#))?({FIRE}(?:(?: \+|,| and) {FIRE}){{0,6}}) (?:at|on) ({ENEMY})(,? with.+)?",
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
    return any(face.kind == "movement" for each in names.cards(card) for face in names.game.cards[each].faces)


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
    entering = [(man, move) for man, _, move, *_ in written] or [
        (m.number, None) for m in own_infiltrators(names.group(group))
    ]
    kind = next((each for each in names.asked.accepts if issubclass(each, CloseCombat)), CloseCombat)  # a scenario's
    if not entering:
        why = f"nobody in group {group} has infiltrated" if kind is CloseCombat else "name the men who attack"
        raise Illegal("20.1", why)
    wanted = [move for _, move in entering if move]
    for way in names.several(wanted, ["movement"] * len(wanted)):
        cards = iter(way)
        yield kind(group, tuple((man, next(cards) if move else None) for man, move in entering))


@form("A: withdraw Wolff", rf"withdraw(?: ({MEN}))?")
def _withdraw(names: Names, group: str, man: Words) -> Iterator[Order]:
    return (Withdraw(group, each) for each in names.anyone(group, man))


@form("A: sniper check", "sniper check|check for sniper")
def _sniper_check(names: Names, group: str) -> Iterator[Order]:
    yield SniperCheck(group)


@form.writer
def _spell(order: Fire | Infiltrate | CloseCombat | Withdraw | SniperCheck, writer: Writer) -> str:
    match order:
        case Fire(_, cards, target, heroes, hold, ambush):
            text = f"{' + '.join(map(writer.card, cards))} at {writer.enemy(target)}"
            text += "".join(f" with {writer.card(card, 'hero')} {writer.man(man)}" for card, man in heroes)
            text += f" without {writer.men(hold)}" if hold else ""
            return text + ("" if ambush is None else f" with ambush {writer.card(ambush, 'concealed')}")
        case Infiltrate(_, attempts):
            first = attempts[0].target
            men_going = ", ".join(_spell_attempt(each, first, writer) for each in attempts)
            return f"infiltrate {writer.enemy(first)} with {men_going}"
        case CloseCombat(_, men):
            each = (writer.man(man) + (f" with {writer.card(card, 'movement')}" if card else "") for man, card in men)
            return f"close combat {', '.join(each)}"
        case Withdraw(_, man):
            return f"withdraw {writer.man(man)}"
        case SniperCheck():
            return "sniper check"


def _spell_attempt(attempt: Attempt, usual: Spot, writer: Writer) -> str:
    cards = [(attempt.movement, "movement"), (attempt.concealed, "concealed")]
    helps = " + ".join(writer.card(card, kind) for card, kind in cards if card is not None)
    text = writer.man(attempt.man) + (f" into {writer.enemy(attempt.target)}" if attempt.target != usual else "")
    text += f" with {helps}" if helps else ""
    return text + " keeping charge" * attempt.keeps_charge + " dropping weapon" * attempt.drops
