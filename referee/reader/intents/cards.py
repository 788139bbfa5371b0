"""Discards, Smoke, and the terrain placed before play."""

from collections.abc import Iterator
from itertools import pairwise

from referee.reader.clause import MailClause, OrderPlan, Step, plan
from referee.reader.intents.intent import intent
from referee.reader.model import Mention, Phrase
from referee.reader.scene import is_terrain, surroundings
from referee.rules.model.terrain_types import GROUND


def _kind(clause: MailClause, card: Mention) -> str:
    return clause.scene.shown(card.fits[0])[0].kind if card.fits else card.card


def _lands(clause: MailClause, card: Mention) -> bool:
    """Whether it can be discarded on the enemy."""
    return _kind(clause, card) in ("wire", "sniper") or is_terrain(_kind(clause, card))


def _harms(clause: MailClause, card: Mention) -> bool:
    ground = GROUND.get(_kind(clause, card))
    return not ground or bool(ground.forced or ground.sinks or ground.mined or ground.two_moves)


def _beside(clause: MailClause, card: Mention, cards: list[Mention], places: list[Mention]) -> list[Mention]:
    """The groups that go with a card: those in its phrase, or else in the phrases next to it that have no card."""
    at, here = cards.index(card), clause.phrase_of(card)
    shared = [each for each in cards if each in here.words]
    found = [word for word in places if word in here.words]
    if shared[1:]:
        end = clause.place(cards[at + 1]) if cards[at + 1 :] else len(clause.everything)
        return [word for word in found if clause.place(card) < clause.place(word) < end]
    index = clause.phrases.index(here)
    for phrase in clause.phrases[index + 1 :]:
        if any(each in phrase.words for each in cards):
            break
        found += [word for word in places if word in phrase.words]
    earlier = [word for word in places if clause.place(word) < clause.place(here.words[0])]
    return found or (earlier if not at else [])


def _discard(clause: MailClause) -> Iterator[OrderPlan]:
    scene, words = clause.scene, clause.words
    verbs = [word for word in words if word.means("discard", "drop")]
    cards = [
        word
        for word in words
        if word.kind == "card"
        or (
            word.card
            and not word.form
            and any(verb.phrase == word.phrase and words.index(verb) < words.index(word) for verb in verbs)
        )
    ]
    for word in words:
        if word.means("snipe") and not any(card.card == "sniper" for card in cards):
            word.card, word.fits = "sniper", scene.fitting("sniper")
            cards.append(word)
    # "Your A runs into a Marsh" is a discard, and "your A in the Marsh" is not.
    there = {
        name
        for word in clause.theirs
        for spot in clause.spots(word)
        if (group := scene.group_at(spot))
        for name in surroundings(group)
    }
    lands = bool(clause.theirs) and not clause.ours
    cards = [
        card
        for card in cards
        if card.after not in ("into", "from", "on")
        or card.subject
        or (lands and card.fits and card.card not in there and not cards[1:])
    ]
    places = [
        word
        for word in clause.of_kind("group", "man", "weapon")
        if word.whose != "my" and (word.foes or word.kind == "group")
    ]
    places = [
        word
        for word in places
        if not (word.weak and word.text == "a") and (word.whose or not word.subject or word.kind != "group")
    ]
    if (
        verbs
        and not cards
        and (clause.has("all") or any(word.text in ("my hand", "the hand", "hand") for word in words))
    ):
        kept = {card for word in clause.denied for card in word.fits}
        clause.allow("give")
        yield OrderPlan(
            tuple((f"discard #{card}",) for card in scene.side.hand if card not in kept), sure=not clause.has("rest")
        )
    steps: list[Step] = []
    sure, target = True, None
    for card in _distinct(clause, cards):
        phrase, aimed = clause.phrase_of(card), _beside(clause, card, cards, places) if _lands(clause, card) else []
        own_verb = any(verb in phrase.words for verb in verbs)
        told = own_verb or any(words.index(verb) < words.index(card) for verb in verbs)
        told |= any(
            clause.phrase_of(verb).has("it", "each")
            or not any(each in clause.phrase_of(verb).words for each in cards)
            or verb.form == "ed"
            or verb.text.endswith("go")
            for verb in verbs
        )
        before = phrase.words[: phrase.words.index(card)]
        if (
            any(word.means("play") for word in before)
            and own_verb
            and not any(verb in before or verb.text == "discard pile" for verb in verbs)
        ):
            continue  # "spend a Movement card to get rid of the Wire"
        if aimed:
            spots = [spot for spot in clause.spots(aimed[0]) if all(spot in clause.spots(word) for word in aimed)]
            also = (
                "".join(f" then {scene.enemy(spot)}" for word in aimed[1:] for spot in clause.spots(word)[:1])
                if not spots and card.card == "sniper"
                else ""
            )
            spots = spots or clause.spots(aimed[0])
            clause.use(word for word in aimed if also or spots[0] in clause.spots(word))
            theirs = any(word.whose or word.kind != "group" for word in aimed)
            sure &= theirs or own_verb or _harms(clause, card)
            sure &= card.count == 1 and (own_verb or phrase.unknown < 4)
            ends, target = [f" on {scene.enemy(spot)}{also}" for spot in spots], spots[0]
        elif told and not (phrase.has("play") and not own_verb):
            trailing = phrase.words[phrase.words.index(card) + 1 :]
            sure &= (
                own_verb
                or phrase.mood == "description"
                or not (
                    any(word.kind == "unknown" or word.means("wait") for word in trailing)
                    or (card.weak and phrase.unknown)
                )
            )
            sure &= not (
                _lands(clause, card)
                and any(word.marked("on", "at") and not word.denied for word in trailing)
                and not any(word.means("turn") or word.text in ("pile", "discard", "discard pile") for word in trailing)
            )
            ends = [""]
        else:
            continue
        sure &= not _pays(phrase)
        clause.use([card])
        texts = _by_need(clause, card)
        steps += [tuple(f"discard {text}{end}" for text in texts for end in ends)] * (card.count or len(card.fits) or 1)
    if steps:
        clause.allow(*["fire", "give", "open", "move"] * bool(target), "open")
        yield OrderPlan(tuple(steps), "", target, sure)


def _pays(phrase: Phrase) -> bool:
    """As in "burn the Flank for it", where the card is spent on an action."""
    return any(last.marked("for") and word.means("it") for last, word in pairwise(phrase.words))


def _distinct(clause: MailClause, cards: list[Mention]) -> list[Mention]:
    """Without the second mention of a card: "the Smoke is no use, so discard the Smoke"."""
    said = [card for card in cards if clause.phrase_of(card).mood == "order"]
    again = [card for card in cards if card not in said and any(card.card == other.card for other in said)]
    asides = [
        card for card in cards[1:] if card.card == "cower" and (clause.phrase_of(card).joint == "(" or card not in said)
    ]
    clause.use([*again, *asides])
    vague = [card for card in cards if card not in said and any(not clause.phrase_of(each).has("it") for each in said)]
    return [card for card in cards if card not in (*again, *asides, *vague)]


def _by_need(clause: MailClause, card: Mention) -> list[str]:
    """As in "the Fire 6 that needs 17"."""
    needs = {word.figure for word in clause.of_kind("number") if word.label == "need"}
    told = [each for each in card.fits if any(face.needs in needs for face in clause.scene.shown(each))]
    return [f"#{each}" for each in told] or clause.spelt(card)


def _smoke(clause: MailClause) -> Iterator[OrderPlan]:
    scene, cards = clause.scene, clause.cards("smoke")[:1]
    if not cards or not (cards[0].card or cards[0].fits) or cards[0].after == "from":
        return
    if clause.has("drop") and not clause.of_kind("group", "man"):
        return
    texts, groups = clause.spelt(cards[0], "smoke"), clause.of_kind("group")
    covered = [
        word for word in groups if word.after in ("on", "at", "into", "for", "to", "of") or word.whose not in ("", "my")
    ]
    covered = covered or [word for word in groups[1:] if word.letter != groups[0].letter]
    gunned = (
        len({word.letter for word in groups}) > 1
        or clause.has("fire", "shell")
        or any(word.whose not in ("", "my") for word in groups)
    )
    vehicles = [group.letter for group in scene.side.groups if group.afv]
    gunned |= bool(covered) and any(scene.letter_of(n) in vehicles for word in clause.ours for n in word.men)
    if not (gunned and covered and vehicles):
        for group in clause.actors():
            yield plan((f"{group}: {text}" for text in texts), group)
        return
    clause.allow("fire", "shell")
    word = clause.use(covered[-1:])[0]
    ends = [f"my {word.letter}"] * (word.whose in ("", "my"))
    ends += [
        f"{'their ' * (len(scene.game.sides) == 2)}{scene.enemy(spot)}"
        for spot in clause.spots(word)
        if word.whose != "my"
    ]
    for group in clause.actors(besides=[word]):
        yield plan((f"{group}: {text} on {end}" for text in texts for end in ends), group)


def _place(clause: MailClause) -> Iterator[OrderPlan]:
    scene, cards = clause.scene, clause.of_kind("card")
    if scene.game.phase != "place":
        return
    places = [
        word
        for word in clause.of_kind("group", "man", "weapon")
        if not (word.weak and word.text == "a" and clause.of_kind("group")[1:])
    ]
    steps: list[Step] = []
    for card in cards:
        for word in clause.use(_beside(clause, card, cards, places)[:1]):
            clause.use([card])
            own = word.whose == "my" or bool(word.men and not word.foes)
            theirs = not own and bool(word.whose or (word.foes and not word.men))
            own |= (
                not theirs
                and word.kind == "group"
                and (word.subject or word.after in ("for", "let") or card.after in ("into", "on"))
            )
            letters = [word.letter] if word.kind == "group" else dict.fromkeys(map(scene.letter_of, word.men))
            ends = [f"my {letter}" for letter in letters if not theirs]
            there = {*letters, *(spot.letter for spot in word.foes)} if word.kind != "group" else set()
            clause.use(each for each in places if each.letter in there and len(there) == 1)  # "the tank, group D"
            clause.use(man for man in clause.of_kind("man") if own and word.letter in map(scene.letter_of, man.men))
            ends += [
                f"{'their ' * (len(scene.game.sides) == 2)}{scene.enemy(spot)}"
                for spot in clause.spots(word)
                if not own
            ]
            steps.append(tuple(f"place {text} on {end}" for text in clause.spelt(card) for end in ends))
    if steps:
        yield OrderPlan(tuple(steps), sure=any(phrase.mood == "order" or phrase.acts for phrase in clause.phrases))


def _place_nothing(clause: MailClause) -> Iterator[OrderPlan]:
    declines = (
        clause.has("no", "pass", "done")
        or clause.denies("terrain", "play", "card")
        or any(phrase.marked("keep") and phrase.has("card", "all") for phrase in clause.phrases)
    )
    if clause.scene.game.phase == "place" and declines and not clause.of_kind("card"):
        clause.allow("open", "hold")
        yield plan("no terrain")


def _as_suggested(clause: MailClause) -> Iterator[OrderPlan]:
    """As in "the suggested line-up is fine"."""
    if clause.scene.asked.kind == "deploy" and clause.has("suggested") and not clause.denied:
        clause.allow("arrange", "accept")
        yield plan("deploy", sure=sum(phrase.unknown for phrase in clause.phrases) < 3)


INTENTS = [
    intent("", _discard, "discard drop snipe"),
    intent("", _smoke, "drop", for_each=True),
]
PLACING = [
    intent("suggested", _as_suggested, needs_group=False),
    intent("", _place, "drop give move pickup"),
    intent("", _place_nothing, "pass done", needs_group=False),
]
