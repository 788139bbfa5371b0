"""A scenario's own orders that have no synonyms: their words come from their spelling and their fields."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from itertools import islice
from typing import Any

from referee.orders.cards import cards_of
from referee.orders.writing import write
from referee.reader.clause import MOST_WAYS, MailClause, OrderPlan, plan
from referee.reader.details.joining import join_details
from referee.reader.intents.intent import intent
from referee.reader.lexicon import ENTRIES, nearest
from referee.reader.mentions import find_mentions
from referee.reader.model import Mention
from referee.reader.scene import Scene, is_terrain
from referee.rules.model.questions import Order

# The orders that have intents of their own.
_READ = (
    "Fire", "Shell", "Overrun", "Move", "TakeTerrain", "Rally", "RemoveWire", "LaySmoke", "Infiltrate", "CloseCombat",
    "CallArtillery", "SniperCheck", "Repair", "PickUp", "Crew", "Uncrew", "ClearMines", "Receive", "Enter", "Entrench",
    "Swap", "Transfer", "HandOver", "GiveUp", "ChangeGuard", "Withdraw", "Unbog", "FireSmoke", "ButtonUp", "Arrange",
    "Hero", "Abandon", "Panic", "Discard", "EndTurn", "Retire", "Respond", "Conceal", "Decline", "Choose", "Deploy",
    "Place", "DeclareBanzai", "Storm", "CancelBanzai", "Counterattack", "Observe", "Starshell", "Summon", "EnterAs",
    "EnterByLot", "EnterVehicle", "EnterInTurn", "Grapple", "DeclareCharge",
)  # fmt: skip
# Verbs by which a player may put such an order, beside a word of its own.
_GENERAL = {"move", "sideways", "fire", "remove", "destroy", "repair", "pickup", "abandon", "drop", "stop", "hold"}


def _kinds(scene: Scene) -> list[type[Order]]:
    asked = scene.table.asked
    kinds = [kind for kind in asked.accepts if kind.key not in _READ] if asked and scene.asked.kind else []
    return [kind for kind in kinds if all(each.kind is not kind for each in scene.synonyms)]


@lru_cache(maxsize=8)
def _examples(scene: Scene) -> list[tuple[Order, list[Mention]]]:
    """Legal orders of these kinds, each with the words of its spelling that are not men, groups or its own cards."""
    found = []
    for kind in _kinds(scene):
        for order in islice(scene.table.options(kind), MOST_WAYS):
            words = join_details(find_mentions(write(order, scene.table), scene), scene)
            keys = [word for word in words if word.kind == "unknown" or (word.senses and word.kind == "word")]
            found.append((order, keys + [word for word in words if word.kind == "card" and not cards_of(order)]))
    return found


def _is_like(word: Mention, key: Mention | str) -> bool:
    text = key if isinstance(key, str) else key.text
    if not isinstance(key, str) and key.kind != "unknown":
        return (
            word.card == key.card
            if key.kind == "card"
            else bool(word.senses & key.senses) and (word.verb or not key.verb)
        )
    stem = text[: max(4, len(text) - 2)]
    joined = len(word.text) > len(text) > 3 and text in word.text  # "awake", "harakiri"
    return word.text.startswith(stem) or joined or (len(text) > 4 and bool(nearest(word.text, [text], 1)))


def own_words(clause: MailClause) -> list[Mention]:
    """The words that belong to such an order, so that "flank B through the tunnel" is not taken for a plain Flank."""
    names = [part.lower() for kind in _kinds(clause.scene) for part in re.findall("[A-Z][a-z]{3,}", kind.key)]
    keys = [name for name in names if (name,) not in ENTRIES]
    return [word for word in clause.of_kind("unknown") if any(_is_like(word, key) for key in keys)]


def _offered(clause: MailClause) -> Iterator[OrderPlan]:
    scene = clause.scene
    examples = _examples(scene) if _kinds(scene) else []
    only = list(scene.asked.accepts) == _kinds(scene)  # the question has no other answer
    verbs = {sense for _, keys in examples for key in keys for sense in key.senses}
    for order, keys in examples:
        clause.used = set()
        hits = [[word for word in clause.words if _is_like(word, key)] for key in keys]
        rare = [found for found, key in zip(hits, keys, strict=True) if key.kind == "unknown"]
        if not (only or (hits and all(hits)) or any(rare)):
            continue
        clause.use(word for found in hits for word in found if word.kind != "card" or not cards_of(order))
        if only or any(rare):
            clause.allow(*(_GENERAL - verbs), "move")
            clause.use(word for word in clause.words if word.text in ("closer", "nearer"))
            clause.use(word for word in clause.of_kind("card") if is_terrain(word.card) and not word.fits)
        sure = only or bool(hits[0]) or sum(map(bool, rare)) > 1
        spoken = any(phrase.mood == "order" for phrase in clause.phrases) and all(
            phrase.unknown < 6 for phrase in clause.phrases
        )
        sure &= only or spoken
        for each in _completed(clause, order, only):
            yield plan(write(each, scene.table), getattr(each, "group", ""), getattr(each, "target", None), sure)


def _completed(clause: MailClause, order: Order, only: bool) -> Iterator[Order]:
    """The order with the men and cards that he names in place of its own."""
    scene, has = clause.scene, {field.name: getattr(order, field.name) for field in fields(order)}
    if ("group" in has and has["group"] not in clause.actors()) or (
        "target" in has and has["target"] not in clause.targets()
    ):
        return
    changes: dict[str, Any] = {}
    people = clause.people(numbers=True)
    if "body" in has:
        people = [word for word in people if has["body"] not in word.men]
        clause.use(word for word in clause.ours if has["body"] in word.men or word.role)
    cards = [word for word in clause.of_kind("card") if word not in clause.used]
    if "cards" in has and "card" not in has and not only:
        changes["cards"] = _different(clause.use(cards))
    else:
        spent = cards_of(order)
        clause.use(word for word in cards if not {*spent}.isdisjoint(word.fits))
    for name, value in has.items():
        named = [word for word in clause.everything if name in word.text or any(name in kind for kind in word.weapons)]
        if isinstance(value, bool):
            changes[name] = any(not word.denied for word in clause.use(named))
            people = [word for word in people if word not in named]
        elif name == "strength":
            clause.use(word for word in clause.of_kind("number") if word.figure == value)
        elif name == "chits":
            changes[name] = _numbered(clause, [letter for letter, _ in value])
    if "chits" in has:
        yield from [replace(order, **changes)] if changes["chits"] else []
        return
    nobody = clause.has("no", "nobody") or any(word.marked("not") for word in clause.words)
    if "men" in has and (people or only):
        ways = clause.men(people, has.get("group", "")) if people or nobody else []
        if not ways and clause.has("all") and not clause.letters():
            ways = [tuple(man.number for _, man in scene.side.men())]
        yield from (replace(order, **changes, men=way) for way in ways if scene.men.keys() >= {*way})  # type: ignore[call-arg]
    elif "man" in has and people:
        # Of "Wolff treats Beck", either may be the man that the order names.
        ways = [way for word in people[:2] for way in clause.men([word], has.get("group", ""))]
        yield from (replace(order, **changes, man=way[0]) for way in ways if way[0] in scene.men)  # type: ignore[call-arg]
    elif not only:
        yield replace(order, **changes)


def _numbered(clause: MailClause, letters: list[str]) -> tuple[tuple[str, int], ...]:
    """Each of these groups with the number that follows it, as in "B and C at 4, D at 3"; nothing if one has none."""
    found: dict[str, int] = {}
    waiting: list[str] = []
    for word in clause.words:
        if word.kind == "group" and word.letter in letters and word.letter not in found:
            waiting.append(clause.use([word])[0].letter)
        elif word.means("all", "each", "rest") and not waiting:
            waiting = [letter for letter in letters if letter not in found]
        elif word.kind == "number" and word.figure is not None and waiting:
            clause.use([word])
            found, waiting = found | dict.fromkeys(waiting, word.figure), []
    return tuple(sorted(found.items())) if found.keys() == {*letters} else ()


def _different(cards: Sequence[Mention]) -> tuple[int, ...]:
    chosen: list[int] = []
    for word in cards:
        chosen += [card for card in word.fits if card not in chosen][: word.count or None]
    return tuple(chosen)


INTENT = intent("", _offered, aims=True)
