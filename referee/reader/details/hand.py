"""Cards that he keeps or parts with, in words that mean so only of a card: "the Wire stays", "swap the Hill"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from referee.reader.details.descriptions import HARMFUL
from referee.reader.model import Mention, Phrase
from referee.reader.scene import Scene, surroundings

_PRONOUNS = ("it", "that", "them", "both", "those", "these")
_KEEPING = ("hold", "leave", "stay", "remain", "wait")


def is_bare_figure(word: Mention) -> bool:
    return word.kind == "number" and not word.label and not word.after


def settle_hand(phrase: Phrase, before: Sequence[Phrase], scene: Scene | None) -> None:
    """`before` are the earlier phrases of its line."""
    things = [word for word in phrase.words if word.thing and not (word.kind == "number" and word.label)]
    verbs = [word for word in phrase.of_kind("word") if word.acts or word.means("leave")]
    held = all((word.fits and word.after in ("", "let", "of", "from")) or is_bare_figure(word) for word in things)
    if not held or not scene or scene.game.setting_up:
        return
    if (parting := _parting(phrase, things, verbs, before)) and not _is_on_table(parting, things, scene):
        for word in parting, *verbs:
            word.senses, word.verb, word.marks = frozenset(["discard"]) | word.senses & {"it"}, True, frozenset()
            word.card, word.literal = "", True
        for word in things:
            word.after = ""
    elif things and len(verbs) == 1 and verbs[0].text.removesuffix("s") in _KEEPING and not phrase.marked("of", "from"):
        verbs[0].marks, verbs[0].senses, verbs[0].verb = frozenset(["keep"]), frozenset(), False


def settle_discarded_pronoun(phrase: Phrase, before: Sequence[Phrase]) -> None:
    """Move the card of "I'll never need the Fire 7, so bin it" to the verb. `before` are the line's earlier phrases."""
    verb = next((word for word in phrase.words if word.means("discard", "drop") and not word.denied), None)
    named = next((each for each in reversed(before) if any(word.thing and not word.label for word in each.words)), None)
    if not verb or not named or phrase.of_kind("card") or named.sentence < phrase.sentence - 2 or verb.form == "ed":
        return
    at = phrase.words.index(verb) + 1
    pronoun = next((word.text for word in phrase.words[at : at + 1] if word.text in _PRONOUNS), "")
    said = [word for each in before if each.sentence == named.sentence for word in each.words]
    cards = [word for word in said if word.kind == "card"]
    cards = named.of_kind("card") if named.marked("we") else cards  # "..., and I don't want the Gully"
    if not pronoun or not cards or not all(card.fits and card.whose in ("", "my") for card in cards):
        return
    several = len(cards) > 1 or cards[0].count != 1 or (pronoun == "both" and len(cards[0].fits) == 2)
    used = any(word.kind in ("group", "man") or word.marked("keep") or word.means("discard", "drop") for word in said)
    used |= any(card.after == "with" and not card.denied for card in cards)
    if used or (several and len(cards) == 1 and len(cards[0].fits) != 2) or several != (pronoun not in ("it", "that")):
        return
    moved = [replace(card, denied=False, after="", subject=False) for card in cards]
    moved[0].count = 2 if several and not moved[1:] else moved[0].count
    phrase.words[at : at + 1] = moved
    for card in cards:
        card.kind, card.card, card.fits, card.number = "unknown", "", [], None
        card.senses, card.verb = frozenset(), False


def _parting(
    phrase: Phrase, things: Sequence[Mention], verbs: Sequence[Mention], before: Sequence[Phrase]
) -> Mention | None:
    """The word by which the phrase discards, if it is not a usual one."""
    said = [word for word in phrase.words if not word.marked("please") and not word.means("too", "turn")]
    cards = bool(things) and all(word.fits for word in things)
    if not said or phrase.marked("not", "keep", "their") or phrase.has("discard", "drop", "up", "troops"):
        return None
    if any(one.marked("for") and other.text in ("this", "that", "it") for one, other in pairwise(said)):
        return None  # "I give up the Ford for this"
    last = before[-1].words if before else []
    # After a group's order in its sentence, the card may be what pays for that order.
    ordered = phrase.joint != "." and any(word.kind in ("group", "man") for word in last)
    plural = phrase.joint == "and" or any(word.count != 1 for word in things)
    goes = said[-1].text == "goes" or (phrase.says("go") and phrase.says("let")) or (said[-1].text == "go" and plural)
    if cards and goes and len(verbs) == 1 and not phrase.has("back"):
        return verbs[0]
    paid = any(word.kind == "card" for word in last)
    if ordered and not paid and not phrase.marked("we", "please"):
        return None
    ends = [word for word in (said[0], said[-1]) if word.text in ("out", "away") and phrase.end != "!"]
    if cards and ends and not phrase.unknown and all(word.means("take", "go") and not word.verb for word in verbs):
        return ends[0]
    parting = next((word for word in said if word.means("part with")), None)
    if not parting or any(word is not parting and word.verb and not word.card for word in verbs):
        return None
    # "The Fire 8 is no use. Please take it away."
    named = [[word for word in each.words if word.thing and not word.label] for each in before[-2:]]
    earlier = next(filter(None, reversed(named)), [])
    refers = phrase.has("it") or phrase.says("same", "goes out") or phrase.has("card")
    refers &= not things and not phrase.unknown and all(word.fits for word in earlier)
    return parting if cards or (refers and (earlier or phrase.has("card"))) else None


def _is_on_table(verb: Mention, cards: Sequence[Mention], scene: Scene) -> bool:
    """Whether "remove the Wire" or "out of the Stream" may be about one that lies on a group of his."""
    lying = {name for group in scene.side.groups for name in surroundings(group)}
    left = [word for word in cards if word.after or word.card in HARMFUL or verb.verb]
    leaves = verb.means("remove", "out", "back", "abandon", "retreat") and any(word.card in lying for word in left)
    return leaves or any(word.card in scene.dropped for word in cards)
