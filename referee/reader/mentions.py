"""Finding what a line mentions: groups, men, weapons, cards, numbers and verbs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from referee.reader.lexicon import ENTRIES, LONGEST_PHRASE, Entry, is_english, is_verb, mended, nearest
from referee.reader.scene import Scene, carries, has_role
from referee.reader.tokens import ADDRESS, Token, tokens
from referee.rules.model.state import LETTERS, Spot

Kind = Literal["group", "man", "weapon", "card", "number", "word", "stop", "unknown"]
_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_ORDINALS = ["first", "second", "third", "fourth"]
_LONGEST_NAME = 6  # tokens, as in "T-34-85"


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
    figure: int | None = None
    number: int | None = None  # after a #
    count: int = 1  # 0 for all that he holds
    label: str = ""
    fits: list[int] = field(default_factory=list)  # the cards in hand that it may mean
    # Its place in the sentence:
    after: str = ""  # the preposition that governs it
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
    def proper(self) -> bool:
        """Whether it seems to be somebody's name."""
        return self.kind == "unknown" and self.capital and not is_verb(self.text)

    @property
    def signed(self) -> bool:
        return self.kind == "number" and self.text[0] in "+-"


def find_mentions(line: str, scene: Scene | None) -> list[Mention]:
    """Without a scene no man is known, and any letter may be a group's."""
    written = tokens(line)
    spelt = [_spelt(written, at, scene) for at in range(len(written))]
    found: list[Mention] = []
    at = 0
    while at < len(written):
        mention, length = _longest(spelt, at, scene)
        mention.capital, mention.glued = written[at].capital, written[at].glued
        mention.weak |= spelt[at : at + length] != written[at : at + length]
        found.append(mention)
        at += length
    for at, mention in enumerate(found):
        _settle_letter(mention, found[:at][-2:], found[at + 1 : at + 4], scene)
    return found


def _spelt(written: list[Token], at: int, scene: Scene | None) -> Token:
    """The token with any slip mended."""
    token, following = written[at], written[at + 1].text if written[at + 1 :] else ""
    word, names = token.text, scene.spellings if scene else {}
    if len(word) < 3 or not word.isalpha() or word in names or word in _NUMBERS or word in _ORDINALS:
        return token
    figured = len(following) == 1 and following.isdigit()
    if (word,) in ENTRIES:
        return token._replace(text="rally") if word == "really" and figured else token
    if scene and (near := nearest(word, names, 1 if len(word) < 6 else 2)):
        begun = len(word) > 3 and near[0].startswith(word)
        proper = (token.capital and at > 0) or scene.game.phase == "deploy"
        if len(near) == 1 and (begun or not is_english(word) or (proper and near[0][0] == word[0] and len(word) > 4)):
            return token._replace(text=near[0])
    if len(begins := [name for name in names if name.startswith(word)]) == 1 and not is_english(word):
        return token._replace(text=begins[0])
    return token._replace(text=mended(word, figured))


def _longest(spelt: list[Token], at: int, scene: Scene | None) -> tuple[Mention, int]:
    for length in range(min(max(LONGEST_PHRASE, _LONGEST_NAME), len(spelt) - at), 0, -1):
        run = spelt[at : at + length]
        if "-" in (run[0].text, run[-1].text):
            continue
        words = tuple(token.text for token in run if not (token.text == "-" and token.glued))
        name = "".join(word.lstrip("-") for word in words if word != "/")
        if (
            scene
            and name in scene.spellings
            and "/" not in (words[0], words[-1])
            and (length == 1 or name not in _NUMBERS)
        ):
            men, foes = scene.spellings[name]
            weak = not run[0].capital and name.isalpha() and is_english(name)
            return Mention(name, "man", men=tuple(sorted(men)), foes=tuple(sorted(foes)), weak=weak), length
        if words in ENTRIES and not (words == ("a", "gunner") and not run[1].glued):
            return _known(" ".join(words), ENTRIES[words], scene), length
    return _other(spelt[at].text), 1


def _known(text: str, entry: Entry, scene: Scene | None) -> Mention:
    mention = Mention(text, "word", senses=frozenset(entry.senses), marks=frozenset(entry.marks), verb=entry.verb)
    mention.form, mention.card, mention.label, mention.letter = entry.form, entry.card, entry.label, entry.letter
    mention.role, mention.weapons = entry.role, frozenset(entry.weapons)
    if entry.nation:
        own = scene and scene.side.nation == entry.nation
        mention.marks, mention.whose = frozenset(["my" if own else "their"]), "" if own else entry.nation
    elif text == "one":
        mention.figure = 1
    elif entry.card and not entry.verb and len(text) > 1 and text not in ("con", "water"):
        mention.kind, mention.weak = (
            "card",
            text[:3] != entry.card[:3] and " " not in text and text[:2] != "bl",
        )  # "house"
    elif entry.role or entry.weapons:
        mention.kind, mention.weak = "man" if entry.role else "weapon", True
    if scene and (entry.role or entry.weapons):
        fit = [
            (number, None) if number in scene.men and scene.men[number] is man else (None, spot)
            for number, spot, man in (
                *((man.number, None, man) for man in scene.men.values()),
                *((man.number, group.spot, man) for group in scene.enemies for man in group.men),
            )
            if (has_role(man, entry.role) if entry.role else carries(man, entry.weapons))
        ]
        mention.men = tuple(number for number, _ in fit if number)
        mention.foes = tuple(dict.fromkeys(spot for _, spot in fit if spot))
    return mention


def _other(text: str) -> Mention:
    if text[0] == "#":
        return Mention(text, "card", number=int(text[1:]))
    if text.lstrip("+-").isdigit() and text.isascii():
        return Mention(text, "number", figure=int(text))
    if text in _NUMBERS:
        return Mention(text, "number", figure=_NUMBERS.index(text))
    return Mention(text, "unknown" if text[0].isalpha() or text == ADDRESS else "stop")


def _settle_letter(word: Mention, before: Sequence[Mention], after: Sequence[Mention], scene: Scene | None) -> None:
    """Make it a group, if that is what it is."""
    last, following = before[-1] if before else None, after[0] if after else None
    titled = bool(last and last.marked("group"))
    if word.text in _ORDINALS and following and following.marked("group"):
        letter = _nth(_ORDINALS.index(word.text), scene)
    elif titled and word.kind == "number" and word.figure in (1, 2, 3, 4) and not word.signed:
        letter = _nth(word.figure - 1, scene)
    elif word.letter:
        named = titled or bool(following and following.marked("group"))
        if word.text in ("able", "dog", "echo") and not (named or word.capital or not last):
            return
        letter, word.weak = word.letter, not named and not (following and (following.verb or following.text in ":,"))
    elif len(word.text) == 1 and word.text.upper() in LETTERS and (titled or _is_letter(word, before, after)):
        letter = word.text.upper()
        word.weak |= bool(scene and scene.letters and letter not in scene.letters and not titled)
        if letter in "PQRSZE" and word.weak and not (last and last.marked("to", "into", "before", "at", "on")):
            return
    else:
        return
    word.kind, word.letter, word.marks, word.senses, word.card, word.figure = (
        "group",
        letter,
        frozenset(),
        frozenset(),
        "",
        None,
    )


def _nth(index: int, scene: Scene | None) -> str:
    letters = [group.letter for group in scene.side.groups] if scene else []
    return letters[index] if index < len(letters) else "ABCD"[index]


def _is_letter(word: Mention, before: Sequence[Mention], after: Sequence[Mention]) -> bool:
    last, following = before[-1] if before else None, after[0] if after else None
    if following and following.kind == "number" and (following.glued or word.text == "r"):
        if word.text == "c" and abs(following.figure or 0) in (1, 2, 3) and not following.text.startswith("+"):
            word.card = "concealed"
        if word.card or not following.signed:
            return False
    if _in_a_name(word, before, after):
        return False
    if word.text != "a":
        return True
    opening = not last or last.kind == "stop" or last.marked("and", "then", "but")
    if not following or following.kind == "stop" or (word.capital and not (not last or last.text in ".!?:")):
        return not (following and following.text in "-/" and following.glued and not opening and not word.capital)
    if last and last.marked("my", "their"):
        return True
    if following.card or following.kind in ("number", "weapon") or (following.text == "c" and after[1:]):
        # "a fire 3" is a card alone, or a group and its card.
        word.weak = following.form == "" and following.text != "+1"
        return opening or not word.weak or bool(last and last.marked("at"))
    if following.marked("group"):
        return word.capital
    if following.verb:
        return (
            opening
            or not following.means(
                "shell",
                "fire",
                "melee",
                "banzai",
                "starshell",
                "search",
                "artillery",
                "sideways",
                "crew",
                "infiltrate",
                "counterattack",
                "pass",
                "repair",
                "shift",
                "transfer",
                "discard",
                "swap",
                "overrun",
                "entrench",
                "retreat",
                "reinforce",
                "summon",
                "observe",
                "guard",
                "capture",
            )
            or following.form == "s"
            or following.text in ("dig", "retreat", "sideways", "fall back")
        )
    if following.marked("praise") or following.means(
        "least", "best", "all", "troops", "card", "morale", "turn", "standing"
    ):
        return False
    if following.kind == "unknown":
        return opening and following.text.endswith(("s", "ly")) and not following.text.endswith(("ss", "us", "lovely"))
    if following.senses and not following.marks:
        return (
            opening
            or following.form == "s"
            or following.text in ("up", "back", "out", "across", "toward", "towards", "too")
        )
    return (
        bool(following.marks)
        or following.kind in ("man", "group")
        or following.text
        in (
            "will",
            "should",
            "now",
            "just",
            "one",
            "again",
            "can",
            "must",
            "does",
            "do",
            "'ll",
            "going to",
            "wants",
            "shall",
            "b",
            "c",
            "d",
            "f",
            "r",
        )
    )


def _in_a_name(word: Mention, before: Sequence[Mention], after: Sequence[Mention]) -> bool:
    """As in "John B. Smith", "Plan B", "D-Day" and "E: ann@example.org"."""
    last = before[-1] if before else None
    if last and last.kind == "unknown" and (last.text in ("plan", "suite", "vitamin", "option") or word.glued):
        return True
    if (
        word.glued
        and last
        and (last.kind == "number" or (last.text in "-.&" and last.glued and before[0].kind == "unknown"))
    ):
        return True
    ends = not after or after[0].kind == "stop"
    if last and last.proper and ends and not (after[1:] and after[0].text == ":"):
        return True
    if len(after) < 2 or not ends:
        return False
    if after[1].text == ADDRESS or (after[0].text == "-" and after[1].glued and after[1].kind == "unknown"):
        return True
    initials = (
        after[0].text == "."
        and after[1].capital
        and (after[1].proper or (len(after[1].text) == 1 and after[2:] and after[2].text == "."))
    )
    return bool(
        initials and (not last or last.kind == "unknown" or last.text == ".") and not any(each.senses for each in after)
    )
