"""What is no group's action: discards, ending a turn, and answers to questions."""

from collections.abc import Iterator

from referee.orders.errors import Unreadable
from referee.orders.grammar.forms import Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import AND, CARD, ENEMY, LETTER, MEN, NUMBER, TERRAIN, WEAPON, fold, tidy
from referee.rules.cardplay.discards import Discard
from referee.rules.combat.attack import Conceal
from referee.rules.combat.casualties import Panic
from referee.rules.men.rally import Hero
from referee.rules.model.questions import Choose, Decline, Illegal, Order
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement.terrain_cards import Respond, offered
from referee.rules.sequence.turn import EndTurn
from referee.rules.variants.registry import SPECIALS

form = Forms()


@form("discard wire on B", rf"discard (?:an? |the |my )?({CARD})(?: (?:on|at|onto) ({ENEMY})((?: then {ENEMY})*))?")
def _discard(names: Names, card: str, target: Words, more: Words) -> Iterator[Order]:
    also = tuple(map(names.enemy, (more or "").split(" then ")[1:]))
    return (Discard(each, names.enemy(target) if target else None, also) for each in names.cards(card))


@form("hero Beck", rf"(?:{LETTER}: )?(?:play )?(hero(?: {NUMBER})?)(?: (?:on |for )?(?!saves)({MEN}))?")
def _hero(names: Names, card: str, man: Words) -> Iterator[Order]:
    men = [names.man(man, "10.42")] if man else [each.number for each in names.asked.men or names.everyone()]
    return (Hero(each, number) for number in men for each in names.cards(card))


@form("panic Beck", rf"(?:{LETTER}: )?panic ({MEN})")
def _panic(names: Names, man: str) -> Iterator[Order]:
    yield Panic(names.man(man))


@form(
    "pass", r"(?:i )?(pass|end(?= (?:my |of )?turn)|draw|refill|no draw)(?: (?:my |this |of )?turn)?( without drawing)?"
)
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
        if group.offered
        and letter in ("", group.letter)
        and _is_called(names, group.offered.card, group.offered.kind, what)
    ]
    if not fitting and names.asked.kind == "terrain":
        raise Illegal("7.3", "that is not the terrain that is waiting")
    return (Respond(each, verb == "accept") for each in fitting or [letter])


def _is_called(names: Names, card: int, kind: str, words: Words) -> bool:
    if words in (None, "terrain") or f"{words} ".endswith(f"#{card} "):
        return True
    stem = (words or "").split()[0].rstrip("s")
    return any(name.startswith(stem) for name in (fold(GROUND[kind].name), names.game.cards[card].faces[0].kind))


_WHICH = rf"(?: -?\d)?(?: {NUMBER})?"
_ANOTHER = rf"(?: \+|,| and)(?: conceal| concealed|(?= [-#\d])){_WHICH}"


@form("conceal -2", rf"(?:play )?((?:conceal|concealed){_WHICH}(?:{_ANOTHER}){{0,2}})")
def _conceal(names: Names, cards: str) -> Iterator[Order]:
    texts = [text if text.startswith("conceal") else f"conceal {text}" for text in AND.split(cards)]
    return (Conceal(first, tuple(rest)) for first, *rest in names.several(texts, ["concealed"] * len(texts)))


@form("no conceal", "no (conceal|hero|terrain)(?:ed|ment)?")
def _decline(names: Names, what: str) -> Iterator[Order]:
    if names.asked.kind != {"terrain": "place"}.get(what, what):
        raise Illegal(*Decline.untimely)
    yield Decline()


@form(
    "call off",
    r"(press|call off|kill|capture|stay|come back|let him go|leave it|leave terrain|drop it"
    rf"|(?:take prisoner|take terrain|attack|aim at|land) {ENEMY}|(?:lead|guard|bring|leave|wound|sentry|pick) {MEN}"
    r"|issue (?:demo charge|panzerfaust|atmm|nothing)"
    r"|(?:take|destroy|drop) (?:[a-z-]+ )?(?:rifle|carbine|pistol|bar|lmg|mmg|flamethrower|charge|radio|mortar|launcher"
    rf"|bazooka|panzerschreck|piat|panzerfaust|atmm)|(?:take|destroy|drop) {WEAPON}"
    + "".join(f"|{answer}" for special in SPECIALS.values() for answer in special.answers)
    + ")",
)
def _choose(names: Names, answer: str) -> Iterator[Order]:
    verb, _, rest = answer.partition(" ")
    choices = {tidy(choice): choice for choice in names.asked.choices}
    if verb == "pick":
        answer = next((each for each in choices if set(rest.split()) <= set(each.split())), answer)
    elif choices and answer not in choices and verb in ("lead", "guard", "bring", "leave", "wound", "sentry"):
        answer = tidy(f"{verb} {names.person(names.man(rest)).name}")
    yield Choose(choices.get(answer, answer))


@form.writer
def _spell(order: Discard | Hero | Panic | EndTurn | Respond | Conceal | Decline | Choose, writer: Writer) -> str:
    side, asked = writer.names.side, writer.names.asked
    match order:
        case Discard(card, target, also):
            where = " then ".join(writer.enemy(spot) for spot in (target, *also) if spot)
            return f"discard {writer.card(card)}" + f" on {where}" * bool(where)
        case Hero(card, man):
            return f"{writer.card(card, 'hero')} {writer.man(man)}"
        case Panic(man):
            return f"panic {writer.man(man)}"
        case EndTurn(draws):
            return ("end turn" if side.actions or side.discarding else "pass") + " without drawing" * (not draws)
        case Respond(letter, accepts):
            laid = next(group.offered for group in offered(side) if group.letter == letter and group.offered)
            return f"{'accept' if accepts else 'reject'} {GROUND[laid.kind].name.lower()} on {letter}"
        case Conceal():
            return " + ".join(writer.card(card, "concealed") for card in order.cards).replace("concealed", "conceal")
        case Decline():
            return "no terrain" if asked.kind == "place" else f"no {asked.kind}"
        case Choose(answer):
            return answer
