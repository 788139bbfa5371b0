"""Words after a card that say which one he means: "the Rally 1, the radio one", "both Fire cards (8 and 3)"."""

from collections.abc import Sequence
from itertools import takewhile

from referee.reader.model import Mention
from referee.reader.scene import Scene

_COUNTING = ("both", "two", "three", "of", "my", "those", "these")
_BETWEEN = (",", "(", "-", ":", "the", "one", "that", "which", "is", "has", "with", "a", "its", "also", "/")


def settle_card_descriptions(words: list[Mention], scene: Scene) -> None:
    at = 0
    while at < len(words):
        word = words[at]
        _just_drawn(words, at, scene)
        if word.card and word.fits and (word.kind == "card" or word.text in ("fires", "fire")) and not word.number:
            at = _listed_numbers(words, at)
            _listed_figures(words, at, scene)
            _other_half(words, at, scene)
        if (
            word.card == "rally"
            and at
            and words[at - 1].card == "radio"
            and (both := {*word.fits} & {*words[at - 1].fits})
        ):
            word.fits, word.chosen = sorted(both), True  # "the radio Rally 1"
            del words[at - 1]
        else:
            at += 1


def _just_drawn(words: list[Mention], at: int, scene: Scene) -> None:
    """As in "the Fire 5 I just drew" and "the new card"."""
    word, told = words[at], any(each.means("just drawn") for each in words[at + 1 : at + 2])
    if not (told or [each.text for each in words[:at][-1:]] == ["new"]) or word.count != 1:
        return
    if word.kind == "card" and word.fits:
        new = [card for card in word.fits if card in scene.new_cards]
        word.fits, word.chosen = new or word.fits, word.chosen or bool(new)
    elif word.text == "card" and len(scene.new_cards) == 1 and "the" in (each.text for each in words[:at][-2:]):
        word.kind, word.fits, word.number, word.senses = "card", scene.new_cards, scene.new_cards[0], frozenset()
    else:
        return
    del words[at + 1 : at + 1 + told]


def _following(words: Sequence[Mention], at: int) -> int:
    """Where the first word that tells something stands."""
    return at + 1 + len([*takewhile(lambda word: word.text in _BETWEEN, words[at + 1 : at + 7])])


def _listed_numbers(words: list[Mention], at: int) -> int:
    """As in "both Movement cards (10 and 16)". Returns where the first card then stands."""
    card, first = words[at], _following(words, at)
    joints = ("and", ",", "+", "&")
    listed = [*takewhile(lambda word: word.text in joints or (word.number or word.figure) in card.fits, words[first:])]
    numbered = [word for word in listed if word.text not in joints and not word.label and not word.card]
    start = at - len([*takewhile(lambda word: word.text in _COUNTING, reversed(words[:at]))])
    if (
        len(numbered) != 2
        or first == at + 1
        or (card.count == 1 and start == at)
        or any(w.figure in (1, 2, 3) for w in numbered)
    ):
        return at
    for word in numbered:
        word.kind, word.number, word.figure, word.card = "card", word.number or word.figure, None, card.card
        word.fits, word.after = [word.number or 0], card.after
    del words[start:first]
    return start


def _listed_figures(words: list[Mention], at: int, scene: Scene) -> None:
    """As in "both big Fires, the 6 and the 8" and "Buildings, the -3 one"."""
    card, first = words[at], _following(words, at)
    listed = [*takewhile(lambda word: word.kind == "number" or word.text in ("and", "the", ","), words[first:])]
    figures = [word for word in listed if word.kind == "number" and not word.label]
    if card.figure is not None or not figures or first == at + 1:
        return
    end = words.index(figures[-1]) + 1
    ending = words[end].text if words[end:] else "."
    several = card.count != 1 or any(word.text in ("both", "two") for word in words[:at][-3:])
    fits = [[each for each in scene.fitting(card.card, abs(word.figure or 0)) if each in card.fits] for word in figures]
    if not all(fits) or (len(figures) > 1) != several or (card.kind != "card" and not several):
        return
    if several or ending == "one" or (figures[0].signed and ending in ".,)"):
        for word, found in zip(figures, fits, strict=True):
            word.kind, word.card, word.figure, word.fits, word.text = (
                "card",
                card.card,
                abs(word.figure or 0),
                found,
                card.card,
            )
        del words[end : end + (ending in ("one", ")"))]
        words[first:end] = [each for each in words[first:end] if each.text != "the"]
        sizes = takewhile(
            lambda word: word.text in ("both", "two", "my") or word.means("best", "least"), reversed(words[:at])
        )
        del words[at - len([*sizes]) : first]


def _other_half(words: list[Mention], at: int, scene: Scene) -> None:
    """As in "the Rally 1 with the radio" and "the Rally 2, not the one with the radio"."""
    if at >= len(words) or not words[at].fits:
        return
    card, place = words[at], _following(words, at)
    denied = [word.text for word in words[place : place + 1]] == ["not"]
    place = _following(words, place) if denied else place
    between = [word.text for word in words[at + 1 : place]]
    half, ending = (words[place : place + 2] + [Mention(".", "stop")] * 2)[:2]
    if not half.card or half.card == card.card or half.figure or half.card not in ("radio", "concealed", "movement"):
        return
    if "one" not in (*between, ending.text) and (
        not {"with", "has"} & {*between} or "," in between or half.card != "radio"
    ):
        return
    halved = [each for each in card.fits if any(face.kind == half.card for face in scene.game.cards[each].faces)]
    if fits := [each for each in card.fits if (each in halved) != denied]:
        card.fits, card.chosen = fits, True
        del words[at + 1 : place + 1 + (ending.text == "one")]
