"""What the referee asks when he is unsure of a mail, and the player's answer to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from referee.orders.words import fold
from referee.play.lines import OrderLine
from referee.stored import StoredData, key

# Empty for an order that is not in doubt. templates/report/query.txt has the words for each.
Why = Literal["", "unsure", "ambiguous", "unclear", "talk", "condition", "retracted", "added"]

_POLITE = r"(?:\b(?:please|pls|thanks|thank you|thx|cheers|sir|oh|sorry)\b|[,.!;:()'’\"-])"
_YES = re.compile(
    r"(?:(?:y|yes|yeah|yep|yup|aye|ok|okay|sure|right|correct|exactly|affirmative|confirm(?:ed)?|go ahead|do it|do that"
    r"|play it|play that|that (?:s|is) (?:right|correct|it|fine|what i meant)|looks (?:good|right)|perfect|fine) ?)+"
)
_SKIP = re.compile(
    r"(?:no )?(?:skip|ignore|drop|omit|leave out)(?: (?:it|that|them|(?:that|the|those) lines?))?|leave it out"
    r"|(?:(?:yes|no) )?(?:(?:it|that) (?:s|is|was) |i was )?(?:just |only )?"
    r"(?:a )?(?:talk|chat|banter|remark|comment)(?:t?ing)?"
)
_NO = re.compile(r"no|nope|nah|n|wrong|negative")
_PICKS = re.compile(
    r"(?:(?:yes|ok|i meant|i mean|the|number|no|option|reading|and|one$|#?[0-9]{1,2}|first|second|third) ?)+"
)
_BUILDS_ON = re.compile(
    r"^\W*(?:and|plus)\b|\b(?:as well|also|too|the rest|the others?|everything else|otherwise|as before|in addition)\b"
)
_ORDINALS = {"first": "1", "second": "2", "third": "3"}


@dataclass
class Slot(StoredData):
    """One order of a mail, or a line that may be one."""

    typed: Annotated[str, key("typed")]
    choices: Annotated[list[OrderLine], key("choices")]  # what it may mean, the likeliest first
    why: Annotated[Why, key("why")] = ""
    assumed: Annotated[bool, key("assumed")] = True  # `yes` plays its first choice; else `yes` leaves it out
    unexplained: Annotated[list[str], key("unexplained")] = field(default_factory=list)  # words of it
    instead: Annotated[list[str], key("instead")] = field(default_factory=list)  # legal orders, if it has no choices
    forbidden: Annotated[str, key("forbidden")] = ""  # the nearest reading, with the rule against it

    @property
    def is_numbered(self) -> bool:
        return bool(self.why and self.choices) and (len(self.choices) > 1 or not self.assumed)


@dataclass
class Query(StoredData):
    position: Annotated[str, key("position")]  # it can be answered only while this is the same
    slots: Annotated[list[Slot], key("slots")]  # in the order of play

    @property
    def doubts(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.why]

    @property
    def unanswered(self) -> bool:
        """Whether some line has no reading that `yes` would play."""
        return any(not (slot.assumed and slot.choices) for slot in self.slots)

    @property
    def numbered(self) -> list[tuple[Slot, OrderLine]]:
        """The readings that a number picks, from 1."""
        return [(slot, choice) for slot in self.slots if slot.is_numbered for choice in slot.choices]

    def lines(self, picks: Sequence[int] = (), skip: bool = False) -> list[OrderLine]:
        """The turn as understood; or with these readings picked; or without what is in doubt."""
        picked = {id(self.numbered[pick - 1][0]): self.numbered[pick - 1][1] for pick in picks}
        usual = (
            slot.choices[0] if slot.choices and slot.assumed and not (skip and slot.why) else None
            for slot in self.slots
        )
        return [line for slot, each in zip(self.slots, usual, strict=True) if (line := picked.get(id(slot), each))]


@dataclass(frozen=True)
class QueryAnswer:
    kind: Literal["yes", "skip", "no"]
    picks: tuple[int, ...] = ()


def builds_on_query(line: str) -> bool:
    """Whether a line may add to the turn that was asked about, or mend it, instead of giving a whole turn."""
    answer = opening_answer(line)
    return bool(_BUILDS_ON.search(fold(line)) or (answer and answer.kind != "no"))


def opens_with_yes(line: str) -> bool:
    return opening_answer(line) == QueryAnswer("yes") and not re.search(r"(?i)\b(?:but|only|just|not)\b|n't", line)


def opening_answer(line: str) -> QueryAnswer | None:
    return read_answer(re.split(r"(?i)[,.!;:]| - | (?:and|but|then|plus) ", line, maxsplit=1)[0])


def read_answer(line: str) -> QueryAnswer | None:
    """What a line says to a query, if it is nothing but an answer."""
    words = " ".join(re.sub(_POLITE, " ", fold(line[:80])).split())
    if _YES.fullmatch(words):
        return QueryAnswer("yes")
    if _SKIP.fullmatch(words) or _NO.fullmatch(words):
        return QueryAnswer("no" if _NO.fullmatch(words) else "skip")
    picks = [_ORDINALS.get(each, each) for each in re.findall(r"[0-9]+|first|second|third", words)]
    return QueryAnswer("yes", tuple(map(int, picks))) if picks and _PICKS.fullmatch(words) else None
