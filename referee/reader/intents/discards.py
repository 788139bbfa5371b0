"""Discards: unseen, or on the enemy."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from referee.reader.clause import MailClause, OrderPlan, Step
from referee.reader.intents.intent import intent
from referee.reader.model import Mention
from referee.reader.scene import is_terrain, surroundings
from referee.rules.model.state import Spot
from referee.rules.model.terrain_types import GROUND


@dataclass
class _Fate:
    """Where one card goes."""

    ends: list[str]  # of its order: " on B", or nothing
    sure: bool
    target: Spot | None = None


def _discard(clause: MailClause) -> Iterator[OrderPlan]:
    verbs = [word for word in clause.words if word.means("discard", "drop")]
    cards = _named_cards(clause, verbs)
    if verbs and not cards and (clause.has("all") or any(word.text.endswith("hand") for word in clause.words)):
        kept = {card for word in clause.denied for card in word.fits}
        clause.allow("give")
        hand = tuple((f"discard #{card}",) for card in clause.scene.side.hand if card not in kept)
        yield OrderPlan(hand, sure=not clause.has("rest"))
    if verbs and len(cards) == 1:  # "both Fire cards, the 2 and the 7"
        figures = {clause.scene.figure(face) for card in cards[0].fits for face in clause.scene.shown(card)}
        everyone = cards[0].count in (0, len(cards[0].fits))
        clause.use(word for word in clause.of_kind("number") if everyone and abs(word.figure or 0) in figures)
    steps: list[Step] = []
    fates = []
    for card in _once_each(clause, cards):
        aimed = groups_beside(clause, card, cards, _places(clause)) if _can_land(clause, card) else []
        fate = _on_enemy(clause, card, aimed, verbs) if aimed else _unseen(clause, card, cards, verbs)
        if fate and not _pays_for_more(clause, card, verbs):
            fate.sure &= not _pays(clause, card)
            fates.append(fate)
            lines = tuple(f"discard {text}{end}" for text in _spelt(clause, card) for end in fate.ends)
            count = card.count or len(card.fits) or 1
            steps += [(line,) for line in lines] if 1 < count == len(card.fits) == len(lines) else [lines] * count
            clause.use([card])
    if steps:
        target = next((fate.target for fate in fates if fate.target), None)
        clause.allow(*["swap"] * any(verb.text.startswith("for a") for verb in verbs))
        clause.allow("open", *(("fire", "give", "move", "search") if target else ()))
        clause.use(word for word in clause.words if target and word.text.startswith("lob"))
        yield OrderPlan(tuple(steps), "", target, all(fate.sure for fate in fates))


def _named_cards(clause: MailClause, verbs: list[Mention]) -> list[Mention]:
    """After "discard", a verb such as "fire" is a card. "Snipe" names the Sniper."""
    cards = []
    for word in clause.words:
        told = any(verb.phrase == word.phrase and clause.place(verb) < clause.place(word) for verb in verbs)
        if word.means("snipe") and not any(each.card == "sniper" for each in clause.of_kind("card")):
            word.card, word.fits = "sniper", clause.scene.fitting("sniper")
            cards.append(word)
        elif word.card == "sniper" and word.whose == "their":
            continue
        elif word.kind == "card" or (word.card and told and not word.form):
            cards.append(word)
    return [
        card
        for card in cards
        if card.after not in ("into", "from", "on") or (card.subject and card.fits) or _is_met(clause, card, cards)
    ]


def _is_met(clause: MailClause, card: Mention, cards: list[Mention]) -> bool:
    """As in "your A runs into a Marsh", and not "your A in the Marsh"."""
    groups = [clause.scene.group_at(spot) for word in clause.theirs for spot in clause.spots(word)]
    there = {name for group in groups if group for name in surroundings(group)}
    return (
        bool(groups and card.fits) and not clause.ours and [each for each in cards if each.card not in there] == [card]
    )


def _once_each(clause: MailClause, cards: list[Mention]) -> list[Mention]:
    """Without those that are only described: "the Smoke is no use, so discard the Smoke"."""
    said = [card for card in cards if clause.phrase_of(card).mood == "order"]
    described = [card for card in cards if card not in said]
    again = [card for card in described if any(card.card == other.card for other in said)]
    again += [
        card
        for card in cards[1:]
        if card.card == "cower" and (card in described or clause.phrase_of(card).joint == "(")
    ]
    clause.use(again)
    return [card for card in (said or cards) if card not in again]


def _places(clause: MailClause) -> list[Mention]:
    """What may be the enemy group that a card goes on. A group that acts is his own."""
    groups = [
        word for word in clause.of_kind("group") if word.whose or not (word.subject or (word.weak and word.text == "a"))
    ]
    others = [
        word for word in clause.of_kind("man", "weapon") if word.foes and (word.whose or word.after or not word.men)
    ]
    return sorted((word for word in groups + others if word.whose != "my"), key=clause.place)


def groups_beside(clause: MailClause, card: Mention, cards: list[Mention], places: list[Mention]) -> list[Mention]:
    """The groups that go with a card: those in its phrase, or else in the phrases next to it that have no card."""
    later, here = cards[cards.index(card) + 1 :], clause.phrase_of(card)
    end = clause.place(later[0]) if later else len(clause.everything)
    if sum(each.phrase == card.phrase for each in cards) > 1:
        return [word for word in places if word in here.words and clause.place(card) < clause.place(word) < end]
    taken = {each.phrase for each in later}
    found = [
        word for word in places if word.phrase >= card.phrase and word.phrase not in taken and clause.place(word) < end
    ]
    return found or [word for word in places if card is cards[0] and word.phrase < card.phrase]


def _kind(clause: MailClause, card: Mention) -> str:
    return clause.scene.shown(card.fits[0])[0].kind if card.fits else card.card


def _can_land(clause: MailClause, card: Mention) -> bool:
    return _kind(clause, card) in ("wire", "sniper") or is_terrain(_kind(clause, card))


def _on_enemy(clause: MailClause, card: Mention, aimed: list[Mention], verbs: list[Mention]) -> _Fate:
    """A bare letter is the enemy's if the card is dumped on it, or is one that nobody wants."""
    scene, phrase, first = clause.scene, clause.phrase_of(card), clause.spots(aimed[0])
    spots = [spot for spot in first if all(spot in clause.spots(word) for word in aimed)]
    split = [spot for word in aimed[1:] for spot in clause.spots(word)[:1] if not spots and card.card == "sniper"]
    spots = spots or first
    clause.use(word for word in aimed if split or spots[0] in clause.spots(word))
    ground = GROUND.get(_kind(clause, card))
    harms = not ground or ground.forced or ground.sinks or ground.mined or ground.two_moves
    dumped = any(verb.phrase == card.phrase for verb in verbs)
    theirs = bool(dumped or harms or any(word.whose or word.kind != "group" for word in aimed))
    also = "".join(f" then {scene.enemy(spot)}" for spot in split)
    theirs &= all(
        word.whose or word.foes or word.after or clause.phrase_of(word).sentence == phrase.sentence for word in aimed
    )
    sure = bool(theirs) and card.count == 1 and (dumped or phrase.unknown < 4)
    return _Fate([f" on {scene.enemy(spot)}{also}" for spot in spots], sure, spots[0])


def _unseen(clause: MailClause, card: Mention, cards: list[Mention], verbs: list[Mention]) -> _Fate | None:
    """None if no verb of discarding reaches the card."""
    phrase = clause.phrase_of(card)
    trailing = phrase.words[phrase.words.index(card) + 1 :]
    # "on the guys in front" is a target that was not understood
    lost = _can_land(clause, card) and any(word.marked("on", "at") and not word.denied for word in trailing)
    lost = lost and not any(word.means("turn") or word.text.startswith(("pile", "discard")) for word in trailing)
    if any(verb.phrase == card.phrase for verb in verbs):
        return _Fate([""], not lost)
    if phrase.has("play") or not any(_reaches(clause, verb, card, cards) for verb in verbs):
        return None
    says_more = any(word.kind == "unknown" or word.means("wait") for word in trailing) or (card.weak and phrase.unknown)
    return _Fate([""], not lost and (phrase.mood == "description" or not says_more))


def _reaches(clause: MailClause, verb: Mention, card: Mention, cards: list[Mention]) -> bool:
    """A verb reaches on along a list, and back in "Smoke and Brush discarded" and "..., so ditch it"."""
    objects = [each for each in cards if each.phrase == verb.phrase]
    listed = clause.phrase_of(card).sentence == clause.phrase_of(verb).sentence
    if not listed and clause.place(card) < clause.place(verb) and not clause.phrase_of(verb).has("it", "each"):
        sentence = clause.phrase_of(verb).sentence
        if any(clause.phrase_of(each).sentence == sentence for each in cards):
            return False
    objectless = not objects or (listed and clause.place(objects[-1]) < clause.place(verb))
    back = (
        objectless
        or verb.form == "ed"
        or verb.text.endswith(("go", "goes", "pile", "hand"))
        or clause.phrase_of(verb).has("it", "each")
    )
    return back or clause.place(verb) < clause.place(card)


def _pays(clause: MailClause, card: Mention) -> bool:
    """As in "burn the Flank for it", where the card is spent on an action."""
    words = clause.phrase_of(card).words
    return any(
        (last.marked("for") and word.means("it")) or (last.marked("to") and word.means("go"))
        for last, word in pairwise(words)
    )


def _pays_for_more(clause: MailClause, card: Mention, verbs: list[Mention]) -> bool:
    """As in "spend a Movement card to get rid of the Wire"."""
    words = clause.phrase_of(card).words
    before, after = words[: words.index(card)], words[words.index(card) :]
    return any(word.means("play") for word in before) and any(
        verb in after and verb.text != "discard pile" for verb in verbs
    )


def _spelt(clause: MailClause, card: Mention) -> list[str]:
    """Among them "the Fire 6 that needs 17"."""
    needs = {word.figure for word in clause.of_kind("number") if word.label == "need"}
    told = [each for each in card.fits if any(face.needs in needs for face in clause.scene.shown(each))]
    return [f"#{each}" for each in told] or clause.spelt(card)


INTENT = intent("", _discard, "discard drop snipe pass")
