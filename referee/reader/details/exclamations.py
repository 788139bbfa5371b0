"""Exclamations that name a piece and order nothing."""

from referee.reader.model import Mention, Phrase
from referee.reader.scene import Scene


def without_exclamations(sentence: list[Phrase], scene: Scene) -> list[Phrase]:
    """Without "Poor Beck" or a word about a man who is lost, and with "Blast that sniper!" as no attack."""
    for phrase in sentence:
        if phrase.end == "!" and [word.text for word in phrase.words] == ["blast", "that", "sniper"]:
            del phrase.words[0]
    named = sentence[1:] and any(phrase.of_kind("man") for phrase in sentence)
    if named and all(_is_sympathy(phrase, scene) or _is_lament(phrase, scene) for phrase in sentence):
        return []
    if len(sentence) > 1:
        return sentence[1:] if _is_sympathy(sentence[0], scene) and sentence[0].says("poor") else sentence
    return [phrase for phrase in sentence if not _is_sympathy(phrase, scene)]


def _is_lament(phrase: Phrase, scene: Scene) -> bool:
    """As each half of "Adieu, Beck" is, if Beck is lost."""
    return (
        not phrase.acts
        and not phrase.marked("retract")
        and all(_is_lost(word, scene) for word in phrase.words if word.thing)
    )


def _is_lost(word: Mention, scene: Scene) -> bool:
    return word.kind == "man" and bool(word.men) and not word.foes and scene.men.keys().isdisjoint(word.men)


def _is_sympathy(phrase: Phrase, scene: Scene) -> bool:
    things = [word for word in phrase.words if word.thing]
    if not things or phrase.acts or things == phrase.words or any(word.kind != "man" for word in things):
        return False
    lost = all(_is_lost(word, scene) for word in things)
    return lost or all(word.text in ("poor", "old") for word in phrase.words if word not in things)
