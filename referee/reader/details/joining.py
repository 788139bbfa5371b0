"""Joining the mentions that make one thing: a card and its figure, a rank and a name, a number and its label."""

from itertools import pairwise, takewhile

from referee.reader.details.card_numbers import read_card_number
from referee.reader.model import Mention
from referee.reader.scene import Scene
from referee.rules.model.cards import RALLY_ALL

_FIGURED = {
    "fire": 9,
    "rally": 9,
    "concealed": 3,
    "buildings": 4,
    "jungle": 4,
    "escarpment": 4,
    "rubble": 4,
    "ruins": 4,
}
_DUG = ("foxholes", "foxhole", "fox holes", "trench", "trenches", "entrenchments")
_ARTICLES = (
    "a",
    "an",
    "the",
    "my",
    "this",
    "that",
    "another",
    "other",
    "one",
    "spare",
    "last",
    "useless",
    "plain",
    "both",
    "red",
    "black",
)


def join_details(words: list[Mention], scene: Scene | None) -> list[Mention]:
    words = list(words)
    for step in _label, _card, _man, read_card_number:
        at = 0
        while at < len(words):
            word = words[at]
            step(words, at, scene)
            at = at + 1 if words[at : at + 1] == [word] else words.index(word) + 1 if word in words else at
    if _is_label(words):
        for word in words:
            word.weak |= word.kind == "card" and word.figure is None
    for at, word in enumerate(words):
        if scene:
            _name_by_figure(words, at, scene)
        if scene and (word.card or word.number):
            _find_in_hand(word, scene)
            _narrow_by_colour(words, at, scene)
        if word.text in _DUG and _at(words, at - 2).marked("into", "from") and not _at(words, at - 1).thing:
            word.verb, word.senses = False, frozenset()  # "in its foxholes"
    return words


def _is_label(words: list[Mention]) -> bool:
    """Whether the line is written as a name or an address is: "Hill & Partners LLP"."""
    spelt = [word for word in words if word.text[0].isalpha() and not word.marks]
    plain = not any(word.acts or word.kind == "group" for word in spelt)
    return plain and all(word.capital for word in spelt) and any(word.kind == "unknown" for word in spelt)


def _at(words: list[Mention], at: int) -> Mention:
    return words[at] if 0 <= at < len(words) else Mention(".", "stop")


def _label(words: list[Mention], at: int, scene: Scene | None) -> None:
    """Say what a number is, if a word beside it tells: "FP 8", "range 2", "3 men"."""
    word, last, following = words[at], _at(words, at - 1), _at(words, at + 1)
    if word.text == "one" and (
        last.text in ("fire", "rally") or (last.label and last.label != "count") or last.marked("to")
    ):
        word.kind = "number"
    if word.kind != "number":
        return
    if word.text.isalpha() and (
        last.text in ("you", "last", "remaining")
        or (last.text == "the" and (following.role or following.text in (")", ",", "in", "of")))
    ):  # "the two sergeants"
        word.label = "count"
        return
    named = (following.form == "s" and following.verb) or (
        last.text == "the" and not (scene and word.figure in scene.side.hand)
    )
    if named and (word.figure or 0) >= 37 and not last.card:  # "the 75 fires"
        word.label = "calibre"
        return
    if word.figure == 0 and last.text == ":" and any(each.means("card") for each in words[:at][-3:]):
        word.label = "strength"  # "Cards used: 0"
        return
    if (word.figure == 1 and (last.text == "by" or following.kind == "weapon")) or (
        last.text == "(" and _at(words, at - 2).text == "discards"
    ):
        word.label = "count"
        return
    if (last.text == "/" or (last.text == "(" and following.text == ")")) and _is_a_need(word, words[:at][-3:], scene):
        word.label = "need"
        return
    if last.text in ("of", "=", ":", "is", "to") and _at(words, at - 2).label:
        last = _at(words, at - 2)
    counts = following.means("troops") or (following.text == "cards" and (word.text.isalpha() or last.form == "s"))
    if last.text in ("fire", "fires", "rally", "f", "r") and not counts:
        return
    if last.label and last.label not in ("count", "calibre") and not word.signed:
        word.label = last.label
    elif following.label and not word.signed and following.text != "x":
        word.label = "count" if following.label == "chit" else following.label
    elif _is_counted(word, last, following) and not word.signed and not (last.card and word.glued):
        word.label = "count"


def _is_a_need(number: Mention, before: list[Mention], scene: Scene | None) -> bool:
    """As in "Fire 2 (8)", where he holds a Fire 2 that needs 8 firepower."""
    if not scene or len(before) < 3 or before[0].card != "fire" or before[1].kind != "number":
        return False
    held = scene.fitting("fire", before[1].figure)
    return number.figure not in held and any(face.needs == number.figure for card in held for face in scene.shown(card))


def _is_counted(number: Mention, last: Mention, noun: Mention) -> bool:
    """As in "3 men", "two cards", "three things" and "all three"."""
    plural = (
        number.text.isalpha() and noun.text.endswith("s") and not (noun.card or last.card or noun.marked("is", "at"))
    )
    plural &= noun.kind == "unknown" or noun.marked("group") or bool(noun.senses)
    return plural or noun.means("troops", "pinned") or _follows_a_count(noun) or last.text in ("all", "these", "those")


def _follows_a_count(word: Mention) -> bool:
    nouns = ("cards", "things", "actions", "orders", "items", "turns", "discards", "points")
    return word.text in (*nouns, "unused", "left", "wasted")


def _card(words: list[Mention], at: int, scene: Scene | None) -> None:
    word = words[at]
    if not word.card:
        return
    _figure(words, word, scene)
    at = words.index(word)
    last, following = _at(words, at - 1), _at(words, at + 1)
    if word.text == "flank" and last.text == "the" and following.marked("of"):  # a place, and no card
        word.card = ""
        return
    if following.means("card"):
        word.kind = "card"
        word.count = 0 if following.text == "cards" else 1
        word.text += " card"
        del words[at + 1]
    elif (
        word.verb
        and not word.form
        and (
            last.text in _ARTICLES
            or last.marked("with")
            or (last.marked("keep") and last.text.endswith((" the", " my")))
            or _is_spent(words, at)
            or (word.card == "movement" and word.text not in ("move", "mv", "mov"))
        )
    ):
        word.kind = "card" if last.kind != "group" or word.card == "movement" else word.kind
    elif word.text == "m" and (last.kind == "group" or last.text in ":+" or last.marked("with")):
        word.kind, word.senses = "card", frozenset(["move"])
    if word.text == "f" or word.text == "r":
        word.senses, word.verb = frozenset([word.card] * (word.kind == "card")), word.kind == "card"
        word.card *= word.kind == "card"
    _number(words, word, scene)
    _other_halves(words, word, scene)
    if word.card:
        _count(words, word)


def _is_spent(words: list[Mention], at: int) -> bool:
    """As in "spend Flank", "Flank as Movement" and "discard Smoke and Flank", where the verb is a card."""
    word, last, following = words[at], _at(words, at - 1), _at(words, at + 1)
    if last.means("play") and last.text.startswith(("play", "us", "spen", "pay", "expend")):
        return True
    if last.means("card") or (last.marked("keep") and word.card in ("flank", "ford") and following.kind == "stop"):
        return True
    if word.card not in ("flank", "ford"):
        return False
    ahead = [*takewhile(lambda each: each.text not in ".!?;,", words[at + 1 : at + 7])]
    opens = (last.kind == "stop" and last.text != ":") or (last.marked("and") and _at(words, at - 2).kind == "card")
    if opens and any(each.means("discard") for each in ahead[-1:]):
        return not any(each.kind in ("group", "man") or each.card in ("stream", "marsh") for each in ahead)
    labelled = last.text == ":" and any(each.means("card") for each in words[:at][-3:])
    if labelled or last.means("discard", "drop") or (last.text == "(" and following.text in ("),", ")", ",")):
        return True
    if following.text in ("'s", "is") and last.kind == "stop":  # "Ford is the Movement card"
        return True
    if (
        last.text == ","
        and following.text == "."
        and any(each.means("advance", "retreat", "sideways") for each in words[:at])
    ):
        return True  # "D adv, Ford."
    if last.text in ("plus", "+") and _at(words, at - 2).card == "movement" and following.kind == "stop":
        return True
    listed = last.text in ("and", ",", "&", "+") and _at(words, at - 2).kind == "card"
    ends = following.kind == "stop" or not (
        following.thing or following.senses or following.marks or following.text == "the"
    )
    discarded = listed and ends and any(each.means("discard", "drop") for each in words[:at])
    return discarded or (following.text == "as" and last.kind != "group")


def _figure(words: list[Mention], word: Mention, scene: Scene | None) -> None:
    """As in "Fire 3", "Concealed (-2)", "-3 Buildings" and "Rally All"."""
    at = words.index(word)
    gap = 1
    while gap < 4 and (
        _at(words, at + gap).text in ("(", "-", "card", "of") or _at(words, at + gap).label == "strength"
    ):
        gap += 1
    if [word.text for word in words[at + 1 : at + 5]] == [",", "one", "of", "the"] and _at(words, at + 5).signed:
        gap = 5  # "the Jungle, one of the -2s"
    gap += _at(words, at + gap).text == "the" and _at(words, at + gap + 1).signed  # "the Buildings (the -2)"
    before = at - 1 - (_at(words, at - 1).label == "strength")
    following, last = _at(words, at + gap), _at(words, before)

    def suits(number: Mention) -> bool:
        plain = number.kind == "number" and number.label in ("", "strength")
        return plain and 0 < abs(number.figure or 0) <= _FIGURED.get(word.card, 0)

    if suits(following) and word.form != "ed":
        word.kind, word.figure = "card", abs(following.figure or 0)
        closes = _at(words, at + 1).text == "(" and _at(words, at + gap + 1).text == ")"
        del words[at + 1 : at + gap + 1 + closes]
    elif last.text.isalpha() and (word.text.endswith("s") or _at(words, at + 1).text == "cards") and last.figure:
        return  # "my two Fire cards"
    elif suits(last) and (last.signed or last.label or _at(words, before - 1).text in _ARTICLES[:4]) and not word.form:
        word.kind, word.figure = "card", abs(last.figure or 0)
        del words[before:at]
    elif word.card == "rally" and _at(words, at + 1).text == "all" and (not scene or scene.fitting("rally", RALLY_ALL)):
        word.kind, word.figure = "card", RALLY_ALL
        del words[at + 1]
    elif word.card not in ("fire", "rally", "movement") and _at(words, at + 1).kind == "number":
        word.weak = not _at(words, at + 1).signed  # "Hill 112"


def _number(words: list[Mention], word: Mention, scene: Scene | None) -> None:
    """As in "Fire 1 #78", "Fire 1 (#78)" and "Fire 1 (78)"."""
    at = words.index(word)
    bracketed = _at(words, at + 1).text == "(" and _at(words, at + 3).text == ")"
    following = _at(words, at + 1 + bracketed)
    bare = following.kind == "number" and not following.label and (following.figure or 0) > 10 and not word.weak
    held = scene.fitting(word.card, word.figure) if scene and following.kind == "number" else []
    # A low number may be a strength or a range chit, except in brackets or after a card that has neither.
    low = following.text.isdigit() and following.figure in held and not following.label
    low &= bracketed or (word.card not in _FIGURED and not word.verb)
    if (following.number and not following.card) or (bare and word.kind == "card") or low:
        word.weak &= not low
        word.kind, word.number = "card", following.number or following.figure
        del words[at + 1 : at + 2 + 2 * bracketed]
    elif (last := _at(words, at - 1)).number and not last.card and word.kind == "card":
        word.number = last.number
        del words[at - 1]
    elif last.text == "(" and _at(words, at + 1).text == ")" and _at(words, at - 2).number and not words[at - 2].card:
        word.kind, word.number = "card", words[at - 2].number  # "#123 (Wire)"
        del words[at + 1], words[at - 2 : at]


def _other_halves(words: list[Mention], word: Mention, scene: Scene | None) -> None:
    """As in "Rally 2 / Radio", and "the cower smoke"."""
    while scene:
        at = words.index(word)
        gap = 1 + (_at(words, at + 1).text in ("/", "("))
        other = _at(words, at + gap)
        if not other.card or ((gap == 1 or words[at + 1].text == "(") and "cower" not in (word.card, other.card)):
            return
        if not set(scene.fitting(word.card, word.figure)) & set(scene.fitting(other.card)):
            return
        _figure(words, other, scene)
        _number(words, other, scene)
        own = word.fits or scene.fitting(word.card, word.figure)
        word.fits = [card for card in own if card in scene.fitting(other.card, other.figure)]
        word.kind, word.number = "card", word.number or other.number
        if word.card == "cower":
            word.card, word.figure = other.card, other.figure
        word.other_half = other.card
        word.senses |= other.senses
        del words[at + 1 : at + gap + 1]


def _count(words: list[Mention], word: Mention) -> None:
    """As in "two Brush", "both my Fire 1s", "2x F1" and "Brush x2"."""
    at = back = words.index(word)
    while _at(words, back - 1).text in ("my", "the", "of", "x", "cards"):
        back -= 1
    last, following = _at(words, back - 1), _at(words, at + 1)
    if _at(words, at - 3).text == "of" and _at(words, at - 4).kind == "stop" and last.text == "two":
        word.kind, word.count, word.form = "card", 1, ""  # "Of my two Fire 3s, the one that needs 7"
        del words[back - 1]
        return
    singling = ("dear", "cheap", "best", "least")
    if any(
        (one.text in ("one", "older", "newer") or one.means(*singling)) and of.text == "of"
        for one, of in pairwise(words[:at][-4:])
    ):
        word.kind, word.count, word.form = "card", 1, ""  # "one of my two Movement cards"
        words[:at] = [
            each for index, each in enumerate(words[:at]) if index < at - 4 or each.text not in ("one", "of", "two")
        ]
    elif following.text == "x 2" or (following.text == "x" and _at(words, at + 2).kind == "number"):
        word.kind, word.count = "card", 2 if following.text == "x 2" else words.pop(at + 2).figure or 1
        del words[at + 1]
    elif word.form == "s" and last.text in ("both", "two") and _at(words, at + 1).kind == "stop":  # "both Fords"
        word.kind, word.count, word.form = "card", 2, ""
        del words[back - 1]
    elif last.text == "one" and words[back].text == "of":  # "one of my Concealed cards"
        word.kind, word.count, word.form = "card", 1, ""
        del words[back - 1 : back + 1]
    elif word.form and not word.figure:
        return
    elif (
        last.text == "both"
        and following.text == "and"
        and not word.text.endswith("s")
        and (word.figure is None or any(each.card == word.card for each in words[at + 2 : at + 4]))
    ):
        word.kind = "card"  # "both the Ford and the Movement"
    elif last.text in ("both", "both of", "all") and (word.kind == "card" or back < at):
        word.kind, word.count = "card", 0 if last.text == "all" else 2
    elif last.text == "two" and [each.text for each in words[back:at]] == ["cards", "of"]:  # "the two cards of fire"
        word.kind, word.count = "card", 2
        del words[back - 1 : at]
    elif words[back].text == "cards" and following.marked("and"):  # "the two cards Fire 2 and Fire 3"
        return
    elif word.kind == "card" and _is_count(last, _at(words, back - 2)):
        word.count = last.figure or 1
        del words[back - 1]


def _is_count(number: Mention, before: Mention) -> bool:
    """Whether a number before a card says how many, as it does not in "advance 1 Movement card"."""
    plain = number.kind == "number" and not number.signed and number.figure in (1, 2, 3, 4)
    plain &= not number.label or (number.label == "count" and number.text.isalpha())
    return plain and not before.marked("to", "at") and not before.means("advance", "retreat")


def _man(words: list[Mention], at: int, scene: Scene | None) -> None:
    word, last, following = words[at], _at(words, at - 1), _at(words, at + 1)
    alone = last.text == "the" and (following.kind == "stop" or following.marked("and", "with"))
    if word.text in ("loader", "assistant") and alone and scene and any(each.means("rally") for each in words[:at]):
        word.kind, word.role, word.verb, word.senses = "man", "assistant", False, frozenset()
        word.men = tuple(number for number, man in scene.men.items() if man.serves is not None)
    elif word.kind == "man" and word.role and following.kind == "man":
        both = tuple(number for number in following.men if number in word.men)
        if both or not (following.role or (word.men and scene and scene.game.phase == "deploy" and word.role != "PVT")):
            following.men, following.weak = both or following.men, bool(following.role)
            words.remove(word)
    elif word.kind == "man" and not word.role and last.proper and word.capital:
        if not any(each.verb or each.kind in ("group", "card", "man") for each in words if each is not word):
            word.kind, word.men, word.foes = "unknown", (), ()  # "John Smith"
    elif word.kind == "number" and scene and word.figure in scene.men and not word.signed:
        if last.kind == "man" and word.figure in last.men:
            words.remove(word)
        elif last.text in ("man", "men", "soldier") or last.role:
            word.kind, word.men, word.label = "man", (word.figure,), ""
            words[at - 1 : at] = [] if last.role else [last]
    elif word.number and not word.card and scene and word.number in scene.men and word.number not in scene.side.hand:
        word.kind, word.men, word.number = "man", (word.number,), None


def _name_by_figure(words: list[Mention], at: int, scene: Scene) -> None:
    """As in "ditch the 8" and "keep the red one", which leave out the card's name."""
    word, last = words[at], _at(words, at - 1)
    start = at - 1 - (last.text == "other")
    listed = _at(words, start - 1).marked("and") and _at(words, start - 2).card and _at(words, start - 2).text.isdigit()
    told = _at(words, start).text == "the" and (listed or _at(words, start - 1).means("discard", "drop"))
    if word.kind == "number" and not word.label and told:
        kinds = [kind for kind in ("fire", "rally", "concealed") if scene.fitting(kind, abs(word.figure or 0))]
        if len(kinds) == 1 and not _at(words, at + 1).thing:
            word.kind, word.card, word.figure = "card", kinds[0], abs(word.figure or 0)
    elif word.text == "one" and last.text in ("red", "black") and (named := [each for each in words[:at] if each.card]):
        word.kind, word.card, word.figure = "card", named[-1].card, named[-1].figure


def _narrow_by_colour(words: list[Mention], at: int, scene: Scene) -> None:
    """As in "the black Movement card": the colour is that of its Random Number."""
    word, colour = words[at], _at(words, at - 1).text
    if colour in ("red", "black"):
        word.fits = [card for card in word.fits if scene.game.cards[card].red == (colour == "red")] or word.fits
        word.chosen = True


def _find_in_hand(word: Mention, scene: Scene) -> None:
    fits = word.fits or (scene.fitting(word.card, word.figure) if word.card else list(scene.side.hand))
    word.fits = [card for card in fits if word.number in (None, card)]
