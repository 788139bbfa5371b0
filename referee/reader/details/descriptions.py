"""Groups that are described and not named: "the big group", "the firebase", "those two running across the open"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from referee.reader.model import Mention
from referee.reader.scene import Scene, carries, is_terrain, surroundings
from referee.rules.model.state import Group

GroupFilter = Callable[[Sequence[Group]], list[Group]]
_POINTING = ("that", "those", "these", "them")
_BIG = ("big", "bigger", "biggest", "large", "larger", "largest", "main")
_SMALL = ("small", "smaller", "smallest", "little")
_MOVING = ("moving", "running", "advancing", "approaching", "charging", "retreating")
_IDLE = ("last", "remaining", "whole", "old", "poor", "same", "-")  # they tell no group from another
_COUNTED = {"lone": 1, "pair": 2, "duo": 2, "trio": 3}
_LINKS = ("up", "out", "over", "down", "there", "back", "still", "who", "that", "are", "is", "stuck", "left")
_APPOSING = ("in", "at", "of", ",", "(")
_EVERYONE = ("everyone", "everybody")
_POSTURES = ("standing", "sitting", "hiding", "lying", "lurking", "wading", "skulking", "holed")
_MACHINE_GUNS = frozenset(["lmg", "mmg", "bar"])
HARMFUL = ("wire", "sniper", "marsh", "stream", "minefield")  # cards that nobody gives to his own men


@dataclass
class _Description:
    """A run of mentions, from `start` up to `end`, that may describe a group."""

    start: int
    end: int = 0
    head_end: int = 0  # where the place or weapon after it begins
    owner: str = ""  # "my", "their", or "his", which may be either
    nation: str = ""
    points: bool = False
    count: int | None = None
    several: bool = False  # "groups", or "the other two"
    small: bool = False
    other: bool = False
    armed: bool = False  # as in "the mortar team"
    pinned: bool = False
    unknown_noun: bool = False  # as in "the mob in the woods", which only a target may have
    vague: bool = False  # it has no known word for men, so it needs its place
    filters: list[GroupFilter] = field(default_factory=list)
    place: GroupFilter | None = None


def settle_descriptions(words: list[Mention], scene: Scene) -> None:
    """Make each description that fits one group a mention of that group."""
    at = 0
    while at < len(words) and scene.game.phase != "deploy":
        found = _parse(words, at, scene)
        named = _resolve(found, words, scene) if found else []
        if found and named and (again := _letter_after(words, found.end)) is not None:
            apart = words[found.end].text in (",", "(")
            if words[again].letter == named[-1].letter and not (apart and _at(words, again + 1).acts):
                found.end = again + 1 + (words[found.end].text == "(" and _at(words, again + 1).text == ")")
            elif not apart and found.end == found.head_end:
                named = []
        if found and named:
            named[-1].text = " ".join(word.text for word in words[at : found.end]) if not named[2:] else named[-1].text
            words[at : found.end] = named
        at = at + len(named) if named else found.head_end if found else at + 1


def _at(words: Sequence[Mention], at: int) -> Mention:
    return words[at] if 0 <= at < len(words) else Mention(".", "stop")


def _parse(words: Sequence[Mention], start: int, scene: Scene) -> _Description | None:
    found, first = _Description(start), words[start]
    determined = first.text in ("the", *_POINTING) or (first.marked("my", "their") and not _is_nation(first))
    if _at(words, start - 1).text == "'s" or (not determined and _at(words, start - 1).text in ("a", "an")):
        return None
    found.points = first.text in _POINTING
    if determined and first.marks:
        found.owner = (
            "his" if first.text in ("his", "her", "their", "your") else "my" if first.marked("my") else "their"
        )
    at = start + determined
    while at < start + 5 and _add_quality(found, _at(words, at), _at(words, at + 1), scene):
        at += 1
    head = _at(words, at)
    determined |= at == start and head.text in _EVERYONE and bool(_place(words, at + 1))
    if head.means("firebase", "assault group"):
        found.owner = found.owner or "my"
        found.filters.append(_firebase if head.means("firebase") else _not_firebase)
    elif not (head.kind == "word" and (head.marked("group") or head.means("troops") or head.text in _EVERYONE)):
        found.vague = not found.nation and not (found.other and found.count)
        at -= not (
            head.text in ("one", "ones") or (head.kind == "unknown" and not _is_link(head) and _place(words, at + 1))
        )
        if not determined or at < start + (not found.points):
            return None
    if not (determined or found.filters or found.nation) or (first.text == "them" and at == start):
        return None
    found.unknown_noun = found.vague and head.kind == "unknown" and _at(words, at) is head
    if head.text in ("soldiers", "people", "folks") and not (found.count or found.owner or _place(words, at + 1)):
        return None  # "the little soldiers"
    found.several = head.text in ("groups", "squads", "sections") or (found.other and not head.senses | head.marks)
    found.end = found.head_end = at + 1
    if _at(words, found.end).text in ("of his", "of yours", "of theirs"):
        found.owner, found.end, found.head_end = "their", found.end + 1, found.end + 1
    if _at(words, found.end).kind in ("man", "group") or (
        _at(words, found.end).text == "of" and not _letter_after(words, found.end)
    ):
        return None
    if place := _place(words, found.end):
        found.place, found.end = place
    return found if found.place or not found.vague or _at(words, at).text in _COUNTED else None


def _letter_after(words: Sequence[Mention], at: int) -> int | None:
    """Where the letter stands that says the same, as in "the two men moving in D" and "the gun team (C)"."""
    between = [
        *takewhile(lambda word: _is_link(word) or word.text in _APPOSING or word.marked("group", "their"), words[at:])
    ]
    aims = any(word.text == "at" for word in between) and any(word.marked("from", "with") for word in words[:at][-5:])
    return at + len(between) if _at(words, at + len(between)).kind == "group" and not aims else None


def _is_nation(word: Mention) -> bool:
    return bool(word.whose) or word.means("own nation")


def _add_quality(found: _Description, word: Mention, following: Mention, scene: Scene) -> bool:
    """False if the word is not one that may stand before the noun."""
    before_noun = following.marked("group") or following.means("troops")
    if word.text in (*_BIG, *_SMALL):
        found.small = word.text in _SMALL
        found.filters.append(lambda groups: _of_size(groups, min if word.text in _SMALL else max))
    elif word.kind == "number" and word.label in ("", "count") and not word.signed and found.count is None:
        found.count = word.figure
    elif word.text in _COUNTED:
        found.count = _COUNTED[word.text]
    elif word.text == "man" and following.marked("group"):  # "ten-man group"
        pass
    elif word.text == "pinned" and before_noun and not found.owner:
        found.pinned = True
        found.filters.append(lambda groups: [group for group in groups if group.pinned])
    elif word.text in _MOVING:
        found.filters.append(lambda groups: [group for group in groups if group.moves])
    elif word.kind == "word" and _is_nation(word):
        found.owner, found.nation = ("their", word.whose) if word.whose else ("my", scene.side.nation)
    elif word.text == "rifle" and before_noun:
        found.filters.append(lambda groups: [group for group in groups if not _has(group, _MACHINE_GUNS)])
    elif word.weapons and before_noun:
        found.armed = bool(word.men) and word.text != "gun"
        found.filters.append(_armed_with(word))
    elif (is_terrain(word.card) or word.card == "wire") and before_noun:
        found.filters.append(_in(word.card))
    elif word.text == "other":
        found.other = True
    else:
        adjective = word.kind == "unknown" and before_noun and bool(found.count)  # "my two lonely men"
        return adjective or (word.text in _IDLE and (word.text != "-" or word.glued))
    return True


def _is_link(word: Mention) -> bool:
    return word.text in (*_LINKS, *_POSTURES, "running", "moving")


def _place(words: Sequence[Mention], at: int) -> tuple[GroupFilter, int] | None:
    """As in "up on the hill", "standing in the open" and "with the machine gun"; and where it ends."""
    at += len([*takewhile(_is_link, words[at : at + 3])])
    word = _at(words, at)
    if word.text == "in the open":
        return _in("open"), at + 1
    at += 1 + (_at(words, at + 1).text in ("the", "that", "those", "my", "his", "their"))
    thing = _at(words, at)
    if word.text == "with" and thing.weapons:
        return _armed_with(thing), at + 1
    if word.text not in ("in", "on", "at", "behind", "inside", "across") or thing.number or thing.text.endswith("card"):
        return None
    if thing.text in ("open", "open ground", "open field"):
        return _in("open"), at + 1
    return (_in(thing.card), at + 1) if is_terrain(thing.card) or thing.card in ("wire", "smoke") else None


def _in(ground: str) -> GroupFilter:
    return lambda groups: [group for group in groups if ground in surroundings(group)]


def _armed_with(word: Mention) -> GroupFilter:
    kinds = word.weapons | (_MACHINE_GUNS if word.text == "gun" else frozenset())
    return lambda groups: [group for group in groups if _has(group, kinds)]


def _has(group: Group, kinds: frozenset[str]) -> bool:
    return any(carries(man, kinds) for man in group.men)


def _of_size(groups: Sequence[Group], most: Callable[[list[int]], int]) -> list[Group]:
    return [group for group in groups if len(group.men) == most([len(each.men) for each in groups])]


def _firebase(groups: Sequence[Group]) -> list[Group]:
    """The largest group, if it has a machine gun."""
    return [group for group in _of_size(groups, max) if _has(group, _MACHINE_GUNS)]


def _not_firebase(groups: Sequence[Group]) -> list[Group]:
    base = _firebase(groups)
    return [group for group in groups if group not in base] if len(base) == 1 else []


def _resolve(found: _Description, words: Sequence[Mention], scene: Scene) -> list[Mention]:
    """The mentions that stand for it, or none if it is not plain whom he means."""
    sentence = [*takewhile(lambda word: word.text not in ".!?;", reversed(words[: found.start]))][::-1]
    clause = [*takewhile(lambda word: not word.marked("then", "but"), reversed(sentence))][::-1]
    aimed = _is_aimed(clause)
    if found.owner == "their" or (aimed and found.owner != "my"):
        groups = [group for group in scene.enemies if found.nation in ("", scene.game.sides[group.seat].nation)]
        mentions = _mentions(found, groups, scene)
        for word in mentions:
            word.weak &= not aimed
        return mentions
    if found.unknown_noun:
        return []
    if found.owner == "his":  # "Beck leads his men"
        return [] if any(word.men for word in sentence) else _mentions(found, scene.enemies, scene)
    if found.points and not found.owner and not found.pinned:
        return _mentions(found, [*scene.side.groups, *scene.enemies], scene)
    governed = any(word.acts or word.kind == "card" for word in clause[-2:])
    if found.pinned or (found.several and not (found.small or found.other)):  # "the pinned men" are not all of it
        return []
    alone = not governed and not _at(words, found.end).marked("and")
    moved = any(word.means("go", "move") for word in clause[-2:]) and not any(
        w.kind == "group" for w in words[found.end :][:4]
    )
    if (found.armed and alone) or (found.count and governed and not (found.filters or found.place or moved)):
        return []  # "the mortar team" may mean its weapon, and "rally the two men" two of a larger group
    named = {word.letter for word in words[: found.start] if word.kind == "group" and word.whose in ("", "my")}
    groups = [group for group in scene.side.groups if not (found.other and group.letter in named)]
    if found.several:
        return _several(found, groups)
    return _mentions(found, groups, scene) if named or not found.other else []


def _is_aimed(clause: Sequence[Mention]) -> bool:
    """Whether what follows these words is the target of an attack, or of a card that is thrown at the enemy."""
    last = _at(clause, len(clause) - 1)
    if last.kind == "word" and last.means("fire", "hit", "shell", "snipe", "infiltrate", "overrun", "flank"):
        return last.text != "lead"
    if not last.marked("at", "on", "to", "for", "after") and last.text not in ("toward", "towards"):
        return False
    if any(word.text in ("face down", "facedown", "as open") for word in clause):
        return False
    telling = [word for word in clause if word.card or word.means("fire", "hit", "shell", "snipe", "drop", "discard")]
    if last.marked("at") or last.text.startswith("toward") or any(word.means("drop", "discard") for word in telling):
        return True
    attacks = [word for word in telling[-1:] if word.card in ("", "fire") and not last.marked("for")]
    return bool(attacks) or any(word.card in HARMFUL for word in telling[-1:])


def _fitting(found: _Description, groups: Sequence[Group]) -> list[Group]:
    groups = [group for group in groups if found.count in (None, len(group.men))]
    for keep in found.filters:
        groups = keep(groups)
    return groups


def _mentions(found: _Description, groups: Sequence[Group], scene: Scene) -> list[Mention]:
    by_head = _fitting(found, groups)
    told = bool(found.filters or found.count or (found.other and groups[0:] and groups[0].seat == scene.side.seat))
    fitting = _fitting(found, found.place(groups)) if found.place else by_head * told
    if not fitting and told and not found.vague:  # "put the big group in the Woods" says where it goes
        fitting, found.end = by_head, found.head_end
    if len(fitting) != 1 or found.several:
        return []
    group = fitting[0]
    if group.seat != scene.side.seat:
        return _mention_of(group, "their", scene.game.sides[group.seat].nation)
    if found.place and (group.moves or group.offered) and not found.vague:
        found.end = found.head_end  # he may be playing another such card
    return _mention_of(group, "my")


def _several(found: _Description, groups: Sequence[Group]) -> list[Mention]:
    """As in "the two smaller groups" and "the other two"."""
    ranked = sorted(groups, key=lambda group: len(group.men))
    chosen, rest = (ranked[: found.count], ranked[found.count :]) if found.small and found.count else (ranked, [])
    tied = rest and len(rest[0].men) == len(chosen[-1].men)
    if len(chosen) != found.count or tied or found.place or len(found.filters) > found.small:
        return []
    listed = [
        [Mention("and", "word", marks=frozenset(["and"])), *_mention_of(each, "my")]
        for each in groups
        if each in chosen
    ]
    return [word for each in listed for word in each][1:]


def _mention_of(group: Group, owner: str, nation: str = "") -> list[Mention]:
    return [
        Mention(owner, "word", marks=frozenset([owner]), whose=nation),
        Mention(group.letter, "group", letter=group.letter, weak=bool(nation)),  # the enemy is often only spoken of
    ]
