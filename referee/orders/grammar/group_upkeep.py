"""What a group does for itself: rallying, cover, crews and weapons."""

from collections.abc import Iterator

from referee.orders.errors import Unreadable
from referee.orders.grammar.forms import ORDER, Forms, Words
from referee.orders.grammar.writer import NUMBERED, Writer
from referee.orders.names import Names, bare
from referee.orders.words import FIGURE, LETTER, MEN, NUMBER, WEAPON
from referee.rules.men.crews import Arrange, ChangeGuard, Crew, Uncrew
from referee.rules.men.rally import Rally
from referee.rules.men.weapons import Abandon, GiveUp, HandOver, PickUp, Repair, captured_weapon, within_reach
from referee.rules.model.questions import Illegal, Order
from referee.rules.movement.fieldworks import Entrench, LaySmoke

form = Forms()


@form("A: rally all with B", rf"(rally all(?: {NUMBER})?) (?:with|and|\+) ({LETTER})")
def _rally_both(names: Names, group: str, card: str, other: str) -> Iterator[Order]:
    return (Rally(group, each, also=other.upper()) for each in names.cards(card))


@form("C: rally 2 Beck Schultz", rf"(rally{FIGURE}(?: / radio)?(?: {NUMBER})?)(?:[:,]? (?:on )?({MEN}))?")
def _rally(names: Names, group: str, card: str, men: Words) -> Iterator[Order]:
    return (Rally(group, each, names.men(men)) for each in names.cards(card))


@form("A: smoke", rf"(?:lay )?(smoke(?: {NUMBER})?)")
def _smoke(names: Names, group: str, card: str) -> Iterator[Order]:
    return (LaySmoke(group, each) for each in names.cards(card))


@form("A: entrench", "entrench|dig in")
def _entrench(names: Names, group: str) -> Iterator[Order]:
    yield Entrench(group)


@form("A: repair Beck", rf"repair( secondary| radio| mg| turret| gun(?! \d))?(?: ({MEN}))?")
def _repair(names: Names, group: str, secondary: Words, man: Words) -> Iterator[Order]:
    # If none is legal, the reason given is the first man's.
    men = sorted(names.anyone(group, man), key=lambda each: not any(w.broken for w in names.person(each).weapons()))
    return (Repair(group, each, secondary in (" secondary", " radio", " mg"), secondary == " turret") for each in men)


@form(
    "A: pick up LMG with Beck", rf"pick ?up (?:the )?([a-z -]+?|{WEAPON})(?: no (\d{{1,4}}))?(?: with ({MEN}))?{ORDER}"
)
def _pick_up(names: Names, group: str, what: str, exact: Words, man: Words, line: Words) -> Iterator[Order]:
    found = False
    for number in names.anyone(group, man):
        unlike = set()
        for _, weapon in within_reach(names.game, names.group(group), names.person(number)):
            fits = bare(what) in bare(f"weapon {weapon.spec.word}") and (not exact or int(exact) == weapon.id)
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
    yield Crew(group, *names.gunner_first(*men), names.men(line))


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
    if verb == "abandon" and not captured_weapon(names.game, names.side, names.person(number)):
        yield Abandon(group, number)
    else:
        yield GiveUp(group, number, verb == "destroy")


@form("A: guard Beck", rf"guard ({MEN})")
def _guard(names: Names, group: str, man: str) -> Iterator[Order]:
    yield ChangeGuard(group, names.man(man))


@form.writer
def _spell(order: Rally | LaySmoke | Entrench | Crew | Uncrew | Arrange | ChangeGuard, writer: Writer) -> str:
    match order:
        case Rally(_, card, men, also):
            return f"{writer.card(card, 'rally')} {f'with {also}' if also else writer.men(men)}".strip()
        case LaySmoke(_, card):
            return writer.card(card, "smoke")
        case Entrench():
            return "entrench"
        case Crew(_, gunner, assistant, line):
            return f"crew {writer.man(gunner)} + {writer.man(assistant)}{writer.line(line)}"
        case Uncrew(_, man, line):
            return f"uncrew {writer.man(man)}{writer.line(line)}"
        case Arrange(_, line):
            return writer.line(line).strip()
        case ChangeGuard(_, man):
            return f"guard {writer.man(man)}"


@form.writer
def _spell_weapons(order: Repair | PickUp | HandOver | GiveUp | Abandon, writer: Writer) -> str:
    match order:
        case Repair(_, man, secondary, turret):
            return f"repair {'secondary ' * secondary}{'turret ' * turret}{writer.man(man)}"
        case PickUp(letter, man, wanted, line):
            reach = within_reach(writer.names.game, writer.names.group(letter), writer.names.person(man))
            name = next(weapon.spec.word for _, weapon in reach if weapon.id == wanted)
            which = f" no {wanted}" if writer.detail == NUMBERED else ""
            return f"pick up {name}{which} with {writer.man(man)}{writer.line(line)}"
        case HandOver(_, giver, taker, secondary):
            verb, word = ("hand over", "to") if secondary else ("exchange", "with")
            return f"{verb} {writer.man(giver)} {word} {writer.man(taker)}"
        case GiveUp(_, man, destroys):
            return f"{'destroy' if destroys else 'abandon'} weapon {writer.man(man)}"
        case Abandon(letter, man):
            return f"{letter}: abandon weapon {writer.man(man)}"
