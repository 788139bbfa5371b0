"""Deciding, for each part of a mail, whether it is an order, a doubt, or to be left aside."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from referee.reader.clause import Plan
from referee.reader.mentions import Mention
from referee.reader.phrases import Phrase, find_phrases
from referee.reader.scene import Scene
from referee.reader.segments import Part

# Why a line is asked about: it is probably this order; it is about the game, but seems to be talk; its condition is
# not known; or something in the mail is taken back.
Doubt = Literal["", "unsure", "talk", "condition", "retracted"]
_ENDINGS = ("pass", "end turn", "no terrain")
_BY_TENSE = ("was", "were", "had", "did", "yet", "soon")


@dataclass
class Wanted:
    """One order that the mail asks for, or may."""

    lines: list[int]
    plans: list[Plan]  # each of one step; none if no order could be made of it
    doubt: Doubt = ""
    unexplained: list[str] = field(default_factory=list)
    kept: set[int] = field(default_factory=set)  # cards that he says he keeps
    if_legal: bool = False  # it names nothing of the game, so it is left aside unless it could be played
    test: str = ""
    branches: tuple[list["Wanted"], list["Wanted"]] = field(default_factory=lambda: ([], []))

    @property
    def texts(self) -> list[str]:
        return [line for each in self.plans for line in each.steps[0]]


def names_a_piece(phrase: Phrase) -> bool:
    """Whether it names a group, man or card of this game, and not in an everyday sense."""
    return any(_is_piece(word, phrase) for word in phrase.words)


def _is_piece(word: Mention, phrase: Phrase) -> bool:
    if word.kind in ("group", "man"):
        return not word.weak
    if word.kind != "card":
        return False
    if word.number or (word.figure is not None and (word.fits or word.card in ("fire", "rally", "concealed"))):
        return bool(word.fits) or bool(word.card) or not phrase.unknown
    at = phrase.words.index(word)
    proper = word.capital and any(
        each.kind == "unknown" and each.capital for each in phrase.words[max(at - 1, 1) : at + 2]
    )
    if word.text.endswith(" card") or not word.fits:
        return word.text.endswith(" card") and bool(word.fits)
    everyday = word.weak or proper or word.whose == "their" or phrase.unknown > 2
    return not everyday and (not word.verb or word.text == "movement")


def _is_anchored(part: Part) -> bool:
    """Whether it shows that it is meant for this game, as "Onward!" and "time to dig in" do not."""
    words = part.words
    if any(map(names_a_piece, part.phrases)) and any(
        word.kind != "card" or word.figure is not None or word.number for word in words if word.thing
    ):
        return True
    if any(word.kind == "card" and word.fits and word.text.endswith(" card") for word in words):
        return True
    hinted = [
        word
        for word in words
        if word.thing and word.kind != "number" and (word.men or word.foes or word.fits or word.letter)
    ]
    hinted += [word for word in words if word.card and any(each.text.startswith("disca") for each in words)]
    told = any(word.means("discard", "drop", "play", "snipe") for word in words)
    if any(word.card or word.number for word in hinted) and (told or any(word.marked("keep") for word in words)):
        return True
    named = any(word.kind != "card" for word in hinted) or any(
        word.kind in ("card", "weapon") and word.means("remove", "pickup") for word in words
    )
    return named and part.unknown <= 1 and any(word.verb or word.kind == "card" or word.text == "up" for word in words)


def triage(parts: Sequence[Part], scene: Scene, others: Sequence[str]) -> list[Wanted]:
    """`others` are the mail's exact orders. What is not returned is left aside."""
    firm = [
        part
        for part in parts
        if (part.kind == "condition" and part.test) or (part.kind == "order" and part.sure and _is_anchored(part))
    ]
    texts = [*others, *(step[0] for part in firm for each in part.plans[:1] for step in each.steps)]
    plain = [
        part
        for part in parts
        if part.kind == "order" and part.sure and part not in firm and not part.plans[0].needs_group
    ]
    busy = bool(texts) or any(part.kind == "condition" for part in firm)
    played_lines = {
        line for part in (*firm, *(part for part in parts if part.kind == "standing"), *plain) for line in part.lines
    }
    context = _Context(
        scene,
        firm,
        texts,
        busy,
        played_lines,
        busy or bool(plain) or any(part.sure for part in parts if part.kind == "order"),
    )
    wanted = [each for part in parts for each in _sort(part, context)]
    if any(each.doubt == "" and each.plans and each.if_legal for each in wanted):
        wanted = [each for each in wanted if not (each.if_legal and each.doubt)]
    return wanted + list(_retractions(parts, context))


@dataclass
class _Context:
    scene: Scene
    firm: list[Part]  # the parts that are surely orders
    texts: list[str]  # and a line for each of the mail's sure orders
    busy: bool  # there are such orders
    played_lines: set[int]
    may_end: bool  # something in the mail may end the turn


def _steps(part: Part, doubt: Doubt = "", if_legal: bool = False) -> list[Wanted]:
    kept = {card for word in part.words if word.denied and word.kind == "card" for card in word.fits}
    unexplained = [word.text for each in part.plans[:1] for word in each.unexplained]
    singles = [each for each in part.plans if len(each.steps) == 1]
    longer = [each for each in part.plans if each.steps[1:]]
    if longer:
        doubt = doubt or (
            "unsure"
            if singles or (len({each.steps for each in longer}) > 1 and len({each.group for each in longer}) == 1)
            else ""
        )
        alike = [each for each in longer if len(each.steps) == len(longer[0].steps)]
        rows = [[replace(each, steps=(each.steps[at],)) for each in alike] for at in range(len(alike[0].steps))]
    else:
        rows = [singles] if singles or doubt else []
    return [Wanted(part.lines, row, doubt, unexplained, kept, if_legal) for row in rows]


def _sort(part: Part, context: _Context) -> list[Wanted]:
    names = any(map(names_a_piece, part.phrases))
    if part.kind == "standing":
        return _steps(part, "" if part.sure else "unsure")
    if part.kind == "condition":
        return _condition(part, context, names)
    if part.kind == "talk":
        return (
            _steps(part, "talk") if names and (context.may_end or part.plans) and not _is_comment(part, context) else []
        )
    if part in context.firm:
        return _steps(part)
    if part.plans and not part.plans[0].needs_group and (part.sure or not names):
        return _unanchored_answer(part, context)
    if (names and not part.sure) or (part.plans and _is_anchored(part)):
        if _is_comment(part, context):
            return []
        ordered = any(phrase.mood == "order" and not phrase.marked("not") for phrase in part.phrases)
        return _steps(part, "unsure" if ordered else "talk") if ordered or context.may_end or part.plans else []
    discards = any(word.text.startswith("disca") and not word.denied and not word.form for word in part.words)
    if discards and (part.unknown < 3 or not context.busy) and not context.scene.game.setting_up:
        return _steps(part, "unsure")
    if not part.plans or not part.plans[0].steps:
        return []
    if (
        part.sure
        and not part.unknown
        and not context.busy
        and any(word.verb or word.kind == "card" for word in part.words)
    ):
        return _steps(part)
    shares_line = context.played_lines & {*part.lines}
    cheers = part.unknown > (1 if names or shares_line else 0) or not (names or any(word.verb for word in part.words))
    if (context.busy and cheers and not names) or part.unknown > 4:
        return []
    return _steps(part, "unsure", if_legal=not names)


def _unanchored_answer(part: Part, context: _Context) -> list[Wanted]:
    """Such as "no thanks", "I'll take it" and "nothing this turn"."""
    text, asked = part.plans[0].steps[0][0], context.scene.asked.kind
    if text.startswith(_ENDINGS):
        acted = any(
            not each.startswith(("hero", "panic")) and "accept" not in each and "reject" not in each
            for each in context.texts
        )
        if acted or (context.busy and not context.texts):
            return _steps(part) if part.sure and text.endswith("drawing") else []
        closes = context.busy and any(
            word.text.startswith(("no", "end", "that")) for word in part.words if word.means("done")
        )
        return _steps(part, "" if part.sure or closes else "unsure", if_legal=not part.sure)
    if text in ("more", "check", "auto"):
        return _steps(part, "" if part.sure else "unsure")
    if asked == "turn" or text.startswith(("summon", "enter")):
        sure = part.sure and part.unknown <= (1 if context.busy else 4)
        return _steps(part, "" if sure else "unsure", if_legal=not sure) if part.unknown < 5 else []
    answered = any(
        ("accept" in each or "reject" in each)
        if asked == "terrain"
        else ":" not in each and not each.startswith("discard")
        for each in context.texts
    )
    if answered and (asked != "terrain" or len(context.scene.asked.facts["groups"]) == 1):
        return []
    nod = not any(
        word.verb or word.thing or word.means("take", "play", "no") or word.marked("keep", "not") for word in part.words
    )
    sure = (
        part.sure
        and part.unknown <= 4 + 2 * any(word.thing for word in part.words)
        and not (nod and asked == "terrain" and context.busy)
    )
    return _steps(part, "" if sure else "unsure", if_legal=True)


def _is_comment(part: Part, context: _Context) -> bool:
    """Whether it only explains an order on its own line, and could not itself be one."""
    if not context.played_lines >= {*part.lines}:
        return False
    words, moods = part.words, {phrase.mood for phrase in part.phrases}
    ordered = [word for each in context.firm if {*each.lines} & {*part.lines} for word in each.words]
    groups = {plan.group for each in context.firm for plan in each.plans}
    fresh = [word for word in words if _is_new(word, ordered, groups, context.scene)]
    if (
        any(
            word.denied
            and word.verb
            and any(word.senses & each.senses for each in ordered if each.verb and each.kind != "card")
            for word in words
        )
        and not fresh
    ):
        return False  # it denies the order itself
    if "time" in moods and any(word.marked("time") and word.text not in _BY_TENSE for word in words):
        return True
    playable = part.sure and bool(part.plans[0].steps)
    if "reason" in moods:
        return not (playable and fresh) or any(word.text in ("can", "could", "might", "will", "'ll") for word in words)
    denies = any(word.denied and (word.verb or word.means("play")) for word in words)
    return (
        not fresh
        or (denies and not playable)
        or (
            not playable
            and not any(word.kind == "card" for word in fresh)
            and "order" not in moods
            and not any(word.verb and not word.form for word in words)
        )
    )


def _is_new(word: Mention, ordered: Sequence[Mention], groups: set[str], scene: Scene) -> bool:
    """Whether it is a group, man or card of his that the line's orders leave out."""
    if word.kind == "group":
        return (
            not word.weak
            and word.whose in ("", "my")
            and not any(word.letter == each.letter for each in ordered)
            and word.letter not in groups
        )
    if word.kind == "man":
        return (
            not word.weak
            and bool(word.men)
            and not any(scene.letter_of(number) in groups for number in word.men)
            and not any(word.men == each.men for each in ordered)
        )
    return (
        word.kind == "card"
        and bool(word.fits)
        and word.whose != "their"
        and not any({*word.fits} & {*each.fits} for each in ordered)
    )


def _condition(part: Part, context: _Context, names: bool) -> list[Wanted]:
    orders = [each for branch in part.branches for each in branch if each.plans and _is_anchored(each)]
    if not part.test or not any(each.kind == "order" for each in orders):
        if not names or not (context.may_end or any(each.kind == "order" for each in orders)):
            return []
        if not orders and _is_comment(
            replace(part, phrases=[replace(each, mood="reason") for each in part.phrases]), context
        ):
            return []
        return [Wanted(part.lines, [], "condition" if orders else "talk")]
    inner = replace(
        context,
        firm=[*context.firm, *(each for each in orders if each.sure and each.kind == "order")],
        played_lines=context.played_lines | {*part.lines},
        busy=True,
        texts=["A: advance"],
    )
    then, otherwise = ([wanted for each in branch for wanted in _sort(each, inner)] for branch in part.branches)
    return [Wanted(part.lines, [], "" if part.sure_of_test else "unsure", test=part.test, branches=(then, otherwise))]


def _retractions(parts: Sequence[Part], context: _Context) -> Iterator[Wanted]:
    """As in "no, wait" and "scratch that"."""
    for at, part in enumerate(parts):
        takes_back = any(phrase.marked("retract") and not phrase.unknown for phrase in part.phrases)
        bare = [
            phrase
            for phrase in part.phrases
            if [word.text for word in phrase.words] in (["no"], ["do", "not"], ["dont"])
        ]
        takes_back |= (
            bool(bare) and context.scene.asked.kind == "turn" and (at > 0 or not context.firm) and not part.unknown
        )
        if takes_back and context.busy:
            yield Wanted(part.lines, [], "retracted")


def looks_like_order(line: str) -> bool:
    """Whether a line may be an order in some game. It serves where there is no position to read it in."""
    for phrase in find_phrases([(0, line)], None):
        words = [word for word in phrase.words if word.kind != "stop"]
        verbs = [word for word in words if word.verb and not word.means("done")]
        groups = [word for word in words if word.kind == "group" and not word.weak]
        cards = [word for word in words if word.kind == "card" and not word.weak]
        if phrase.mood != "order" or phrase.joint in ("if", "unless"):
            continue
        if groups and (verbs or cards or any(word.text == ":" for word in phrase.words[:3])):
            return True
        if any(word.figure is not None and word.verb for word in cards) or (
            cards and phrase.has("discard", "drop", "reject", "play")
        ):
            return phrase.unknown < 3
        if (
            verbs
            and not phrase.unknown
            and len(line.split()) <= 3
            and phrase.has("pass", "advance", "retreat", "entrench", "discard", "reject")
        ):
            return True
    return False
