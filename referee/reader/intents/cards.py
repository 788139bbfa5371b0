"""Smoke, and what is asked before play: the terrain to place, and the suggested line-up."""

from collections.abc import Iterator

from referee.reader.clause import MailClause, OrderPlan, Step, plan
from referee.reader.intents.discards import groups_beside
from referee.reader.intents.intent import intent
from referee.reader.model import Mention


def _sides(clause: MailClause, word: Mention, own: bool = False) -> list[str]:
    """The groups of either side that it may mean, as "my A" and "their A". With `own`, a bare letter is his."""
    scene = clause.scene
    ours = word.whose == "my" or bool(word.men and not word.foes)
    theirs = not ours and bool(word.whose or (word.foes and not word.men))
    letters = [word.letter] if word.kind == "group" else dict.fromkeys(map(scene.letter_of, word.men))
    found = [] if theirs else [f"my {letter}" for letter in letters]
    if theirs or not (ours or own):
        found += ["their " * (len(scene.game.sides) == 2) + scene.enemy(spot) for spot in clause.spots(word)]
    return found


def _smoke(clause: MailClause) -> Iterator[OrderPlan]:
    cards = clause.cards("smoke")[:1]
    if not cards or not (cards[0].card or cards[0].fits) or cards[0].after == "from":
        return
    if clause.has("drop") and not clause.of_kind("group", "man"):  # a discard
        return
    texts, covered = clause.spelt(cards[0], "smoke"), _smoked_by_gun(clause)
    if not covered:
        yield from (plan((f"{group}: {text}" for text in texts), group) for group in clause.actors())
        return
    clause.allow("fire", "shell")
    for group in clause.actors(besides=clause.use([covered])):
        yield plan((f"{group}: {text} on {end}" for text in texts for end in _sides(clause, covered)), group)


def _smoked_by_gun(clause: MailClause) -> Mention | None:
    """The group that a vehicle is to lay Smoke on, if that is what he says."""
    scene, groups = clause.scene, clause.of_kind("group")
    vehicles = [group.letter for group in scene.side.groups if group.afv]
    theirs = [word for word in groups if word.whose not in ("", "my")]
    covered = [word for word in groups if word in theirs or word.after in ("on", "at", "into", "for", "to", "of")]
    covered = covered or [word for word in groups[1:] if word.letter != groups[0].letter]
    by_vehicle = any(scene.letter_of(number) in vehicles for word in clause.ours for number in word.men)
    gunned = theirs or by_vehicle or clause.has("fire", "shell") or len({word.letter for word in groups}) > 1
    return covered[-1] if gunned and covered and vehicles else None


def _place(clause: MailClause) -> Iterator[OrderPlan]:
    cards, places = clause.of_kind("card"), clause.of_kind("group", "man", "weapon")
    places = [word for word in places if not (word.weak and word.text == "a")] or places
    steps: list[Step] = []
    for card in cards if clause.scene.game.phase == "place" else ():
        for word in clause.use(groups_beside(clause, card, cards, places)[:1]):
            own = word.subject or word.after in ("for", "let") or card.after in ("into", "on")  # "A starts in Woods"
            own |= clause.has("below")
            texts = clause.spelt(clause.use([card])[0])
            there = {*map(clause.scene.letter_of, word.men), *(spot.letter for spot in word.foes)}
            clause.use(each for each in places if each.letter in there and len(there) == 1)  # "the tank, group D"
            if own or word.whose == "my":
                clause.use(man for man in clause.of_kind("man") if word.letter in map(clause.scene.letter_of, man.men))
            steps.append(tuple(f"place {text} on {end}" for text in texts for end in _sides(clause, word, own)))
    if steps:
        yield OrderPlan(tuple(steps), sure=any(phrase.mood == "order" or phrase.acts for phrase in clause.phrases))


def _place_nothing(clause: MailClause) -> Iterator[OrderPlan]:
    keeps = any(phrase.marked("keep") and phrase.has("card", "all") for phrase in clause.phrases)
    declines = keeps or clause.has("no", "pass", "done") or clause.denies("terrain", "play", "card")
    if clause.scene.game.phase == "place" and declines and not clause.of_kind("card"):
        clause.allow("open", "hold", "abandon")
        said = [each for each in clause.phrases if each.has("no", "pass", "done") or each.marked("not", "keep")]
        yield plan("no terrain", sure=any(each.unknown < 2 or each.has("terrain") for each in said))


def _as_suggested(clause: MailClause) -> Iterator[OrderPlan]:
    """As in "the suggested line-up is fine"."""
    if clause.scene.asked.kind == "deploy" and not clause.denied:
        yield plan("deploy", sure=sum(phrase.unknown for phrase in clause.phrases) < 3)


SMOKE = intent("", _smoke, "drop", for_each=True)
BEFORE_PLAY = [
    intent("suggested", _as_suggested, "arrange accept", needs_group=False),
    intent("", _place, "drop give move pickup"),
    intent("", _place_nothing, "pass done", needs_group=False),
]
