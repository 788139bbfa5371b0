"""A card's number, written without its # or apart from its name: "Mv 16", "discard 70", "the Hill, number 145"."""

from referee.reader.model import Mention
from referee.reader.scene import Scene


def read_card_number(words: list[Mention], at: int, scene: Scene | None) -> None:
    word = words[at]
    if not scene or word.card or (word.number or word.figure) not in scene.side.hand:
        return
    if word.kind == "number" and _is_a_card(word, words[:at], words, scene):
        word.kind, word.number, word.figure = "card", word.figure, None
    if word.number and (named := _card_described(word, words[:at], scene)):
        named.kind, named.number = "card", word.number
        del words[at]


def _is_a_card(word: Mention, before: list[Mention], line: list[Mention], scene: Scene) -> bool:
    """Whether the number can be nothing but that of a card in his hand."""
    figure = word.figure or 0
    in_play = any(each.card or (each.verb and not each.weak and each.form != "ing") for each in line)
    if word.label or not word.text.isdigit() or not before or not in_play:  # a year, or a telephone
        return False
    last = before[-1]
    if last.text == "number" and any(each.card for each in before):
        return True
    if last.card and figure > 4 and figure in scene.fitting(last.card, last.figure):
        return True
    if scene.fitting("fire", figure) or scene.fitting("rally", figure):
        return False
    may_be_a_man = figure in scene.men or scene.game.phase == "deploy"
    in_a_name = (last.kind == "unknown" and last.text != "say") or last.marked("lettered")
    return last.means("discard") or (figure > 10 and not may_be_a_man and not in_a_name)


def _card_described(number: Mention, before: list[Mention], scene: Scene) -> Mention | None:
    """The card that was last named, if this may be its number and is not a further card."""
    named = next((each for each in reversed(before) if each.card or each.number), None)
    if not named or named.number or named.count != 1 or number.number not in scene.fitting(named.card, named.figure):
        return None
    between = before[before.index(named) + 1 :]
    listed = any(
        each.marked("and", "then") or (each.verb and not each.means("discard")) or each.kind == "card"
        for each in between
    )
    listed |= bool(between) and between[-1].means("discard")
    return None if listed or (named.kind != "card" and between) else named
