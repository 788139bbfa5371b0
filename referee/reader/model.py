"""What a line is taken apart into: mentions, and phrases of them."""

from dataclasses import dataclass, field
from typing import Literal

from referee.reader.lexicon import is_verb
from referee.rules.model.state import Spot

Kind = Literal["group", "man", "weapon", "card", "number", "word", "stop", "unknown"]
# A reason, or talk of another time, may stand beside an order. A wish, a question or the other side's move may too,
# unless it could itself be played. A description may say whom an order is for.
Mood = Literal["order", "description", "reason", "time", "talk"]


@dataclass(eq=False)
class Mention:
    """A word or phrase, and what it stands for."""

    text: str
    kind: Kind
    capital: bool = False
    glued: bool = False
    senses: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()
    verb: bool = False  # a reading must account for one of its senses
    literal: bool = False  # the verb is one that is seldom a figure of speech
    form: str = ""
    weak: bool = False  # it may be an everyday word, so it does not show that the line is about the game
    # A group, a man or a weapon:
    letter: str = ""
    whose: str = ""  # "my", "their", or an enemy's nation
    men: tuple[int, ...] = ()  # those of his own that it may mean
    foes: tuple[Spot, ...] = ()  # the enemy groups that it may mean
    role: str = ""
    weapons: frozenset[str] = frozenset()
    # A card or a number:
    card: str = ""  # a verb such as "fire" has this too, and is of the kind "card" only where it is a noun
    other_half: str = ""  # the "movement" of "Rally 1 / Movement"
    figure: int | None = None
    number: int | None = None  # after a #
    count: int = 1  # 0 for all that he holds
    label: str = ""
    fits: list[int] = field(default_factory=list)  # the cards in hand that it may mean
    chosen: bool = False  # he has told it from others of its name
    # Its place in the sentence:
    after: str = ""  # the preposition that governs it, or "verb" or "fires" for the object of an attack
    subject: bool = False  # a verb or a colon follows
    denied: bool = False
    phrase: int = 0

    def means(self, *senses: str) -> bool:
        return not self.senses.isdisjoint(senses)

    def marked(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)

    @property
    def thing(self) -> bool:
        return self.kind in ("group", "man", "weapon", "card", "number")

    @property
    def acts(self) -> bool:
        """Whether it is a verb of doing, even one so vague that no reading need account for it."""
        return self.verb or self.means("go", "play", "take", "hit", "call", "charge", "cross", "wait", "arrive", "look")

    @property
    def proper(self) -> bool:
        """Whether it seems to be somebody's name."""
        return self.kind == "unknown" and self.capital and not is_verb(self.text)

    @property
    def signed(self) -> bool:
        return self.kind == "number" and self.text[0] in "+-"


@dataclass(eq=False)
class Phrase:
    line: int
    sentence: int
    joint: str  # what parts it from the one before: a mark such as "and" or "if", punctuation, or "new" for nothing
    end: str  # the punctuation that ends its sentence
    words: list[Mention] = field(default_factory=list)
    mood: Mood = "order"

    def has(self, *senses: str) -> bool:
        return any(not word.senses.isdisjoint(senses) for word in self.words if word.senses)

    def marked(self, *marks: str) -> bool:
        return any(not word.marks.isdisjoint(marks) for word in self.words if word.marks)

    def says(self, *texts: str) -> bool:
        return any(word.text in texts for word in self.words)

    def of_kind(self, *kinds: Kind) -> list[Mention]:
        return [word for word in self.words if word.kind in kinds]

    @property
    def unknown(self) -> int:
        return len(self.of_kind("unknown"))

    @property
    def acts(self) -> bool:
        return any(word.acts for word in self.words)
