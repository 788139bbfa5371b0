"""Orders and answers that a player has named by one of their synonyms. The order's fields say what else to look for."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from itertools import islice, permutations, product
from typing import Any

from referee.orders.cards import FIELDS, cards_of
from referee.orders.grammar.synonyms import Synonyms
from referee.orders.writing import spellings, write
from referee.reader.clause import MOST_WAYS, MailClause, OrderPlan, plan
from referee.reader.details.scenario_words import AIMED, DOUBTFUL, is_vehicle
from referee.reader.intents.answers import refuses
from referee.reader.intents.intent import Builder, intent
from referee.reader.lexicon import is_verb
from referee.reader.model import Mention, Phrase
from referee.reader.scene import is_terrain
from referee.rules.model.questions import Choose, Order
from referee.rules.movement.moves import Move
from referee.rules.sequence.action import Action

_SHOOTING = ("fire", "shell", "artillery", "drop")  # as in "fires a grenade" and "throws the tank"
_PLACES = ("at", "on", "toward", "into", "from", "to", "of")
_MOST_UNKNOWN = 3  # words in the phrase that has the synonym


def _builder(of_group: bool, aimed: bool) -> Builder:
    def build(clause: MailClause) -> Iterator[OrderPlan]:
        scene, said = clause.scene, set[str]()
        for synonyms in scene.synonyms:
            words = [word for word in clause.words if word.means(synonyms.sense)]
            if not words or synonyms.sense in said or not scene.table.asked:
                continue
            said.add(synonyms.sense)
            if (issubclass(synonyms.kind, Action), words[0].means(AIMED)) == (of_group, aimed):
                yield from _plans(clause, synonyms, words)

    return build


def _plans(clause: MailClause, synonyms: Synonyms, words: list[Mention]) -> Iterator[OrderPlan]:
    """Candidates that the rules forbid are among them, so that he is told why."""
    table = clause.scene.table
    assert table.asked
    if synonyms.kind not in table.asked.accepts:
        return
    for order in islice(filter(synonyms.fit, synonyms.kind.candidates(table.game, table.asked)), MOST_WAYS):
        clause.used = set()
        _use_verbs(clause, order, words)
        if isinstance(order, Choose):
            yield plan(order.answer, _group_asked_about(clause), sure=_is_plain(clause, words, answering=True))
        elif _has_its_groups(clause, order):
            for each in _with_men(clause, order, words[0]):
                lines, group = _lines(clause, each), getattr(each, "group", "")
                sure = _is_plain(clause, words) and not _has_stray_object(clause, words, group)
                sure &= not hasattr(each, "men") or any(word.men for word in clause.used if _is_man(clause, word))
                yield plan(lines, group, getattr(each, "target", None), sure)


def _use_verbs(clause: MailClause, order: Order, words: list[Mention]) -> None:
    """The synonyms, the verbs beside them that say no more, and the scenery."""
    aimed = words[0].means(AIMED)
    senses = _SHOOTING if aimed else ("move", "sideways") if isinstance(order, Move) else ("move",)
    for word in clause.use(words):
        for other in clause.phrase_of(word).words:
            scenery = other.kind == "card" and is_terrain(other.card) and (other.weak or not other.fits)
            # His own vehicle shows which group acts, unless men are sent to it.
            vehicle = is_vehicle(other.text, clause.scene) and (hasattr(order, "men") or not (other.men or other.foes))
            verb = (other.kind == "word" or other.text == "move") and other.means(*senses)
            if not other.denied and (verb or vehicle or (scenery and not aimed)):
                clause.use([other])


def _group_asked_about(clause: MailClause) -> str:
    facts = clause.scene.asked.facts
    return str(facts["group"][1] if "group" in facts else facts.get("letter", ""))


def _has_its_groups(clause: MailClause, order: Order) -> bool:
    """Whether it has the groups that he names: its own, its target, and any other of his that it is done for."""
    if not isinstance(order, Action):
        clause.use(() if clause.scene.side.groups[1:] else clause.ours)  # "Godzilla tramples the Woods"
        return True
    others = {getattr(order, field.name) for field in fields(order) if field.name != "group"}
    helped = [word for word in clause.letters() if _is_object(clause, word)] if others & clause.scene.letters else []
    if any(word.letter not in others for word in clause.use(helped)):
        return False
    return order.group in clause.actors(helped) and (not hasattr(order, "target") or order.target in clause.targets())


def _is_object(clause: MailClause, group: Mention) -> bool:
    before = [word for word in clause.everything[: clause.place(group)] if not word.marked("group", "my")]
    return group.after in ("at", "on", "toward", "for", "from") or any(word.means("below") for word in before[-1:])


def _is_man(clause: MailClause, word: Mention) -> bool:
    return not is_vehicle(word.text, clause.scene)


def _with_men(clause: MailClause, order: Order, verb: Mention) -> list[Order]:
    """The order with the men that he names in place of its own."""
    scene, group = clause.scene, getattr(order, "group", "")
    people = [word for word in clause.people() if _is_man(clause, word)]
    people = [word for word in people if not clause.phrase_of(word).has("wait", "hold", "leave")]  # "Beck stays"
    changes: list[dict[str, Any]] = [{}]
    if hasattr(order, "men"):  # unless he names them, the rules' sample is only suggested
        ways = clause.men(people, group) if people else [order.men]
        changes = [{"men": way} for way in ways if scene.men.keys() >= {*way}]
    elif hasattr(order, "man") and people:  # of "Wolff treats Beck", it is Beck
        named = [word for word in people if clause.place(word) > clause.place(verb)] or people
        ways = [way for word in named for way in clause.men([word], group)]  # of two, he is asked which
        changes = [{"man": way[0]} for way in ways if way[0] in scene.men]
    else:  # a dying man is no longer among his men
        clause.use(word for word in people if scene.men.keys().isdisjoint(word.men) and hasattr(order, "group"))
    return [replace(order, **change) for change in changes]


def _lines(clause: MailClause, order: Order) -> list[str]:
    """The order with the cards that he names, in each way that they may take the places of its own."""
    scene, own = clause.scene, cards_of(order)
    for number in clause.of_kind("number") if own else ():  # "with the 3"
        if number.after == "with" and not number.label and number.figure:
            number.fits = scene.fitting("fire", number.figure)
    named = [w for w in clause.of_kind("card", "number") if w.fits and w.after not in _PLACES and w not in clause.used]
    moves = isinstance(order, Action) and order.movement_cards()
    clause.use(word for word in named if moves and word.card == "movement" and not (word.number or word.chosen))
    named = [word for word in named if word not in clause.used]
    if hasattr(order, "men") and hasattr(order, "cards"):  # one card for each man
        if len(named) != len(order.men):
            return spellings(order, scene.table)[:1]
        own = [0] * len(named)
    if not named or len(named) > len(own):
        return [write(order, scene.table)]
    clause.use(named)
    ways = (
        [dict(zip(places, cards, strict=True)).get(at, card) for at, card in enumerate(own)]
        for places in permutations(range(len(own)), len(named))
        for cards in product(*(word.fits for word in named))
    )
    orders = (_with_cards(order, way) for way in islice(ways, MOST_WAYS))
    return [spellings(each, scene.table)[-1] for each in orders]


def _with_cards(order: Order, cards: Sequence[int]) -> Order:
    left, changes = list(cards), dict[str, Any]()
    for name in (field.name for field in fields(order) if field.name in FIELDS):
        if isinstance(getattr(order, name), tuple):
            changes[name], left = tuple(left), []
        elif getattr(order, name) is not None:
            changes[name] = left.pop(0)
    return replace(order, **changes)


def _has_stray_object(clause: MailClause, words: list[Mention], group: str) -> bool:
    """As in "treat Beck" where that order names nobody, and "air strike on B" where it has no target."""
    if any(word.men and _is_man(clause, word) and word not in clause.used for word in clause.following(words[0])):
        return True
    later = [word for word in clause.letters() if clause.place(word) > clause.place(words[0])]
    return any(word.letter == group and word.after in ("at", "on", "toward") for word in later)


def _is_plain(clause: MailClause, words: list[Mention], answering: bool = False) -> bool:
    """Whether it is put as an order. Many synonyms are nouns, which a remark may have as well."""
    spoken = [word for word in words if clause.phrase_of(word).mood == "order"]
    if not spoken or any(word.means(DOUBTFUL) or word.form == "ed" for word in words):
        return False
    if any(phrase.joint == "after" and phrase.acts for phrase in clause.phrases):
        return False
    if refuses(clause) and not answering:
        return False
    return not any(_is_remark(clause.phrase_of(word), word, answering) for word in spoken)


def _is_remark(phrase: Phrase, word: Mention, answering: bool) -> bool:
    """As in "A has two grenades left", "A saves its gas" and "your grenade missed"."""
    at = phrase.words.index(word)
    before, after = phrase.words[:at], phrase.words[at + 1 :]
    if phrase.unknown > _MOST_UNKNOWN or phrase.marked("keep"):
        return True
    if phrase.has("wait", "hold") and not answering:
        return True
    if any(each.marked("their") and each.text not in ("their", "his") for each in before[-1:]):
        return True
    states = any(each.marked("is") and each.text not in ("get", "gets", "'s") for each in phrase.words)
    doing = any(each.acts and each.form == "ing" for each in phrase.words) or phrase.says("going to", "gonna")
    if states and not doing:
        return True
    strange = [each for each in before if each.kind == "unknown"]
    governs = any(phrase.words[phrase.words.index(each) + 1].marked("to") for each in strange if _is_verb(each.text))
    acts = any(each.text.endswith(("s", "ing")) and _is_verb(each.text) for each in strange) and word.form != "ing"
    own_verb = any(each.acts for each in before)
    reported = any(each.kind == "unknown" and each.text.endswith("ed") for each in (*before, *after[:1]))
    needs = any(each.label == "need" for each in before) or (phrase.says("wants") and not phrase.marked("to"))
    return governs or reported or needs or (acts and not own_verb)


def _is_verb(text: str) -> bool:
    return text.endswith("ing") or is_verb(text.removesuffix("s"))


INTENTS = [
    intent("", _builder(of_group=True, aimed=True), aims=True),
    intent("", _builder(of_group=True, aimed=False), for_each=True),
    intent("", _builder(of_group=False, aimed=False), needs_group=False),
]
