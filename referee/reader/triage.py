"""Deciding, for each part of a mail, whether it is an order, a doubt, or to be left aside.

A part that names a group, man or card is played or asked about. It is left aside only as a comment on an order in its
own line, or where nothing in the mail could end the turn. A part that names none is played only if it is plain.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from referee.reader.clause import OrderPlan
from referee.reader.details.scenario_words import SYNONYM
from referee.reader.model import Mention, Phrase
from referee.reader.pieces import is_anchored, names_a_piece
from referee.reader.scene import Scene
from referee.reader.segments import MailPart

# Why a line is asked about: it is probably this order; it is about the game, but seems to be talk; its condition is
# not known; or it may take back or put off the orders beside it.
Doubt = Literal["", "unsure", "talk", "condition", "retracted"]
_MOST_UNKNOWN = 4  # words in a part that names nothing of the game, above which it is no order


@dataclass
class Wanted:
    """One order that the mail asks for, or may."""

    lines: list[int]
    plans: list[OrderPlan]  # each of one step; none if no order could be made of it
    doubt: Doubt = ""
    unexplained: list[str] = field(default_factory=list)
    kept: set[int] = field(default_factory=set)  # cards that he says he keeps
    if_legal: bool = False  # it names nothing of the game, so it is left aside unless it could be played
    guessed: bool = False  # some of its words were not known, or were taken for slips
    test: str = ""
    branches: tuple[list["Wanted"], list["Wanted"]] = field(default_factory=lambda: ([], []))
    words: list[Mention] = field(default_factory=list)  # that it was read from

    @property
    def texts(self) -> list[str]:
        return [line for each in self.plans for line in each.steps[0]]


def triage(parts: Sequence[MailPart], scene: Scene, others: Sequence[str]) -> list[Wanted]:
    """`others` are the mail's exact orders. What is not returned is left aside."""
    mail = _Triage(parts, scene, others)
    wanted = [each for part in parts for each in mail.sort(part)]
    if any(each.if_legal and not each.doubt for each in wanted):  # a plain answer settles it
        wanted = [each for each in wanted if not (each.if_legal and each.doubt and not _is_action(each, scene))]
    endings = [each for each in wanted if each.texts[:1] in (["pass"], ["end turn"]) and not each.doubt]
    wanted = [each for each in wanted if each not in endings[1:] or each is endings[0]]  # it is often said twice
    covered = mail.ordering_lines | {line for each in wanted if not each.if_legal for line in each.lines}
    if mail.may_end:
        wanted += [Wanted(part.lines, [], "talk") for part in parts if _names(part) and not covered >= {*part.lines}]
    if not wanted and not mail.busy:  # a mail that seems to answer, and of which nothing else is played
        answers = [part for part in parts if part.kind == "talk" and part.sure and scene.asked.kind != "turn"]
        wanted = [each for part in answers[:1] for each in wanted_in(part, "talk", if_legal=True)]
        meant = [part for part in parts if _seems_meant(part) or _is_about_offer(part, scene)]
        wanted = wanted or [Wanted(part.lines, [], "unsure") for part in meant[:1]]
    return wanted + list(mail.retractions())


def _is_action(wanted: Wanted, scene: Scene) -> bool:
    """Whether it is an order for the turn that follows his answer to terrain."""
    return scene.asked.kind == "terrain" and any(each.needs_group for each in wanted.plans)


def _seems_meant(part: MailPart) -> bool:
    told = any(word.verb or word.text == "none" or word.means("play", "card", "terrain") for word in part.words)
    if _names(part) and told:
        return True
    plain = part.unknown < 2 or sum(word.verb for word in part.words) > 1
    return any(phrase.mood == "order" for phrase in part.phrases) and told and plain and not part.sure


def _is_about_offer(part: MailPart, scene: Scene) -> bool:
    """Whether it names the terrain that waits for his answer, or the group that it lies on."""
    letters = {group.letter for group in scene.side.groups if group.offered}
    return scene.asked.kind == "terrain" and any(
        word.card in scene.dropped or (word.letter in letters and not word.weak and word.whose in ("", "my"))
        for word in part.words
    )


def _names(part: MailPart) -> bool:
    return any(map(names_a_piece, part.phrases))


def _anchored(part: MailPart) -> bool:
    return part.follows_on or is_anchored(part.phrases)


def _withdraws(phrase: Phrase) -> bool:
    said = " ".join(word.text for word in phrase.words if word.text != "actually")
    return said in ("wait", "cancel", "do not", "dont", "undo", "abort") and phrase.joint != "and"


def _corrects(part: MailPart) -> bool:
    """As in "Actually, B advances" and "B advances instead"."""
    texts = [word.text for word in part.words]
    opens = part.phrases[0].words[:1]
    named = part.sure and bool(part.plans[0].steps) and part.kind == "order" and _names(part)
    sorry = part.phrases[1:] and texts[:1] == ["sorry"] and len(part.phrases[0].words) == 1
    sorry = sorry and not any(word.whose not in ("", "my") or word.means("discard", "drop") for word in part.words)
    return named and bool(sorry or "instead" in texts or any(word.text in ("actually", "wait") for word in opens))


def _refrains(part: MailPart) -> bool:
    """As in "otherwise C does not move"."""
    verbs = [word for word in part.words if word.acts]
    if verbs and not any(word.thing for word in part.words) and all(word.means("pass", "done") for word in verbs):
        return True
    plain = not part.unknown and not any(word.kind in ("card", "man") for word in part.words)
    return plain and bool(verbs) and all(word.denied for word in verbs) and sum(word.thing for word in part.words) < 2


def _is_terrain_answer(text: str) -> bool:
    return "accept" in text.lower() or "reject" in text.lower()


def wanted_in(part: MailPart, doubt: Doubt = "", if_legal: bool = False) -> list[Wanted]:
    """One for each order of the part."""
    kept = {card for word in part.words if word.denied and word.kind == "card" for card in word.fits}
    unexplained = [word.text for each in part.plans[:1] for word in each.unexplained]
    singles = [each for each in part.plans if len(each.steps) == 1]
    rows = [singles] if singles or doubt else []
    if longer := [each for each in part.plans if each.steps[1:]]:
        alike = [each for each in longer if len(each.steps) == len(longer[0].steps)]
        rows = [[replace(each, steps=(each.steps[at],)) for each in alike] for at in range(len(alike[0].steps))]
        doubt = doubt or ("unsure" if singles or alike != longer else "")
    sentences = {phrase.sentence for phrase in part.phrases if any(word.thing for word in phrase.words)}
    guessed = bool(part.unknown or (part.follows_on and not any(word.verb for word in part.words)))
    guessed |= len(sentences) > 1 or any(word.weak and word.acts for word in part.words)
    return [Wanted(part.lines, row, doubt, unexplained, kept, if_legal, guessed, words=part.words) for row in rows]


class _Triage:
    def __init__(self, parts: Sequence[MailPart], scene: Scene, others: Sequence[str]) -> None:
        self.parts, self.scene, self.others = parts, scene, others
        sure = [part for part in parts if part.kind == "order" and part.sure]
        self.firm = [part for part in parts if part.test or (part in sure and _anchored(part))]
        # A line for each order that is surely given, and whether there is any.
        self.texts = [*others, *(step[0] for part in self.firm for each in part.plans[:1] for step in each.steps)]
        self.texts += ["if" for part in self.firm if part.test]
        self.busy = bool(self.texts)
        self.may_end = self.busy or bool(sure)
        alone = [part for part in sure if not part.plans[0].needs_group]
        standing = [part for part in parts if part.kind == "standing"]
        self.ordering_lines = {line for part in (*self.firm, *alone, *standing) for line in part.lines}

    def sort(self, part: MailPart) -> list[Wanted]:
        if part.kind == "condition":
            return self._condition(part)
        if part.kind == "standing" or part in self.firm:
            return wanted_in(part, "" if part.sure else "unsure")
        if part.kind == "talk":
            own = any(word.men and word.whose in ("", "my") for word in part.words)  # "the tank may fix its gun"
            own &= not self.ordering_lines.isdisjoint(part.lines) or (
                part.phrases[0].mood == "talk" and any(word.verb and not word.form for word in part.words)
            )
            return self._talk(part) if _names(part) or (own and part.plans and _anchored(part)) else []
        if part.plans and not part.plans[0].needs_group and (part.sure or not _names(part)):
            return self._without_group(part)
        if (_names(part) and not part.sure) or (part.plans and _anchored(part)):
            ordered = any(phrase.mood == "order" and not phrase.marked("not") for phrase in part.phrases)
            return wanted_in(part, "unsure") if ordered and not self._is_comment(part) else self._talk(part)
        return self._unanchored(part)

    def _talk(self, part: MailPart) -> list[Wanted]:
        return wanted_in(part, "talk") if (self.may_end or part.plans) and not self._is_comment(part) else []

    def _unanchored(self, part: MailPart) -> list[Wanted]:
        """Such as "dig in", "discard the other one" and "Onward!"."""
        above = [each for each in self.firm if self.parts.index(each) < self.parts.index(part)]
        attacked = bool(self.others) or any(plan.target for each in above for plan in each.plans)
        sentences = {phrase.sentence for each in self.firm if attacked for phrase in each.phrases}
        if any(
            each.sentence in sentences and each.has("pinned", "gone") and each.of_kind("number")
            for each in part.phrases
        ):
            return [Wanted(part.lines, [], "condition")]  # "two pinned, and A advances"
        needs = any(word.kind == "number" and word.label == "need" for word in part.words)
        if needs and self.busy and any(word.text in ("one", "other") for word in part.words):
            return [Wanted(part.lines, [], "unsure")]  # "and the one that needs 1" is a further card
        discards = any(
            word.text == "discard" and not (word.denied or (word.weak and part.unknown)) for word in part.words
        )
        vague = any(word.means("rest", "card") or word.text == "other" for word in part.words) and not part.unknown
        discards |= vague and any(word.means("discard", "drop") and not word.denied for word in part.words)
        if discards and (part.unknown < 3 or not self.busy) and not self.scene.game.setting_up:
            return wanted_in(part, "unsure")
        if not part.plans or not part.plans[0].steps or part.unknown > _MOST_UNKNOWN:
            return []
        # Beside other orders, a verb that is only the guess at a slip ("Hal" for "halt") shows nothing.
        guess = self.busy and (len(part.phrases) > 1 or not part.sure)
        has_verb = any(word.verb and not (word.weak and guess) for word in part.words)
        answers = self.scene.asked.kind not in ("turn", "terrain", "place", "deploy")
        has_verb |= answers
        if part.sure and part.unknown <= 2 * answers and not self.busy and (has_verb or _names(part)):
            return wanted_in(part)
        cries = all(phrase.end == "!" and not phrase.has(SYNONYM) for phrase in part.phrases)
        if self.ordering_lines.isdisjoint(part.lines):
            chatty = any(each.unknown for each in self.parts if each.lines == part.lines)
            chatty |= any(word.kind == "number" for word in part.plans[0].unexplained)  # "battery 4%"
        else:
            chatty = part.unknown > 1
        if self.busy and not _names(part) and (cries or chatty or not has_verb):
            return []
        return wanted_in(part, "unsure", if_legal=not _names(part))

    def _without_group(self, part: MailPart) -> list[Wanted]:
        """Such as "no thanks", "I'll take it", "nothing this turn" and "check please"."""
        text, asked = part.plans[0].steps[0][0], self.scene.asked
        if text.startswith(("pass", "end turn", "no terrain")):
            return self._ending(part, text)
        if text in ("more", "check", "auto"):
            return wanted_in(part, "" if part.sure else "unsure")
        if asked.kind == "turn" or text.startswith(("summon", "enter")):
            sure = part.sure and part.unknown <= (1 if self.busy else _MOST_UNKNOWN)
            return wanted_in(part, "" if sure else "unsure", not sure) if part.unknown <= _MOST_UNKNOWN else []
        if self._is_answered():
            return []
        words = part.words
        explicit = any(each.acts or each.thing or each.means("no") or each.marked("keep", "not") for each in words)
        stray_nod = not explicit and asked.kind == "terrain" and self.busy  # the "OK" above his orders
        sure = part.sure and not stray_nod and part.unknown <= _MOST_UNKNOWN + 2 * any(word.thing for word in words)
        return wanted_in(part, "" if sure else "unsure", if_legal=not _names(part))

    def _is_answered(self) -> bool:
        asked = self.scene.asked
        if asked.kind == "terrain":
            return sum(map(_is_terrain_answer, self.texts)) >= sum(bool(each.offered) for each in asked.side.groups)
        return any(":" not in text and not text.startswith("discard") for text in self.texts)

    def _ending(self, part: MailPart, text: str) -> list[Wanted]:
        """Beside an action, a discard or a placement, "nothing else" and "no actions" add nothing."""
        if any(not each.lower().startswith(("hero", "panic")) and not _is_terrain_answer(each) for each in self.texts):
            return wanted_in(part) if part.sure and text.endswith("drawing") else []
        closes = any(word.means("done") and word.text.startswith(("no", "end", "that")) for word in part.words)
        sure = part.sure or (self.busy and closes and not part.unknown)
        return wanted_in(part, "" if sure else "unsure", if_legal=not part.sure)

    def _condition(self, part: MailPart) -> list[Wanted]:
        clauses = [each for branch in part.branches for each in branch]
        orders = [each for each in clauses if each.kind == "order" and each.plans and _anchored(each)]
        if part.test and orders:
            inner = _Triage(clauses, self.scene, ["if"])
            then, otherwise = (
                [wanted for each in branch if not _refrains(each) for wanted in inner.sort(each)]
                for branch in part.branches
            )
            doubt: Doubt = "" if part.sure_of_test else "unsure"
            return [Wanted(part.lines, [], doubt, test=part.test, branches=(then, otherwise), words=part.words)]
        if orders or (part.test and self.may_end and (_names(part) or part.phrases[0].end != "?")):
            return [Wanted(part.lines, [], "condition")]
        return [Wanted(part.lines, [], "talk")] if _names(part) and self.may_end else []

    def _is_comment(self, part: MailPart) -> bool:
        """Whether it only explains an order on its own line, and could not itself be one."""
        if not self.ordering_lines >= {*part.lines}:
            return False
        words, moods = part.words, {phrase.mood for phrase in part.phrases}
        ordered = [word for each in self.firm if {*each.lines} & {*part.lines} for word in each.words]
        fresh = [word for word in words if self._is_left_out(word, ordered)]
        denied = [word for word in words if word.denied and word.acts]
        verbs = {sense for word in ordered if word.verb and word.kind != "card" for sense in word.senses}
        fresh += [word for word in words if word.weak and part.plans and self._is_idle_man(word)]
        spared = self.scene.asked.kind in ("conceal", "hero") or any(word.marked("keep") for word in words)
        fresh = [word for word in fresh if not (word.denied and spared)]
        told = [word for word in words if word.verb and word.kind != "card" and not word.denied and not word.form]
        if "order" in moods and any(word.means("discard", "drop") or (fresh and word.acts) for word in told):
            return False
        if not fresh:
            return not any(word.verb and word.means(*verbs) for word in denied)
        if any(word.marked("time") and word.text.startswith(("next", "last")) for word in words):
            return True
        playable = part.sure and bool(part.plans[0].steps)
        if "reason" in moods:
            return not playable and not any(word.kind == "card" and not word.after for word in fresh)
        acts = "order" in moods or any(word.verb and not word.form for word in words)
        cards = any(word.kind == "card" and not word.denied for word in fresh)
        return not playable and not cards and (bool(denied) or not acts)

    def _is_idle_man(self, word: Mention) -> bool:
        """Whether "the tank" or "the mortar" is one of his own, in a group that has no order."""
        groups = {plan.group for each in self.firm for plan in each.plans}
        return bool(word.men) and word.whose in ("", "my") and groups.isdisjoint(map(self.scene.letter_of, word.men))

    def _is_left_out(self, word: Mention, ordered: Sequence[Mention]) -> bool:
        """Whether it is a group, man or card of his that the orders say nothing of."""
        if word.weak or word.whose not in ("", "my"):
            return False
        groups = {plan.group for each in self.firm for plan in each.plans}
        if word.kind == "group":
            return word.letter not in {*groups, *(each.letter for each in ordered)}
        if word.kind == "man" and word.men:
            named = any(word.men == each.men for each in ordered)
            return not named and groups.isdisjoint(map(self.scene.letter_of, word.men))
        if word.card in self.scene.dropped and not word.number and not word.whose:
            talk = [phrase for part in self.parts for phrase in part.phrases if phrase.mood != "order"]
            return bool(word.fits) and not any(word in phrase.words for phrase in talk)  # "thanks for the Brush"
        return (
            word.kind == "card"
            and bool(word.fits)
            and all({*word.fits}.isdisjoint(each.fits) for each in ordered if each.thing)
        )

    def retractions(self) -> Iterator[Wanted]:
        """As in "no, wait" and "scratch that", and a heading such as "Next turn:"."""
        for at, part in enumerate(self.parts if self.busy else ()):
            plain = [phrase for phrase in part.phrases if not phrase.unknown]
            noes = [
                each
                for each in plain
                if each.end != "?" and [word.text for word in each.words] in (["no"], ["do", "not"], ["dont"])
            ]
            says_no = noes and not part.unknown and self.scene.asked.kind == "turn" and (at > 0 or not self.firm)
            heads = any(each.marked("time", "wish") and each.words[-1].text == ":" for each in part.phrases)
            corrects = _corrects(part) and any(
                each.plans and each.plans[0].steps and each.plans[0].needs_group for each in self.parts[:at]
            )
            corrects |= self.scene.asked.kind == "turn" and any(map(_withdraws, plain))
            said = [each for other in self.parts if other.lines == part.lines for each in other.phrases]
            if any(each.mood == "time" for each in said) and not any(map(names_a_piece, said)):
                plain = [each for each in plain if not each.says("oops")]  # "Oops, I forgot to write yesterday"
            plain = [each for each in plain if not (each.says("jk") and each.words[0].capital)]  # his initials
            takes_back = any(phrase.marked("retract") for phrase in plain) and part not in self.firm[:1]
            past = any(each.mood == "time" for each in said) and not any(map(names_a_piece, said))
            above = any(
                each.test or any(plan.steps for plan in each.plans) for each in self.parts[:at] if each in self.firm
            )
            if past or not (above or self.others):  # no order is meant
                takes_back &= not any(each.says("never mind", "nevermind", "oops") for each in plain)
            if says_no or heads or corrects or takes_back:
                yield Wanted(part.lines, [], "retracted")
