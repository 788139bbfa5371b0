"""One attempt to read a clause as one kind of order, keeping count of the mentions that it has used."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from referee.reader.model import Mention, Phrase
from referee.reader.scene import Scene
from referee.rules.model.state import Man, Spot

T = TypeVar("T")
MOST_WAYS = 48  # of filling in the men or cards of one order
Step = tuple[str, ...]  # the exact lines that one order may be

_AIM = {
    "at": 4,
    "toward": 4,
    "verb": 3,
    "fires": 3,
    "on": 2,
    "into": 2,
    "to": 2,
    "with": -4,
    "from": -4,
    "let": -4,
    "for": -4,
}


@dataclass(frozen=True)
class OrderPlan:
    """What a clause may mean: no order, one, or several in a row."""

    steps: tuple[Step, ...]
    group: str = ""
    target: Spot | None = None
    sure: bool = True
    best_first: bool = False  # a step means the first of its lines that is legal
    needs_group: bool = True
    unexplained: tuple[Mention, ...] = ()
    plain: bool = True  # it would be sure, were nothing unexplained


def plan(lines: str | Iterable[str], group: str = "", target: Spot | None = None, sure: bool = True) -> OrderPlan:
    return OrderPlan(((lines,) if isinstance(lines, str) else tuple(lines),), group, target, sure)


def different(options: Sequence[Sequence[T]]) -> list[tuple[T, ...]]:
    """The first ways to take one of each, with nothing taken twice."""
    ways: list[tuple[T, ...]] = [()]
    for choices in options:
        ways = [(*way, each) for way in ways for each in choices if each not in way][:MOST_WAYS]
    return ways


class MailClause:
    def __init__(self, scene: Scene, phrases: Sequence[Phrase], subject: str = "", aims: bool = False) -> None:
        """`subject` is the group that an earlier clause was about. With `aims`, a group may be the enemy's."""
        self.scene, self.phrases, self.subject, self.aims = scene, phrases, subject, aims
        self.everything = [word for phrase in phrases for word in phrase.words]
        self.words = [word for word in self.everything if not word.denied]
        self.denied = [word for word in self.everything if word.denied]
        self.used: set[Mention] = set()

    def has(self, *senses: str) -> bool:
        return any(not word.senses.isdisjoint(senses) for word in self.words if word.senses)

    def says(self, *senses: str) -> bool:
        """As a verb, and not in the name of a card."""
        return any(word.means(*senses) and word.kind != "card" for word in self.words if word.senses)

    def denies(self, *senses: str) -> bool:
        return any(word.means(*senses) for word in self.denied)

    def of_kind(self, *kinds: str) -> list[Mention]:
        return [word for word in self.words if word.kind in kinds]

    def use(self, words: Iterable[Mention]) -> list[Mention]:
        taken = list(words)
        self.used.update(taken)
        return taken

    def allow(self, *senses: str) -> None:
        self.use(word for word in self.words if word.senses and word.kind != "card" and word.means(*senses))

    def phrase_of(self, word: Mention) -> Phrase:
        return next(phrase for phrase in self.phrases if word in phrase.words)

    def following(self, word: Mention, count: int = 1) -> list[Mention]:
        words = self.phrase_of(word).words
        return words[words.index(word) + 1 :][:count]

    def place(self, word: Mention) -> int:
        return self.everything.index(word)

    # Groups

    @cached_property
    def theirs(self) -> list[Mention]:
        """The mentions that point at the enemy."""
        things = self.of_kind("group", "man", "weapon")
        if not self.aims:
            return [word for word in things if _aim(word) > 5]
        things = [word for word in things if not self._holds_the_men(word)]
        top = max(map(_aim, things), default=0)
        acting = any(_aim(word) <= 0 and word.kind != "weapon" and not word.weak for word in things)
        found = [
            word for word in things if _aim(word) > 0 and (_aim(word) >= min(top, 4) or acting or not _can_be_own(word))
        ]
        if any(word.kind == "group" and _aim(word) > 5 for word in found):  # "the men in D fire at your C"
            found = [word for word in found if word.kind != "group" or word.whose or word.after != "into"]
        if not any(word.kind == "group" for word in found):  # "B F3 A"
            bare = [word for word in things[1:] if word.kind == "group" and not _aim(word) and not self._is_home(word)]
            found += [
                word for word in bare[-1:] if not (things[0].weak and things[0].kind == "group" and len(bare) > 1)
            ]
        return found

    def _has_its_own_card(self, group: Mention) -> bool:
        """As the B of "A with the 3, B with the 1" has, which is no target."""
        following = self.following(group)
        opens = self.phrase_of(group).words[0] is group and self.phrase_of(group) is not self.phrases[0]
        return opens and bool(following) and following[0].marked("with")

    def _is_home(self, group: Mention) -> bool:
        """As in "Beck, group B, digs in"."""
        last = self.everything[: self.place(self.phrase_of(group).words[0])][-1:]
        return not self.phrase_of(group).acts and any(
            group.letter in map(self.scene.letter_of, each.men) for each in last
        )

    def _holds_the_men(self, word: Mention) -> bool:
        """As in "the men in A", at the start of a sentence."""
        before = [each for each in self.everything[: self.place(word)] if not each.marked("group")]
        men = before[1:] and before[-1].text == "in" and (before[-2].means("troops") or before[-2].text == "guards")
        return bool(men) and not word.whose and not any(each.thing or each.marked("their", "at") for each in before)

    @property
    def ours(self) -> list[Mention]:
        return [word for word in self.of_kind("group", "man", "weapon") if word not in self.theirs]

    def letters(self) -> list[Mention]:
        """His own groups. The "a" of "a Rally 2 for Beck" counts only if nothing else says who acts."""
        groups = [word for word in self.ours if word.kind == "group"]
        firm = [word for word in groups if not (word.weak and word.text == "a")]
        return firm if firm or any(word.kind == "man" for word in self.ours) else groups

    def actors(self, besides: Sequence[Mention] = ()) -> list[str]:
        """The group that is named, or whose men are; else each that he has."""
        if named := [word for word in self.letters() if word not in besides]:
            return [self.use(named[:1])[0].letter]
        letters = [group.letter for group in self.scene.side.groups]
        for word in self.ours:
            homes = {self.scene.letter_of(number) for number in word.men}
            letters = [letter for letter in letters if letter in homes] or letters
        return [self.subject] if self.subject and (self.subject in letters or not self.ours) else letters

    def same_target(self, group: str) -> Spot | None:
        """Whom the group last attacked, if he says "the same target" or "again" and points at nobody else."""
        again = self.has("again") and not any(phrase.unknown for phrase in self.phrases if phrase.acts)
        aimed = [each for word in self.words if word.marked("at", "on") for each in self.following(word, 2)]
        elsewhere = any(word.text in ("other", "another", "new") or word.means("troops") for word in aimed)
        said = (
            self.has("same target")
            or self.everything[0].text == "same again"
            or (again and not elsewhere and not self.has("rest"))
        )
        return self.scene.last_target(group) if said and not self.theirs else None

    def targets(self, group: str = "") -> list[Spot]:
        """`group` is the one that attacks."""
        named = [word for word in self.theirs if word.kind == "group"]
        if named:
            return self.spots(self.use(named[:1])[0])
        if same := self.same_target(group):
            return [same]
        sides, nations = self.scene.game.sides, {word.whose for word in self.words}
        of_nation = [group.spot for side in sides if sides[2:] and side.nation in nations for group in side.groups]
        return of_nation or [group.spot for group in self.scene.enemies]

    def spots(self, word: Mention) -> list[Spot]:
        """The enemy groups that it may mean."""
        if word.kind != "group":
            return list(word.foes)
        rivals = self.scene.game.rivals(self.scene.side.seat)
        aside = [each for phrase in self.phrases[1:] if not phrase.words[2:] for each in phrase.words]
        owners = {word.whose or next((each.whose for each in aside if each.marked("their")), "")}  # "B (Carol's)"
        rivals = [side for side in self.scene.game.sides if side.nation in owners] or rivals
        return [
            Spot(side.seat, word.letter) for side in [side for side in rivals if side.group(word.letter)] or rivals[:1]
        ]

    # Men

    def people(self, numbers: bool = False) -> list[Mention]:
        """The mentions that each stand for one man of his: by name, rank or weapon, or else by number."""
        own = [word for word in self.ours if word.men and not self.names_group(word)]
        named = {number for word in own if word.kind == "man" and not word.role for number in word.men}
        found: list[Mention] = []
        for word in own:
            described = (word.role or word.kind == "weapon") and not named.isdisjoint(word.men)
            if not described and not any(word.men == other.men and not word.men[1:] for other in found):
                found.append(word)
        if numbers and not found:
            for word in self.of_kind("number"):
                if word.figure in self.scene.men and word.text.isdigit() and not word.label:
                    word.men = (word.figure,)
                    found.append(word)
        return found

    def names_group(self, word: Mention) -> bool:
        """As in "Beck's group" and "the BAR team"."""
        following = [each for each in self.following(word, 2) if each.text != "'s"][:1]
        owns = self.following(word)[:1] != following and any(each.means("troops") for each in following)
        return owns or any(each.marked("group") for each in following)

    def men(self, words: Sequence[Mention], group: str, fit: Callable[[Man], object] = bool) -> list[tuple[int, ...]]:
        """Each way to find a different man for each mention, among the group's if it has one, and those who fit."""
        options = []
        for word in self.use(words):
            here = [number for number in word.men if self.scene.letter_of(number) == group] or list(word.men)
            options.append([n for n in here if n in self.scene.men and fit(self.scene.men[n])] or here)
        return different(options)

    def man(self, group: str, fit: Callable[[Man], object] = bool) -> list[int]:
        """The one man who is named, or else each of the group who fits."""
        if words := self.people(numbers=True)[:1]:
            return [way[0] for way in self.men(words, group, fit)]
        found = self.scene.side.group(group)
        men = found.men if found else []
        return [man.number for man in [man for man in men if fit(man)] or men[:1]]

    def names(self, numbers: Iterable[int]) -> str:
        return ", ".join(map(self.scene.name, numbers))

    # Cards

    def cards(self, *kinds: str) -> list[Mention]:
        """The cards of these kinds that are named. A bare name beside a fuller one is the same card."""
        scene = self.scene

        def is_one(word: Mention) -> bool:
            spent = word.fits and (word.after == "with" or self.phrase_of(word).says("as")) and "movement" in kinds
            if word.card and not (spent and word.card in scene.side.doctrine.as_movement):
                return word.card in kinds or word.other_half in kinds
            return not word.fits or any(scene.called(face) & {*kinds} for face in scene.shown(word.fits[0]))

        found = self.use(word for word in self.of_kind("card") if is_one(word))
        kept: list[Mention] = []
        for word in sorted(found, key=lambda word: (not word.number, word.figure is None, word.card == "movement")):
            again = [other for other in kept if other.fits and {*other.fits} <= {*word.fits}]
            vaguer = (
                word.figure is None
                and not word.number
                and not any(self._are_listed(word, other) for other in again)
                and any(other.figure or other.number or other.card != word.card for other in again)
            )
            if not (
                vaguer
                or (
                    again
                    and len(word.fits) == 1
                    and (
                        word.figure is None
                        if word.phrase == again[0].phrase
                        else self.phrase_of(word).joint not in ("+", "and")
                    )
                )
            ):
                kept.append(word)
        return sorted(kept, key=self.place)

    def _are_listed(self, one: Mention, other: Mention) -> bool:
        """As in "the Ford and the Movement", which are two cards."""
        later = self.phrase_of(max(one, other, key=self.place))
        differ = one.card != other.card and bool(one.card and other.card)
        return differ and abs(one.phrase - other.phrase) == 1 and later.joint in ("and", "+") and not later.has("play")

    def spelt(self, word: Mention, kind: str = "") -> list[str]:
        """Each card that it may be, in the notation. One that he does not hold keeps its name, and is refused by it."""
        if word.fits:
            ranked = sorted(word.fits, key=lambda card: max(face.value for face in self.scene.shown(card)))
            before = self.phrase_of(word).words[: self.phrase_of(word).words.index(word)]
            sizes = [each for each in before[-2:] if each.means("best", "least")]
            if word.card == "fire" and (costs := [each for each in before[-5:] if each.means("dear", "cheap")]):
                ranked.sort(key=lambda card: max(face.needs for face in self.scene.shown(card)))
                ranked = ranked[-1:] if costs[0].means("dear") else ranked[:1]
            if sizes and word.figure is None:
                ranked = ranked[-1:] if sizes[0].means("best") else ranked[:1]
            return [f"{kind} #{card}".strip() for card in sorted(ranked)]
        figure = (
            "" if word.figure is None else " all" if word.card == "rally" and not word.figure else f" {word.figure}"
        )
        return [f"{word.card or kind}{figure}{f' #{word.number}' if word.number else ''}".strip()]

    def ways(self, words: Sequence[Mention], kind: str = "") -> list[tuple[str, ...]]:
        """Each way to find a different card for each mention."""
        options = [self.spelt(word, kind) for word in words for _ in range(word.count or len(word.fits) or 1)]
        ways = {tuple(sorted(way)): way for way in different(options)}
        return list(ways.values()) or [tuple(each[0] for each in options)]

    def using(self, *kinds: str) -> list[str]:
        """The ends of an order that spends these cards: " with #12", or nothing if he names none."""
        words = self.cards(*kinds)
        kept = {card for word in self.denied if word.card in kinds for card in word.fits}
        free = sorted({card for kind in kinds for card in self.scene.fitting(kind)} - kept)
        any_will_do = all(
            word.card == "movement" and word.fits and word.count < 2 and not (word.number or word.chosen)
            for word in words
        )
        if any_will_do and not (words and self.has("ford", "cross")):
            return [f" with #{card}" for card in free] if kept and free else [""]
        return [f" with {' + '.join(way)}" for way in self.ways(words)]

    def first_card(self, kind: str) -> list[Mention]:
        """For an order that spends one card. Another of another strength, or "two of", is left to be explained."""
        cards = self.cards(kind)
        self.used -= {word for word in cards if word.count > 1}
        self.used -= {word for word in cards[1:] if word.figure is not None and word.figure != cards[0].figure}
        return cards[:1]


def _can_be_own(word: Mention) -> bool:
    return word.kind == "group" or bool(word.men)


def _aim(word: Mention) -> int:
    """Above 0 if it seems to be the enemy's, and the higher the surer."""
    if word.whose == "my" or (word.men and not word.foes):
        return -8
    if (word.whose and word.kind == "group") or (word.foes and not word.men):
        return 8
    if word.kind != "group":
        return 4 if word.after in ("at", "toward", "on", "verb") else -1
    return _AIM.get(word.after, 0) or -4 * word.subject
