"""Cutting a line at its joints, and giving each mention its place in its phrase."""

from collections.abc import Iterator, Sequence

from referee.reader.details.card_descriptions import settle_card_descriptions
from referee.reader.details.descriptions import settle_descriptions
from referee.reader.details.exclamations import without_exclamations
from referee.reader.details.hand import is_bare_figure, settle_discarded_pronoun, settle_hand
from referee.reader.details.joining import join_details
from referee.reader.details.pronouns import settle_homes, settle_repeats, settle_targets, settle_your
from referee.reader.mentions import find_mentions
from referee.reader.model import Mention, Phrase
from referee.reader.moods import set_moods
from referee.reader.scene import Scene

_PREPOSITIONS = ("at", "on", "into", "to", "from", "with", "for", "of", "let")
_OPENERS = ("because", "purpose", "before", "after", "if", "unless", "else", "but", "then")
_ALLOWED = (
    "allowed", "permitted", "possible", "legal", "ok", "okay", "alright", "all right", "trouble", "bother", "mind",
    "matters", "objects", "objection", "objections", "convenient", "acceptable", "agreeable", "permit", "permits",
)  # fmt: skip
# Verbs whose object is the enemy.
_ATTACKS = (
    "fire", "hit", "shell", "flank", "encircle", "infiltrate", "overrun", "observe", "snipe", "starshell",
    "counterattack", "charge", "melee", "banzai", "aimed",
)  # fmt: skip


def find_phrases(lines: Sequence[tuple[int, str]], scene: Scene | None, attacked: str = "") -> list[Phrase]:
    """The lines come with their numbers in the mail. `attacked` is the group that an earlier line attacks."""
    phrases: list[Phrase] = []
    sentences, men_named = 0, False
    for number, line in lines:
        mentions = join_details(find_mentions(line, scene), scene)
        if scene:
            settle_card_descriptions(mentions, scene)
            settle_descriptions(mentions, scene)
        on_line = len(phrases)
        for words, end in _sentences(mentions):
            sentences += 1
            cut = list(_cut(words, Phrase(number, sentences, ".", end)))
            if cut and cut[0].joint == "after" and not any(phrase.acts for phrase in cut[1:]):
                cut[0].joint = "then"  # "After I discard the Hill." has nothing to come after
            for at, phrase in enumerate(cut):
                idle = _is_courtesy(phrase) or (phrase.joint == "if" and at and _only_keeps(cut[at - 1], cut[at + 1 :]))
                phrase.joint = "because" if idle else phrase.joint
                _govern(phrase)
                settle_hand(phrase, [*phrases[on_line:][-2:], *cut[:at][-2:]], scene)
                _deny(phrase)
                settle_discarded_pronoun(phrase, [*phrases[on_line:][-6:], *cut[:at][-6:]])
            if scene:
                cut = cut if scene.game.setting_up else without_exclamations(cut, scene)
                settle_your(cut, scene)
                settle_repeats(cut)
                for phrase in cut:
                    settle_homes(phrase, scene)
            set_moods(cut, men_named or bool(scene and scene.asked.choices))
            men_named = men_named or any(phrase.of_kind("man") for phrase in cut)
            phrases += cut
    settle_targets(phrases, attacked, scene)
    for index, phrase in enumerate(phrases):
        for word in phrase.words:
            word.phrase = index
    return phrases


def _is_courtesy(phrase: Phrase) -> bool:
    """As "if you'd be so good" and "if you're counting" are, on which nothing depends."""
    opening = [word.text for word in phrase.words[:2]]
    polite = opening[:1] == ["you"] and opening[-1] in ("'d", "'re", "would", "like", "must", "want", "insist")
    polite &= not any(word.thing or word.senses for word in phrase.words[2:])
    permits = phrase.says(*_ALLOWED) and not any(word.thing or word.verb for word in phrase.words)
    return phrase.joint == "if" and (polite or permits)


def _only_keeps(phrase: Phrase, later: Sequence[Phrase]) -> bool:
    """As in "I'll keep the Marsh in case he runs". For a Concealed or Hero card, that may be a standing order."""
    cards = [word for word in phrase.words if word.thing]
    kept = all(word.kind == "card" and word.denied and word.card not in ("concealed", "hero") for word in cards)
    return phrase.marked("keep") and bool(cards) and kept and not later


def _sentences(words: list[Mention]) -> Iterator[tuple[list[Mention], str]]:
    """Each with the mark that ends it."""
    start = 0
    for at, word in enumerate(words):
        if word.text == "." and at == start + 1 and words[start].kind == "group":  # "A. Entrench"
            word.text = ":"
        elif word.kind == "stop" and word.text in ".!?;|":
            if at > start:
                yield words[start:at], word.text
            start = at + 1
    if words[start:]:
        yield words[start:], ""


def _cut(words: list[Mention], phrase: Phrase) -> Iterator[Phrase]:
    for at, word in enumerate(words):
        following = words[at + 1] if words[at + 1 :] else None
        word.subject = _is_subject(words[at + 1 : at + 5])
        joint = _joint(word, words[at + 1 :], phrase) or _unmarked_joint(word, following, phrase)
        if joint and phrase.words:
            yield phrase
            phrase = Phrase(phrase.line, phrase.sentence, joint, phrase.end)
        elif (
            joint in (*_OPENERS, "+", "/")
            and not (phrase.joint in ("if", "unless", "else") and joint in ("then", "but"))
        ) or (joint == "," and phrase.joint in ("before", "after")):
            phrase.joint = joint
        if joint in ("", "new") or word.senses:
            phrase.words.append(word)
    if phrase.words or phrase.joint == "else":
        yield phrase


def _joint(word: Mention, rest: Sequence[Mention], phrase: Phrase) -> str:
    """The punctuation or conjunction that this word is, if it parts two phrases."""
    following = rest[0] if rest else None
    if word.kind == "stop":
        hyphen = word.text == "-" and word.glued and following and following.glued
        labels = phrase.joint not in ("if", "because") and (word.text in ":=" or (word.text == "-" and not phrase.acts))
        told = phrase.marked("time", "past") or any(each.form == "ed" and each.acts for each in phrase.words[1:])
        if word.text == ":" and told and phrase.words[3:] and not phrase.marked("wish") and not phrase.has("again"):
            ahead = any(each.text.startswith(("next", "later", "following", "tomorrow")) for each in phrase.words)
            return "" if ahead or phrase.marked("time") else "but"  # "He has rested enough: his group advances"
        return "" if hyphen or labels else word.text
    if word.text == "should" and not phrase.words and phrase.end != "?" and following and not following.acts:
        return "if"  # "Should any man be pinned"
    if word.text == "also" and not rest:
        word.marks, word.senses = frozenset(), frozenset(["too"])
    if _is_adverb(word, following, phrase):
        word.marks = frozenset()
    if (
        word.text == "after"
        and not phrase.words
        and phrase.joint in ("and", ",")
        and following
        and following.marked("we")
    ):
        return "then"  # "B fires, and after I discard the Hill"
    if word.marked("and") and (word.text != "n" or (following and phrase.words)):
        return "+" if word.text == "+" else "and"
    if word.text == "as":  # "as they are pinned", and not "as Open Ground"
        opens = following and (following.marked("you", "we") or following.text in ("it", "they", "your"))
        return "because" if opens and not all(each.kind == "card" for each in rest[1:]) else ""
    if word.text == "but" and (phrase.has("all") or phrase.says("anything", "my hand", "hand")):
        opens = any(each.marked("we", "keep", "not", "if") or each.form == "s" for each in rest[:3])
        if not opens and not any(word.kind == "card" for word in phrase.words):  # "everything but the Hero"
            word.marks = frozenset(["not"])
            return ""
    if word.text == "who" and phrase.words and phrase.words[-1].text in ("men", "ones", "those", "soldiers"):
        return ""
    if word.text in ("first", "next", "once") and phrase.words:
        return ""
    return next((mark for mark in _OPENERS if word.marked(mark)), "")


def _is_adverb(word: Mention, following: Mention | None, phrase: Phrase) -> bool:
    """As in "I play also the Rally", "has finally arrived" and "if A then has", where the word parts nothing."""
    if word.text not in ("also", "finally", "then") or not phrase.words or not following:
        return False
    last = phrase.words[-1]
    if word.text == "then" and phrase.joint in ("if", "unless"):
        return following.marked("is") or following.text in ("contains", "shows")
    unfinished = last.text == "may" or last.marked("we", "is") or last.text in ("will", "'ll", "shall", "have", "can")
    return unfinished or (word.text != "then" and (last.subject or not any(each.thing for each in phrase.words)))


def _unmarked_joint(word: Mention, following: Mention | None, phrase: Phrase) -> str:
    """Orders may be run together with nothing between them, and "the Marsh you dropped" has a reason in it."""
    if not phrase.words:
        return ""
    last = phrase.words[-1]
    able = phrase.words[0].marked("is") or [each.text for each in phrase.words] == ["can"]
    if phrase.joint == "because" and able and (word.text in ("will", "shall") or (word.verb and word.form == "s")):
        return "new"  # "all who are able will fire"
    governed = last.marked(*_PREPOSITIONS, "my", "their", "group", "not") or last.text in ("the", "'s")
    governed |= last.text.endswith(" to") or (word.form == "ed" and last.marked("is"))
    governed |= (last.text in ("moving", "pinned") or last.means("best", "least")) and any(
        each.marked("my", "their") for each in phrase.words[-2:]
    )
    governed |= (
        last.kind == "word"
        and last.means(*_ATTACKS)
        and bool(following and (following.kind == "card" or following.text == ":"))
    )
    titled = word.marked("group") and following and following.kind == "group"
    if not governed and ((word.kind == "group" and word.subject) or word.means("discard") or titled):
        whole = any(each.thing for each in phrase.words) and (phrase.acts or phrase.of_kind("card"))
        if whole:
            return "new"
    tested = phrase.joint in ("if", "unless") and phrase.has("pinned", "gone")
    if tested and not governed and (titled or word.subject or word.marked("we", "let")) and not word.means("pinned"):
        return "new" if word.kind == "group" or word.marks else ""
    if tested and last.means("pinned", "gone") and word.verb and not word.form:  # "if they are all dead move C up"
        return "new"
    if last.thing and following:
        by_him = word.marked("you") and (following.form == "ed" or following.text in ("just", "put"))
        drawn = word.text == "i" and last.kind == "card" and following.text in ("just", "'ve", "drew", "had", "was")
        if by_him or drawn or (word.text == "that" and following.marked("you", "time", "past", "is", "we")):
            return "because"
    return ""


def _is_subject(following: Sequence[Mention]) -> bool:
    """Whether these words make the one before them a subject, or a label."""
    for word in following:
        if word.text == "'s":
            return not any(each.thing for each in following[1:2])
        if word.text in (":", "=", "will", "shall", "must") or word.verb or word.form == "s" or word.marked("is"):
            return True
        if not word.marked("group") and word.text not in ("now", "should", "also", "just", "to", "then"):
            return False
    return False


def _govern(phrase: Phrase) -> None:
    """Give each mention its preposition and its owner."""
    after = whose = ""
    for at, word in enumerate(phrase.words):
        following = phrase.words[at + 1 : at + 4]
        if word.thing or word.means("open"):
            word.after, word.whose = after, whose or _owner_after(following)
            owns = word.kind in ("man", "weapon") and following and following[0].text == "'s"
            after, whose = after if owns else "", ""
        if word.marked("my", "their"):
            whose = "my" if word.marked("my") and whose != "their" else word.whose or "their"
        elif word.text in ("ground", "me", "us") or word.means("leave"):
            after = ""
        elif word.text in ("toward", "towards"):
            after = "toward"
        elif preposition := next((mark for mark in _PREPOSITIONS if word.marked(mark)), ""):
            kept = preposition == "of" and whose not in ("my", "their")  # "the Frenchmen of group A"
            after, whose = after if preposition == "of" and after else preposition, whose * kept
        elif word.means(*_ATTACKS) and word.kind != "card":
            after, whose = "fires" if word.text.startswith(("fir", "shoot", "lob")) else "verb", ""
        elif word.acts and not (word.text == "moving" and whose):
            after, whose = "join" if word.means("join", "become") or word.text.endswith(" to") else "", ""


def _owner_after(following: Sequence[Mention]) -> str:
    words = " ".join(word.text for word in following)
    if words.startswith("of mine"):
        return "my"
    nation = [word for word in following[1:3] if word.whose and word.marked("their")]
    if words.startswith("of ") and nation:  # "group A of the Russians"
        return nation[0].whose
    return "their" if words.startswith(("of yours", "of his", "of theirs", "of the enemy", "of enemy")) else ""


def _deny(phrase: Phrase) -> None:
    """Mark what follows a "not", and the cards that he says he keeps."""
    denying = keeping = False
    for at, word in enumerate(phrase.words):
        following = phrase.words[at + 1 : at + 4]
        denying &= word.text != ":" or not any(each.subject for each in following)  # a new sentence follows
        word.denied = denying or (keeping and (word.kind == "card" or word.signed or is_bare_figure(word)))
        if (
            word.text == "no"
            and [each.kind for each in following[:1]] == ["group"]
            and following[0].subject | any(each.form == "s" for each in following[1:2])
        ):
            continue  # "no, D rejects it" without its comma
        if word.text in ("without", "no"):  # but not "without delay"
            denying |= any(each.thing or each.verb or each.means("morale", "card", "terrain") for each in following)
        elif word.means("nobody"):
            denying |= any(each.verb for each in following) and not any(each.marked("is") for each in following)
        elif word.text in ("except", "apart from", "other than") and any(
            each.text == "nothing" or each.denied for each in phrase.words[:at]
        ):
            denying = False  # "nothing to do except discard the Hill"
        elif word.text == "against":
            denying |= any(each.form == "ing" for each in following[:1])
        else:
            denying = (denying or word.marked("not")) and not word.means("morale")
        ends = word.men or word.means("play", "discard", "drop") or word.marked("with", "at")
        ends = ends or (
            word.text.endswith("ing") and word.kind in ("word", "unknown") and not word.marks
        )  # "keep firing"
        keeping = (keeping and not ends) or word.marked("keep")
        if word.marked("keep") and not any(each.acts for each in phrase.of_kind("word")):  # "the Hill I'll keep"
            for each in phrase.words[:at]:
                each.denied |= each.kind == "card" or is_bare_figure(each)
