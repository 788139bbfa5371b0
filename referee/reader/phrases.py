"""Cutting a line at its joints, and telling what is ordered from what is only said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from referee.reader.details import join_details
from referee.reader.mentions import Mention, find_mentions
from referee.reader.scene import Scene

# A reason, or talk of another time, may stand beside an order. A wish, a question or the other side's move may too,
# unless it could itself be played. A description may say whom an order is for.
Mood = Literal["order", "description", "reason", "time", "talk"]
_PREPOSITIONS = ("at", "on", "into", "to", "from", "with", "for", "of", "let")
_OPENERS = ("because", "before", "after", "if", "unless", "else", "but", "then")
_ACTING = ("go", "play", "take", "hit", "call", "charge", "cross", "wait", "arrive", "look")


@dataclass(eq=False)
class Phrase:
    line: int
    sentence: int
    joint: str  # what parts it from the one before: a mark such as "and" or "if", or the punctuation
    words: list[Mention] = field(default_factory=list)
    mood: Mood = "order"

    def has(self, *senses: str) -> bool:
        return any(word.means(*senses) for word in self.words)

    def marked(self, *marks: str) -> bool:
        return any(word.marked(*marks) for word in self.words)

    @property
    def unknown(self) -> int:
        return sum(word.kind == "unknown" for word in self.words)

    @property
    def acts(self) -> bool:
        return any(word.verb or word.means(*_ACTING) for word in self.words)


def find_phrases(lines: Sequence[tuple[int, str]], scene: Scene | None) -> list[Phrase]:
    """The lines come with their numbers in the mail."""
    phrases: list[Phrase] = []
    sentences = 0
    for number, line in lines:
        for words, asks in _sentences(join_details(find_mentions(line, scene), scene)):
            sentences += 1
            cut = list(_cut(words, number, sentences))
            for phrase in cut:
                _govern(phrase)
                phrase.mood = _mood(phrase)
            _spread(cut, asks)
            phrases += cut
    for index, phrase in enumerate(phrases):
        for word in phrase.words:
            word.phrase = index
    return phrases


def _sentences(words: list[Mention]) -> Iterator[tuple[list[Mention], bool]]:
    """Each with whether it is a question."""
    start = 0
    for at, word in enumerate(words):
        lone_letter = word.text == "." and at == start + 1 and words[start].kind == "group"  # "A. Entrench"
        if lone_letter:
            word.text = ":"
        elif word.kind == "stop" and word.text in ".!?;|":
            if at > start:
                yield words[start:at], word.text == "?"
            start = at + 1
    if words[start:]:
        yield words[start:], False


def _cut(words: list[Mention], line: int, sentence: int) -> Iterator[Phrase]:
    phrase = Phrase(line, sentence, ".")
    for at, word in enumerate(words):
        following = words[at + 1] if words[at + 1 :] else None
        word.subject = _is_subject(words[at + 1 : at + 5])
        joint = _joint(word, following, phrase)
        if joint and (phrase.words or joint in _OPENERS):
            if phrase.words:
                yield phrase
            keeps_opener = not phrase.words and phrase.joint in ("if", "unless", "else") and joint in ("then", "but")
            phrase = Phrase(line, sentence, phrase.joint if keeps_opener else joint)
        if not joint or joint == "new" or word.senses:
            phrase.words.append(word)
    if phrase.words or phrase.joint == "else":
        yield phrase


def _joint(word: Mention, following: Mention | None, phrase: Phrase) -> str:
    if word.kind == "stop":
        hyphen = word.text == "-" and word.glued and following and following.glued
        labels = word.text in ":=-" and not phrase.acts and phrase.joint != "if"
        return "" if hyphen or labels or (word.text in ":=" and phrase.joint != "if") else word.text
    if word.marked("and") and (word.text != "n" or (following and phrase.words)):
        return "+" if word.text == "+" else "and"
    if word.text == "as" and not (
        following and (following.marked("you", "we", "their") or following.text in ("it", "they"))
    ):
        return ""
    if word.text in ("first", "next", "once") and phrase.words:
        return ""
    if opener := next((mark for mark in _OPENERS if word.marked(mark)), ""):
        return opener
    # Orders may be run together with nothing between them, and a denial or "you dropped" may trail one.
    last = phrase.words[-1] if phrase.words else None
    governed = last and (last.marked(*_PREPOSITIONS, "my", "their", "group", "not") or last.text in ("the", "to"))
    fresh = (
        (word.kind == "group" and word.subject)
        or word.means("discard")
        or (word.marked("group") and following and following.kind == "group")
    )
    if (
        fresh
        and last
        and not governed
        and any(each.thing for each in phrase.words)
        and (phrase.acts or any(each.kind == "card" for each in phrase.words))
    ):
        return "new"
    if (
        phrase.joint in ("if", "unless")
        and phrase.has("pinned", "gone")
        and (fresh or word.marked("we", "let"))
        and not governed
    ):
        return "new"
    if (
        last
        and last.thing
        and word.marked("you")
        and following
        and (following.form == "ed" or following.text in ("just", "put"))
    ):
        return "because"
    if last and last.thing and word.text == "that" and following and following.marked("you", "time", "is", "we"):
        return "because"
    return ""


def _is_subject(following: Sequence[Mention]) -> bool:
    for word in following:
        if (
            word.text in (":", "=")
            or word.verb
            or word.form == "s"
            or word.marked("is")
            or word.text in ("will", "shall")
        ):
            return word.text != "'s" or not any(each.thing for each in following[1:2])
        if word.text not in ("now", "should", "also", "just", "to", "group", "squad", "team", "then"):
            return False
    return False


def _govern(phrase: Phrase) -> None:
    """Give each mention its preposition and its owner, and mark those that are denied."""
    after, whose, denying, keeping = "", "", False, False
    words = phrase.words
    for at, word in enumerate(words):
        following = words[at + 1 : at + 4]
        word.denied = denying or (keeping and word.kind == "card")
        if word.thing or word.means("open"):
            word.after, word.whose = after, whose or _owner_after(following)
            whose = ""
            after = after if word.kind in ("man", "weapon") and following and following[0].text == "'s" else ""
        if word.marked("my", "their"):
            whose = "my" if word.marked("my") and whose != "their" else word.whose or "their"
        elif word.text in ("toward", "towards"):
            after = "toward"
        elif preposition := next((mark for mark in _PREPOSITIONS if word.marked(mark)), ""):
            after, whose = after if preposition == "of" and after else preposition, ""
        elif (
            word.means(
                "fire",
                "hit",
                "shell",
                "flank",
                "encircle",
                "infiltrate",
                "overrun",
                "observe",
                "snipe",
                "starshell",
                "counterattack",
                "charge",
                "melee",
                "banzai",
            )
            and word.kind != "card"
        ):
            after, whose = "verb", ""
        elif word.verb or word.means(*_ACTING):
            after, whose = "join" if word.means("join", "become") else "", ""
        denying |= word.marked("not") and (word.text != "no" or bool(following))
        keeping = (keeping and not word.means("play", "discard", "drop")) or word.marked("keep")
        if word.text in ("without", "no") and not any(
            each.thing or each.verb or each.means("morale", "card", "terrain") for each in following
        ):
            denying = False  # "without delay"
        if word.denied and word.means("morale"):
            denying = False
    cards = [word for word in words if word.kind == "card"]
    if cards and phrase.marked("keep") and not any(word.denied for word in cards) and not phrase.acts:
        for word in cards:  # "the Hill I'll keep"
            word.denied = True


def _owner_after(following: Sequence[Mention]) -> str:
    texts = [word.text for word in following]
    if texts[:1] == ["of mine"]:
        return "my"
    theirs = texts[:1] in (["of yours"], ["of his"], ["of theirs"]) or texts in (["of", "the", "enemy"],)
    return "their" if theirs or texts[:2] == ["of", "enemy"] else ""


def _mood(phrase: Phrase) -> Mood:
    words = phrase.words
    if phrase.joint == "because":
        return "reason"
    if phrase.marked("time") or any(_is_past(words, at) for at in range(len(words))):
        return "time"
    if phrase.marked("wish") or any(_is_opinion(words, at) for at in range(len(words))):
        return "talk"
    if (
        phrase.joint in ("before", "but")
        and any(word.text in ("can", "not", "cannot") for word in words)
        and words[0].text in ("they", "he", "you", "it", "i", "we")
    ):
        return "reason"
    states = [
        at
        for at, word in enumerate(words)
        if word.marked("is") or (word.text == "have" and at and words[at - 1].marked("we"))
    ]
    states = [at for at in states if words[at].text not in ("get", "gets", "be") and not _is_possessive(words, at)]
    if states and not any(_is_doing(word) for word in words):
        return "description"
    return "order"


def _is_possessive(words: list[Mention], at: int) -> bool:
    following = words[at + 1 : at + 2]
    return words[at].text == "'s" and any(
        word.thing or word.kind == "unknown" or word.marked("group") or word.means("troops", "weapon", "turn")
        for word in following
    )


def _is_doing(word: Mention) -> bool:
    """As in "B is falling back", and not "B is moving" or "B is entrenched"."""
    if word.marked("to") or word.text in ("going to", "gonna", "time to"):
        return True
    if word.form == "ed":
        return word.means(
            "discard", "drop", "accept", "reject", "play", "transfer", "rally", "cancel", "give", "abandon"
        )
    return (
        word.kind != "card"
        and word.text not in ("moving", "get", "gets")
        and (word.verb or word.means(*_ACTING))
        and not word.means("open")
    )


def _is_past(words: list[Mention], at: int) -> bool:
    """As in "B fired", and not "Marsh rejected" or "the pinned men"."""
    word = words[at]
    if (
        word.form != "ed"
        or not (word.verb or word.means(*_ACTING))
        or word.means("crew", "unbog", "button", "done", "gone", "hit")
    ):
        return False
    before = [each for each in words[:at] if each.text not in ("just", "already", "really", "has", "have", "'ve")]
    if not before:
        return not word.means("accept", "reject", "discard")
    wanted = any(each.marked("let") or each.text == "get" for each in before)
    return not wanted and (
        before[-1].kind in ("group", "man") or before[-1].marked("we", "you") or before[-1].means("it", "troops")
    )


def _is_opinion(words: list[Mention], at: int) -> bool:
    """Praise for a move, or a move of the other side's."""
    word, following = words[at], words[at + 1 : at + 3]
    if word.marked("praise") and word.text not in ("well", "fine") and not any(each.verb for each in words[:at]):
        return any(each.verb or each.kind == "card" or each.means("hit") for each in following[:1])
    if word.kind == "card":
        return word.whose == "their" and not any(
            each.verb or each.kind in ("group", "man") or each.means(*_ACTING) for each in words[:at]
        )
    if word.text == "would" or word.text == "'d":
        return not any(
            each.text in ("like", "rather", "better", "prefer") or each.marked("please") for each in following
        )
    return (
        word.kind == "group"
        and word.whose not in ("", "my")
        and word.subject
        and not word.after
        and any(each.verb for each in following)
    )


def _spread(phrases: list[Phrase], asks: bool) -> None:
    """A question is talk as a whole. "Next turn," reaches on to the next "but", and ", maybe" reaches back."""
    polite = any(each.marked("request") for each in phrases) and (
        not asks or any(each.marked("please") for each in phrases)
    )
    if asks and not polite:
        for phrase in phrases:
            phrase.mood = "talk"
    reaching: Mood | None = None
    for at, phrase in enumerate(phrases):
        if phrase.joint in ("but", "-", ")"):
            reaching = None
        if phrase.mood in ("order", "description") and reaching:
            phrase.mood = "talk"
        elif phrase.mood in ("time", "talk") and phrase.joint not in ("(", "because"):
            reaching = phrase.mood
            if not phrase.acts and not phrase.unknown and not any(word.thing for word in phrase.words):
                for earlier in phrases[:at]:
                    earlier.mood = "talk"
        elif (
            phrase.words
            and phrase.words[0].marked("you")
            and not any(word.kind in ("group", "man") for each in phrases[:at] for word in each.words)
        ):
            own = phrase.words[0].text == "he" and phrase.joint == "."  # perhaps a man of the sentence before
            phrase.mood = phrase.mood if own or phrase.joint == "if" else "talk"
