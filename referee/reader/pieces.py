"""Whether words are about this game: "the Hill" is if he holds one, and "Hill Street" and "Onward!" are not."""

from collections.abc import Sequence

from referee.reader.model import Mention, Phrase
from referee.reader.phrases import find_phrases

_INDEFINITE = ("a", "an", "any", "no", "every", "many", "some")


def names_a_piece(phrase: Phrase) -> bool:
    """Whether it names a group, man or card of this game, and not in an everyday sense."""
    return any(not word.weak for word in phrase.of_kind("group", "man")) or any(
        _is_card(word, phrase) for word in phrase.of_kind("card")
    )


def names_every_group(words: Sequence[Mention]) -> bool:
    """As in "both groups" and "all my squads"."""
    return any(
        word.means("all", "each")
        and any(
            each.text in ("groups", "squads", "teams", "sections", "grps", "gps", "units")
            for each in words[at + 1 : at + 4]
        )
        for at, word in enumerate(words)
    )


def is_any_card(word: Mention, phrase: Phrase) -> bool:
    """Whether it speaks of such cards in general, as "I never draw a Rally card" does, and not of one that he holds."""
    if word.number or word.figure is not None or word.whose == "my":
        return False
    before = phrase.words[: phrase.words.index(word)]
    if any(each.means("play", "discard", "drop") or (each.verb and not each.denied) for each in before[-3:]):
        return False
    article = next((each.text for each in reversed(before[-4:]) if each.text in (*_INDEFINITE, "the")), "")
    general = (
        word.count == 0
        or word.text.endswith(("cards", "cowers"))
        or word.whose == "their"
        or article not in ("", "the")
    )
    general |= phrase.marked("past") and any(each.text == "that" for each in before[-1:])  # one that has been played
    spoken_of = phrase.marked("time", "past", "is", "asks", "we") and phrase.mood in ("time", "talk")
    return general and (spoken_of or phrase.joint in ("if", "because") or bool(phrase.unknown) or word.denied)


def _is_card(word: Mention, phrase: Phrase) -> bool:
    if is_any_card(word, phrase) and not phrase.of_kind("group", "man"):
        return False
    if word.number:
        return bool(word.fits or word.card) or not phrase.unknown
    if word.figure is not None:
        return bool(word.fits) or (word.card in ("fire", "rally", "concealed") and phrase.mood not in ("time", "talk"))
    at = phrase.words.index(word)
    if not word.fits or word.text.endswith(" card"):
        return bool(word.fits)
    beside = phrase.words[max(at - 1, 1) : at + 2]
    in_a_name = word.capital and any(each.kind == "unknown" and each.capital for each in beside)
    everyday = word.weak or in_a_name or word.whose == "their" or (phrase.unknown > 2 and not phrase.has("discard"))
    return not everyday and (not word.verb or word.text == "movement")


def is_anchored(phrases: Sequence[Phrase]) -> bool:
    """Whether an order names enough to show that it is meant, and is no figure of speech."""
    words = [word for phrase in phrases for word in phrase.words]
    if names_every_group(words) or any(word.verb and word.means("repeat") for word in words if not word.denied):
        return True
    cards = [word for word in words if word.card or word.number]
    other_verb = any(word.verb and not word.denied and not word.card for word in words)
    if other_verb and not any(word.means("all") for word in words):  # a card that he keeps is no part of it
        cards = [word for word in cards if not word.denied]
    exact = [word for word in cards if word.figure is not None or word.number or word.text.endswith(" card")]
    others = [word for word in words if word.kind in ("group", "man", "weapon", "number")]
    if (exact or others) and any(map(names_a_piece, phrases)):
        return True
    told = any(word.means("discard", "drop", "play", "snipe") or word.marked("keep") for word in words)
    general = {
        word
        for phrase in phrases
        for word in phrase.of_kind("card")
        if phrase.mood != "order" and is_any_card(word, phrase)
    }
    held = [
        word for word in cards if word.fits and word not in general and (word.kind == "card" or word.means("snipe"))
    ]
    unknown = sum(phrase.unknown for phrase in phrases)
    said = any(word.text.startswith(("disca", "accept", "reject")) for word in words)
    said |= not unknown and any(word.means("discard", "drop") for word in words)
    if (told and held) or (cards and said):
        return True
    hinted = any(
        word.men or word.foes or word.letter for word in others if word.kind != "number"
    )  # "the sergeant", "the tank"
    return hinted and unknown <= 1 and any(word.verb or word.kind == "card" or word.text == "up" for word in words)


def looks_like_order(line: str) -> bool:
    """Whether a line may be an order in some game. It serves where there is no position to read it in."""
    phrases = find_phrases([(0, line)], None)
    short = len(line.split()) <= 3
    return any(_may_be_order(each, short) for each in phrases if each.mood == "order" and each.joint != "if")


def _may_be_order(phrase: Phrase, short: bool) -> bool:
    verbs = [word for word in phrase.words if word.verb and not word.means("done")]
    groups, cards = ([word for word in phrase.of_kind(kind) if not word.weak] for kind in ("group", "card"))
    if groups and (verbs or cards or any(word.text == ":" for word in phrase.words[:3])):
        return True
    played = cards and phrase.has("discard", "drop", "reject", "play")
    if played or any(word.figure is not None and word.verb for word in cards):
        return phrase.unknown < 3
    return short and not phrase.unknown and phrase.has("pass", "advance", "retreat", "entrench", "discard", "reject")
