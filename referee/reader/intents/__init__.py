"""The kinds of order that a clause may mean, and the plans that come of trying each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from referee.reader.clause import MailClause, OrderPlan
from referee.reader.intents import answers, attacks, cards, choices, discards, men, movement, offered, synonyms, turn
from referee.reader.intents.intent import Intent
from referee.reader.leftovers import Leftovers
from referee.reader.lexicon import is_verb
from referee.reader.model import Mention, Phrase
from referee.reader.pieces import names_every_group
from referee.reader.scene import Scene

_LONGEST_PHRASE = 60  # words with no joint among them; a longer one is asked about unread
IN_PLAY = [
    *movement.INTENTS,
    *attacks.INTENTS,
    *men.INTENTS,
    discards.INTENT,
    cards.SMOKE,
    *answers.INTENTS,
    choices.INTENT,
    *turn.INTENTS,
    offered.INTENT,
    *synonyms.INTENTS,
]
IN_SET_UP = [turn.KEYWORD, *cards.BEFORE_PLAY, *answers.INTENTS, choices.INTENT, offered.INTENT, *synonyms.INTENTS]


def plans(scene: Scene, phrases: Sequence[Phrase], subject: str = "") -> list[OrderPlan]:
    """All that these phrases may mean as one clause: the sure plans if there are any, else the nearest."""
    found = every_plan(scene, phrases, subject)
    least = min((_distance(each) for each in found), default=0)
    return [each for each in found if _distance(each) == least]


def every_plan(scene: Scene, phrases: Sequence[Phrase], subject: str = "") -> list[OrderPlan]:
    if any(len(phrase.words) > _LONGEST_PHRASE for phrase in phrases):
        return []
    senses = {sense for phrase in phrases for word in phrase.words if not word.denied for sense in word.senses}
    found: list[OrderPlan] = []
    for intent in IN_SET_UP if scene.game.setting_up else IN_PLAY:
        if not intent.cues or not senses.isdisjoint(intent.cues):
            clause = MailClause(scene, phrases, subject, intent.aims)
            for_one = intent.for_each and intent.needs_group and names_every_group(clause.words)
            found += _for_each(intent, scene, phrases) or (
                replace(each, sure=False, plain=False) if for_one else each for each in _try(intent, clause)
            )
    return found


def _distance(found: OrderPlan) -> int:
    return 2 * len(found.unexplained) + (not found.sure)


def _try(intent: Intent, clause: MailClause) -> Iterator[OrderPlan]:
    clause.allow(*intent.cues, *intent.allows)
    own = intent is offered.INTENT or intent in synonyms.INTENTS  # a scenario's own words, which these two judge
    for each in intent.build(clause):
        left = tuple(Leftovers(clause).unexplained(each, intent.cues))
        if not own:
            left += tuple(offered.own_words(clause))
        plain = each.sure and (not intent.needs_group or own or _is_plain(clause, intent))
        plain &= own or not any(map(_has_strange_verb, clause.phrases))
        if all(each.steps):
            yield replace(each, unexplained=left, plain=plain, sure=plain and not left, needs_group=intent.needs_group)


def _has_strange_verb(phrase: Phrase) -> bool:
    """As in "shelve the Fire 3": nothing says that the card is to be played."""
    if len(phrase.words) < 3 or phrase.of_kind("group", "man") or any(w.acts for w in phrase.of_kind("word")):
        return False
    verb, article, card = phrase.words[:3]
    return verb.kind == "unknown" and is_verb(verb.text) and article.text in ("the", "my") and card.thing


def _is_plain(clause: MailClause, intent: Intent) -> bool:
    """Whether it is put as an order, and is not just a sentence with an order's words in it."""
    cues = [word for word in clause.words if word.means(*intent.cues)] or clause.of_kind("card") or clause.words
    phrases = [phrase for phrase in clause.phrases if phrase.mood == "order"]
    spoken = [word for word in cues if any(word in phrase.words for phrase in phrases)]
    if any(phrase.joint == "after" and phrase.acts for phrase in clause.phrases):
        return False  # the orders are not in the order of play
    for word in spoken or [word for word in cues if any(phrase.acts for phrase in phrases)]:
        phrase = clause.phrase_of(word)
        things = sum(each.thing for each in phrase.words)
        strong = word.kind == "card" or (word.verb and (word.form != "ing" or phrase.marked("is")))
        if phrase.unknown <= (2 + things if strong else max(things, 1)):
            return True
    return False


def _for_each(intent: Intent, scene: Scene, phrases: Sequence[Phrase]) -> list[OrderPlan]:
    """As in "A and B advance": the same order for each of several groups."""
    if not intent.for_each:
        return []
    whole = MailClause(scene, phrases)
    groups = _subjects(whole)
    singles = []
    for letter in groups:
        clause = MailClause(scene, phrases, letter, intent.aims)
        others = clause.use(word for word in whole.letters() if word.letter != letter and word not in clause.theirs)
        clause = _without(clause, others)
        singles.append([each for each in _try(intent, clause) if each.sure])
    if not singles or not all(singles):
        return []
    steps = tuple(tuple(line for each in found for step in each.steps for line in step) for found in singles)
    return [replace(singles[0][0], steps=tuple(filter(None, steps)), group="")]


def _without(clause: MailClause, words: Sequence[Mention]) -> MailClause:
    phrases = [replace(phrase, words=[word for word in phrase.words if word not in words]) for phrase in clause.phrases]
    return MailClause(clause.scene, phrases, clause.subject, clause.aims)


def _subjects(clause: MailClause) -> list[str]:
    words = [word for word in clause.letters() if word.after not in ("at", "toward", "to", "verb", "fires", "from")]
    bare = all(not clause.phrase_of(word).of_kind("card") for word in words)
    everyone = [group.letter for group in clause.scene.side.groups]
    if names_every_group(clause.words) and bare and not (words[1:] and everyone[2:] and clause.has("each")):
        return list(dict.fromkeys([*(word.letter for word in words), *everyone]))  # "both groups dig, B first"
    if not words:
        return []
    for last, word in pairwise(words):
        between = clause.everything[clause.place(last) + 1 : clause.place(word)]
        phrase = clause.phrase_of(word)
        joints = ("and", ",", "+", "/", *["then"] * (not phrase.acts and not phrase.of_kind("card")))
        listed = phrase.joint in joints and all(each.marked("my", "group", "on", "for", "with") for each in between)
        if not (listed or phrase.has("too")) or (not phrase.acts and phrase.unknown):
            return []
        if not listed and any(each.fits and clause.place(each) > clause.place(word) for each in clause.of_kind("card")):
            return []  # it has a card of its own
    letters = list(dict.fromkeys(word.letter for word in words))
    return letters if letters[1:] else []
