"""Dividing a run of lines into parts: orders, conditions, standing orders, and what is none of these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile, groupby, pairwise
from typing import Literal

from referee import limits
from referee.reader.clause import OrderPlan, plan
from referee.reader.conditions import STATES, read_test
from referee.reader.intents import plans
from referee.reader.lineups import read_line_up
from referee.reader.model import Mention, Phrase
from referee.reader.phrases import find_phrases
from referee.reader.scene import Scene
from referee.reader.standing import read_standing

LONGEST_CLAUSE = 14  # phrases; a group's ten men in a new order make the longest
MOST_MENTIONS = 40  # of groups, men, cards and numbers, in a phrase


@dataclass(eq=False)
class MailPart:
    phrases: Sequence[Phrase]
    kind: Literal["order", "talk", "standing", "condition"]
    plans: list[OrderPlan] = field(default_factory=list)  # for talk, what it would mean if it were an order
    test: str = ""
    branches: tuple[list["MailPart"], list["MailPart"]] = field(default_factory=lambda: ([], []))
    sure_of_test: bool = True
    follows_on: bool = False  # it is about the group of the clause before it

    @property
    def words(self) -> list[Mention]:
        return [word for phrase in self.phrases for word in phrase.words]

    @property
    def lines(self) -> list[int]:
        return sorted({phrase.line for phrase in self.phrases})

    @property
    def sure(self) -> bool:
        return bool(self.plans) and self.plans[0].sure

    @property
    def unknown(self) -> int:
        return sum(phrase.unknown for phrase in self.phrases)


def is_too_much(phrases: Sequence[Phrase], setting_up: bool) -> bool:
    most = limits.MAX_SET_UP_PHRASES if setting_up else limits.MAX_GAME_PHRASES
    crowded = any(sum(word.thing for word in phrase.words) > MOST_MENTIONS for phrase in phrases)
    return crowded or len(phrases) > limits.MAX_OWN_PHRASES or sum(map(_is_about_the_game, phrases)) > most


def _is_about_the_game(phrase: Phrase) -> bool:
    """A footer's "do not forward this message to anyone" is not."""
    return _counts(phrase) and (phrase.unknown < 3 or any(word.thing for word in phrase.words))


def find_parts(lines: Sequence[tuple[int, str]], scene: Scene, attacked: str = "") -> list[MailPart]:
    """The lines come with their numbers in the mail. `attacked` is the group that an earlier line attacks."""
    return parts_of(find_phrases(lines, scene, attacked), scene, attacked)


def parts_of(phrases: Sequence[Phrase], scene: Scene, attacked: str) -> list[MailPart]:
    """The same, from phrases that have been found already."""
    parts: list[MailPart] = []
    if scene.asked.kind == "deploy" and (formed := read_line_up(scene, phrases)).line:
        found = replace(plan(formed.line, sure=not formed.doubts), unexplained=tuple(formed.doubts))
        parts.append(MailPart([phrase for phrase in phrases if phrase.line in formed.lines], "order", [found]))
        phrases = [phrase for phrase in phrases if phrase.line not in formed.lines]
    plain: list[Phrase] = []
    for stretch, standing in _stretches(scene, phrases):
        after_else = dropwhile(lambda phrase: phrase.joint != "else", stretch)
        conditional = any(phrase.joint in ("if", "unless") for phrase in stretch) or any(
            phrase.mood in ("order", "description") and _counts(phrase) and not _only_waits(phrase)
            for phrase in after_else
        )
        if not standing and not conditional:
            plain += stretch
            continue
        before, test, then, otherwise = ([], [], [], []) if standing else _split_condition(stretch)
        parts += _clauses(scene, plain + before)
        plain = []
        if standing:
            parts.append(MailPart(stretch, "standing", [standing]))
            continue
        targets = [each.plans[0].target for each in parts if each.kind == "order" and each.plans]
        attacked = next((scene.enemy(spot) for spot in reversed(targets) if spot), attacked)
        text, sure = read_test(scene, test, attacked) if test else ("", False)
        branches = _clauses(scene, then), _clauses(scene, otherwise)
        parts.append(MailPart([*test, *then, *otherwise], "condition", [], text, branches, sure))
    return parts + _clauses(scene, plain)


def _stretches(scene: Scene, phrases: Sequence[Phrase]) -> Iterator[tuple[list[Phrase], OrderPlan | None]]:
    """A line that is one standing order, or else each of its sentences, with any "otherwise" that follows it."""
    sentences: list[list[Phrase]] = []
    for _, found in groupby(phrases, lambda phrase: phrase.sentence):
        sentence = list(found)
        last = sentences[-1] if sentences else []
        opens = any(each.joint in ("if", "unless") for each in last) and not _has_order(last)
        if last and (sentence[0].joint == "else" or opens):
            last += sentence
        else:
            sentences.append(sentence)
    for _, on_line in groupby(sentences, lambda sentence: sentence[0].line):
        each = list(on_line)
        whole = [phrase for sentence in each for phrase in sentence]
        apart = [(sentence, read_standing(scene, sentence)) for sentence in each]
        others = [word for sentence, found in apart if not found for phrase in sentence for word in phrase.words]
        ordering = any((word.kind == "group" and word.subject) or word.means("discard", "pass") for word in others)
        standing = read_standing(scene, whole) if each[1:] and not ordering else None
        yield from [(whole, standing)] if standing else apart


def _only_waits(phrase: Phrase) -> bool:
    """As in "otherwise we hold", which needs no condition."""
    return all(word.means("hold", "pass", "done") for word in phrase.words if word.thing or word.verb)


def _has_order(sentence: Sequence[Phrase]) -> bool:
    return any(phrase.joint not in ("if", "unless") and phrase.words for phrase in sentence)


def _split_condition(phrases: list[Phrase]) -> tuple[list[Phrase], list[Phrase], list[Phrase], list[Phrase]]:
    """What comes before the condition, its test, and its two branches."""
    end = next((at for at, phrase in enumerate(phrases) if phrase.joint == "else"), len(phrases))
    start = next((at for at, phrase in enumerate(phrases[:end]) if phrase.joint in ("if", "unless")), end)
    stop = start + 1
    states = [sense for senses in STATES.values() for sense in senses]
    while stop < end and not phrases[stop].acts and not any(each.has(*states) for each in phrases[start:stop]):
        stop += 1
    while stop < end and not _counts(phrases[stop]) and phrases[stop].joint != "then":
        stop += 1  # "and only then"
    before, test, then = phrases[:start], phrases[start : min(stop, end)], phrases[stop:end]
    if not any(phrase.acts or any(word.thing for word in phrase.words) for phrase in then):  # "B advances if ..."
        cut = max(
            (at for at, phrase in enumerate(before) if phrase.joint in ("then", "and", "-") and phrase.acts), default=0
        )
        before, then = before[:cut], before[cut:] + then
    return before, test, then, phrases[end:]


def _counts(phrase: Phrase) -> bool:
    return any(
        word.thing
        or word.verb
        or word.marked("retract")
        or (word.marked("not") and not word.senses and len(phrase.words) == 1)
        for word in phrase.words
    )


def _clauses(scene: Scene, phrases: Sequence[Phrase]) -> list[MailPart]:
    """A phrase such as "so that they outflank A" belongs to the order before it, if that order explains all of it."""
    completing = {
        phrase: replace(phrase, mood="order")
        for phrase in phrases
        if phrase.joint == "purpose"
        and phrase.mood == "reason"
        and any(word.thing or word.means("reinforce") for word in phrase.words)
        and not phrase.marked("time", "past", "not", "wish")
        and not phrase.has("wait", "leave")
    }
    if completing:
        parts, added = _divide(scene, [completing.get(each, each) for each in phrases]), {*completing.values()}
        if all(part.sure and part.phrases[0] not in added for part in parts if added & {*part.phrases}):
            return parts
    return _divide(scene, phrases)


def _divide(scene: Scene, phrases: Sequence[Phrase]) -> list[MailPart]:
    """The division into clauses that leaves least unexplained, and of those the one with the fewest."""
    talk = [
        MailPart([phrase], "talk", plans(scene, [replace(phrase, mood="order")]) if _counts(phrase) else [])
        for phrase in phrases
        if phrase.mood in ("reason", "time", "talk")
    ]
    # What names nothing goes with the rest of its sentence.
    units: list[list[Phrase]] = []
    for phrase in phrases:
        if phrase.mood in ("order", "description") and phrase.words:
            last = units[-1] if units else []
            if last and last[0].sentence == phrase.sentence and not (_counts(phrase) and any(map(_counts, last))):
                last.append(phrase)
            else:
                units.append([phrase])
    best: list[tuple[float, list[MailPart]]] = [(0, [])]
    for end in range(1, len(units) + 1):
        options = []
        for start in range(end - 1, max(end - LONGEST_CLAUSE, 0) - 1, -1):
            span = [phrase for unit in units[start:end] for phrase in unit]
            if start < end - 1 and not _may_join(scene, units[start:end]):
                break
            if cuts_a_sentence(units, start, end):
                continue
            cost, before = best[start]
            subject = _subject(before, span)
            follows_on = bool(subject) and span[0].joint != "."
            part = MailPart(span, "order", plans(scene, span, subject), follows_on=follows_on)
            if part.sure or (part.plans and not part.lines[1:] and not _takes_in_talk(span)) or start == end - 1:
                options.append((cost + _cost(part), [*before, part]))
        best.append(min(options, key=lambda option: option[0]))
    return sorted(
        best[-1][1] + talk, key=lambda part: phrases.index(part.phrases[0]) if part.phrases[0] in phrases else 0
    )


def _takes_in_talk(span: Sequence[Phrase]) -> bool:
    """Whether a run has a sentence that seems to be no part of an order. Only a sure reading may join such a one."""
    sentences = [[*each] for _, each in groupby(span, lambda phrase: phrase.sentence)]
    for sentence in sentences if sentences[1:] else ():
        words = [word for phrase in sentence for word in phrase.words]
        completes = any(word.means("play") or word.marked("or", "retract") or word.after == "with" for word in words)
        if not completes and any(phrase.unknown or phrase.mood == "description" for phrase in sentence):
            return True
    return False


def cuts_a_sentence(units: Sequence[Sequence[Phrase]], start: int, end: int) -> bool:
    """Whether a run takes only a name from a second sentence, as "Beck" of "A fires. Beck, dig in"."""
    first, last, following = units[start][0], units[end - 1][-1], units[end : end + 1]
    run = [phrase for unit in units[start:end] for phrase in unit]
    cut = {last.sentence} & {unit[0].sentence for unit in following}
    if start and first.of_kind("group") and units[start - 1][-1].sentence == first.sentence:
        cut.add(first.sentence)
    if first.sentence != last.sentence and _cuts_a_list(units, start, end):
        return True
    return first.sentence != last.sentence and any(
        not any(phrase.acts or phrase.of_kind("card") for phrase in run if phrase.sentence == each) for each in cut
    )


def _cuts_a_list(units: Sequence[Sequence[Phrase]], start: int, end: int) -> bool:
    """Whether a run begins with the last card of a list, or ends with the first."""

    def is_item(unit: Sequence[Phrase]) -> bool:
        words = [word for phrase in unit for word in phrase.words]
        only_cards = not any(
            word.kind in ("group", "man") or word.after or (word.acts and word.kind != "card") for word in words
        )
        return only_cards and any(word.kind == "card" for word in words)

    first, last = units[start], units[end - 1]
    above, below = units[start - 1] if start else [], units[end] if units[end:] else []
    opens = bool(above) and above[-1].sentence == first[0].sentence and bool(above[-1].of_kind("card"))
    closes = (
        bool(below)
        and below[0].sentence == last[0].sentence
        and below[0].joint == "and"
        and bool(below[0].of_kind("card"))
    )
    return (opens and is_item(first) and units[start + 1][0].sentence != first[0].sentence) or (
        closes and is_item(last) and last[0].joint == "."
    )


def _may_join(scene: Scene, units: Sequence[Sequence[Phrase]]) -> bool:
    """A sentence that names nothing joins another only in an answer, and only on its own line."""
    first, last = units[0], units[-1]
    words = [word for unit in units for phrase in unit for word in phrase.words]
    verbs, cards = (sum(word.verb and word.kind != "card" for word in words), sum(bool(word.fits) for word in words))
    groups, things = sum(word.kind == "group" for word in words), sum(word.thing for word in words)
    # No order has more of these, and trying longer runs is what makes a long mail slow.
    if verbs > 6 or cards > 8 or groups > 5 or things > MOST_MENTIONS:
        return False
    if len({unit[0].line for unit in units if any(each.of_kind("group") for each in unit)}) > 2:
        return False
    if any(unit[0].line != first[0].line and _is_labelled(unit[0]) for unit in units):
        return False
    if first[0].line != last[0].line and not all(any(map(_is_about_the_game, unit)) for unit in (first, last)):
        return False
    if all(any(map(_counts, unit)) for unit in (first, last)):
        return last[0].line - first[0].line < LONGEST_CLAUSE
    return first[0].line == last[0].line and (
        scene.asked.kind != "turn" or (any(map(_counts, first)) and not any(each.unknown for each in last))
    )


def _is_labelled(phrase: Phrase) -> bool:
    return any(word.kind == "group" and colon.text == ":" for word, colon in pairwise(phrase.words[:3]))


def _subject(before: Sequence[MailPart], span: Sequence[Phrase]) -> str:
    """The group of the clause before, if this one goes on about it: "B rejects the Marsh and fires at A"."""
    last = next((part for part in reversed(before) if part.plans), None)
    groups = {each.group for each in last.plans} if last else set()
    if not last or len(groups) != 1 or last.phrases[-1].line != span[0].line:
        return ""
    words = [word for phrase in span for word in phrase.words]
    stranger = words[1:] and words[0].text == "the" and words[1].kind == "unknown"  # "then the scouts dig in"
    if stranger or any(word.means("rest") or word.text == "other" for word in words[:2]):
        return ""
    answered = not last.plans[0].needs_group or not last.plans[0].steps
    labelled = (
        any(word.kind == "group" and word.subject for word in last.words)
        and last.phrases[-1].sentence == span[0].sentence
    )
    his = any(one.text == "his" and body.text == "group" for one, body in pairwise(words[:3])) and any(
        word.men for word in last.words
    )
    return (
        groups.pop() if answered or labelled or his or any(word.text in ("they", "them") for word in words[:3]) else ""
    )


def _cost(part: MailPart) -> float:
    named = sum(word.thing and not word.weak and not word.label for word in part.words)
    if part.sure:
        return 1 + 0.2 * (len(part.lines) - 1)
    if part.plans:
        return min(3 + 2 * len(part.plans[0].unexplained), 1.5 + 4 * named)
    return 1.5 * any(map(_counts, part.phrases)) + 4 * named + 0.1
