"""Moving, taking terrain, transfers and reinforcements."""

from collections.abc import Iterator
from dataclasses import replace

from referee.reader.clause import MailClause, OrderPlan, plan
from referee.reader.intents.intent import MOVEMENT, filled, intent, naming, when
from referee.reader.model import Mention
from referee.reader.scene import ground_names, is_terrain, surroundings
from referee.rules.model.state import Group
from referee.rules.movement.ranges import neighbours

_WAYS = {1: "advance", 0: "sideways", -1: "retreat"}


def _move(clause: MailClause) -> Iterator[OrderPlan]:
    scene, named = clause.scene, [word for word in clause.people() if word.kind == "man"]
    if any(scene.men[number].infiltrates for word in named for number in word.men if number in scene.men):
        return  # he comes back, and the group stays
    if not (clause.ours or clause.subject or any(word.verb for word in clause.words)):
        return
    cards, bearings = clause.using(*MOVEMENT), _bearings(clause)
    alone = named and not clause.letters() and not clause.has("troops") and not _is_machine(clause, named[0])
    for letter in clause.actors(besides=bearings):
        group, before = clause.scene.side.group(letter), set(clause.used)
        verb, sure = _direction(clause, group)
        led = group and any(man.number in word.men and man.leads for word in named[:1] for man in group.men)
        for_all = led or (group and all(any(man.number in word.men for word in named) for man in group.men))
        if verb:
            yield plan(
                (f"{letter}: {verb}{card}" for card in cards),
                letter,
                sure=sure and (not alone or bool(for_all and verb != "move")),
            )
        clause.used = before


def _bearings(clause: MailClause) -> list[Mention]:
    """What a group moves towards or away from, which changes nothing."""
    found = [word for word in clause.of_kind("group", "man", "weapon") if word.after in ("toward", "from")]
    found += [word for word in clause.of_kind("group")[1:] if word.after == "on"]
    found += [w for w in clause.theirs if w.after in ("to", "at", "on", "with") or clause.phrase_of(w).has("advance")]
    clause.use(word for word in found if word.whose != "my")
    clause.use(word for word in clause.of_kind("card") if word.after == "toward" and is_terrain(word.card))
    return found


def _is_machine(clause: MailClause, word: Mention) -> bool:
    return any(clause.scene.men[number].machine for number in word.men if number in clause.scene.men)


def _direction(clause: MailClause, group: Group | None) -> tuple[str, bool]:
    """The verb of the notation, and whether it is sure."""
    wading = bool(group and (group.ground.ford or group.ground.sideways))
    crosses = clause.has("ford", "cross") or (clause.has("out", "remove") and clause.of_kind("card"))
    if wading and crosses and (not clause.says("advance", "retreat") or clause.says("ford", "cross")):
        clause.allow("ford", "sideways", "advance", "remove")
        return "ford", True
    chit = group.chit if group else 0
    numbers = [word for word in clause.of_kind("number") if word.label in ("", "chit", "count")]
    clause.use(word for word in numbers if word.after == "from" and word.figure == chit)
    numbers = [word for word in numbers if word.after != "from"]
    goals = [word for word in numbers if word.after in ("to", "at") or (word.label == "chit" and not word.signed)]
    ways = _ways(clause, group, [word for word in numbers if word not in goals], goals[-1:])
    if len(ways) == 1:
        way = ways.pop()
        clause.allow(_WAYS[way], *["hold"] * (not way))
        clause.use(word for word in clause.denied if word.means(*_WAYS.values()) and not word.means(_WAYS[way]))
        clause.use(word for word in numbers if _suits(word, chit, way))
        return _WAYS[way], True
    if clause.says("ford") or ways or not clause.has("move"):
        return "ford" * clause.says("ford"), False
    if clause.use(goals):
        return f"move to chit {goals[-1].figure}", True
    return "move", not any(is_terrain(word.card) and word.fits for word in clause.of_kind("card"))


def _suits(number: Mention, chit: int, way: int) -> bool:
    """Whether it is the new chit, or else the old one, the step, or the 1 of "back 1"."""
    if number.after in ("to", "with"):
        return number.after == "to" and number.figure == chit + way
    return number.figure in (chit + way, chit, way) or (number.figure == 1 and not number.signed)


def _ways(clause: MailClause, group: Group | None, steps: list[Mention], goals: list[Mention]) -> set[int]:
    """What becomes of the range chit: by a verb, else by "+1", else by "to chit 2", else by a hint such as "up"."""
    said = {way for way, sense in _WAYS.items() if clause.says(sense)}
    stepped = {word.figure or 0 for word in steps if word.signed or (word.text == "0" and not (word.label or goals))}
    reached = {(word.figure or 0) - (group.chit if group else 0) for word in goals}
    if found := said or (stepped or reached) & set(_WAYS):
        return found
    near = [phrase for phrase in clause.phrases if any(word.thing or word.verb for word in phrase.words)]
    hints = {sense for phrase in near for word in phrase.of_kind("word") if not word.denied for sense in word.senses}
    others = any(phrase.unknown for phrase in clause.phrases) or hints - {
        "up",
        "back",
        "charge",
        "become",
        "play",
        "it",
        "troops",
        "card",
    }
    if clause.has("move", "go") or not others:
        if "back" in hints:
            return {-1}
        if "up" in hints or ("charge" in hints and not (group and group.charge) and not clause.scene.may_charge):
            return {1}
    return {0} if clause.has("move") and (clause.denies("advance") or clause.has("hold", "wait", "too")) else set()


def _flank(clause: MailClause) -> Iterator[OrderPlan]:
    to = clause.use(word for word in clause.of_kind("group")[1:] if clause.has("shift") and word.after == "to")
    aimed = any(word.after != "to" or word.whose or clause.says("flank") for word in clause.theirs) or (
        clause.says("flank") and not clause.has("back", "up")
    )
    clause.theirs[:] = [word for word in clause.theirs if word not in to]
    shift = f" and shift to {to[0].letter}" if to else ""
    return (replace(each, sure=aimed) for each in filled("flank {enemy}" + shift + "{using}")(clause))


def _destinations(clause: MailClause) -> list[Mention]:
    letters = clause.letters()
    going = [word for word in letters if word.after in ("to", "into", "join", "at")]
    return going or [word for word in letters[1:] if word.letter != letters[0].letter and word.after != "from"]


def _shift(clause: MailClause) -> Iterator[OrderPlan]:
    to = clause.use(_destinations(clause)[-1:])
    if to and all(_is_machine(clause, word) for word in clause.people()):
        cards, taken = clause.using(*MOVEMENT), clause.scene.side.group(to[0].letter)
        for group in clause.actors(besides=to):
            if not taken or clause.has("shift"):
                yield plan((f"{group}: shift to {to[0].letter}{card}" for card in cards), group)


def _swap(clause: MailClause) -> Iterator[OrderPlan]:
    letters = list(dict.fromkeys(word.letter for word in clause.use(clause.letters())))
    if len(letters) == 2 and not clause.people():
        yield plan((f"{letters[0]}: swap with {letters[1]}{card}" for card in clause.using(*MOVEMENT)), letters[0])


def _transfer(clause: MailClause) -> Iterator[OrderPlan]:
    scene, people, to = clause.scene, clause.people(numbers=clause.has("transfer")), _destinations(clause)[-1:]
    people = [word for word in people if not _is_machine(clause, word)]
    if not to and people and clause.letters():  # "Beck joins B", "B gets Beck"
        homes = {scene.letter_of(number) for number in people[0].men}
        to = [word for word in clause.letters()[:1] if word.letter not in homes and clause.has("transfer", "join")]
    meant = clause.has("transfer", "move", "go", "join", "shift", "swap", "become", "out") or any(
        word.after in ("at", "to") for word in to
    )
    if not people or not meant or not (to or clause.has("transfer", "become")):
        return
    if any(scene.men[number].bound_for for number in people[0].men if number in scene.men):
        return
    if to and not to[0].after and to[0].letter in map(scene.letter_of, people[0].men):
        return
    clause.use(word for word in clause.letters() if to and word.letter == to[0].letter)
    cards = clause.using(*MOVEMENT)
    for group in clause.actors(besides=list(clause.used)):
        fresh = [letter for letter in neighbours(group) if not (clause.has("become") and scene.side.group(letter))]
        for letter in [word.letter for word in to] or fresh:
            ways = clause.men(people, group)
            yield plan(
                (f"{group}: transfer {clause.names(way)} to {letter}{card}" for way in ways for card in cards), group
            )


def _receive(clause: MailClause) -> Iterator[OrderPlan]:
    coming = {man.number: (group.letter, man.bound_for) for group, man in clause.scene.side.men() if man.bound_for}
    named = clause.use(word for word in clause.people() if not coming.keys().isdisjoint(word.men))
    unnamed = coming and clause.has("join", "transfer", "accept") and not clause.people()
    if not (named or unnamed or clause.has("receive")):
        return
    journeys = {coming[number] for word in named for number in word.men if number in coming}
    starts = {start for start, _ in journeys}
    left = clause.use(word for word in clause.letters() if word.letter in starts or word.after == "from")
    for group in sorted({end for _, end in journeys}) or clause.actors(besides=left):
        yield plan(f"{group}: receive", group)


def _terrain(clause: MailClause) -> Iterator[OrderPlan]:
    cards = [
        word for word in clause.of_kind("card") if word.after not in ("from", "toward") and _is_ground(clause, word)
    ]
    cards = [word for word in cards if word.fits] or cards
    if not cards or any(word.means("open") and word.after != "from" for word in clause.words):
        return
    if not cards[0].fits and (clause.has("out") or not (clause.ours or clause.subject)):
        return
    card = max(cards, key=lambda word: (word.number is not None, word.figure is not None, word.after == "into"))
    clause.use(word for word in cards if word is card or (word.fits and {*card.fits} <= {*word.fits}))
    if card.after in ("into", "on", "to"):
        clause.allow("advance", "retreat")
    if clause.has("drop") and not any(word.whose == "my" or word.subject for word in clause.letters()):
        return
    phrase = clause.phrase_of(card)
    put = (
        card.after in ("into", "on", "to", "with")
        or clause.has("take", "play", "move", "stop", "go", "drop")
        or not phrase.unknown
        or any(word.after == "on" and word.whose == "my" for word in phrase.of_kind("group"))
    )
    put &= not (card.after == "with" and clause.has("stop"))  # it may be meant face down
    for letter in clause.actors():
        group = clause.scene.side.group(letter)
        there = group and card.card in surroundings(group)
        # While terrain waits for his answer, only "play" or "go" shows that he means a card like the one it is in.
        lies = (
            group
            and group.offered
            and (card.card in ground_names(group.offered.kind) or not clause.has("play", "go", "move", "take"))
        )
        if not (there and group and (lies or not card.fits or not group.moves)):
            yield plan((f"{letter}: {each}" for each in clause.spelt(card)), letter, sure=put)


def _is_ground(clause: MailClause, word: Mention) -> bool:
    return is_terrain(word.card or (clause.scene.shown(word.fits[0])[0].kind if word.fits else ""))


def _open(clause: MailClause) -> Iterator[OrderPlan]:
    words = clause.words
    under = [
        w for at, w in enumerate(words) if w.card == "smoke" and any(each.means("below") for each in words[:at][-3:])
    ]
    cards = [
        word for word in words if word not in under and (word.kind == "card" or (word.card and word.after == "with"))
    ]
    cards = [word for word in cards if word.after != "from"]
    card = next((word for word in cards if word.fits), cards[0] if cards else None)
    clause.use([*under, *(word for word in cards if word is card or word.card == "cower")])
    said = clause.has("open") or any(word.text == "open" for word in words)
    if not said and ((card and _is_ground(clause, card)) or not clause.has("stop")):
        return
    ends = [f" with {each}" for each in clause.spelt(card)] if card else [""]
    # "A moves into the open" may be a Movement card played as itself.
    moves = (
        clause.has("move", "advance")
        and not clause.has("stop")
        and not any(w.text in ("face down", "facedown", "as open") for w in words)
    )
    sure = not (moves and (not card or card.card in MOVEMENT) and (clause.says("move", "advance")))
    sure &= said or (any(word.literal and word.means("stop") for word in words) and not clause.has("pinned"))
    for group in clause.actors():
        yield plan(
            (f"{group}: open{end}{' under smoke' * bool(under)}" for end in ends),
            group,
            sure=sure and (said or bool(card)),
        )


def _remove_wire(clause: MailClause) -> Iterator[OrderPlan]:
    left = clause.has("wait") or any(word.text in ("alone", "be") for word in clause.words[-1:])
    if left or clause.says("advance", "retreat") or not naming("wire")(clause):
        return
    # In "..., and lose the spare Movement" the verb is not about the Wire.
    clause.used -= {
        word
        for word in clause.words
        if word.means("discard") and not word.means("remove") and clause.phrase_of(word).joint in (".", "and", "then")
        if clause.phrase_of(word) is not clause.phrases[0]
        and not any(each.card == "wire" for each in clause.phrase_of(word).words)
    }
    for each in filled("remove wire{using}")(clause):
        group = clause.scene.side.group(each.group)
        if (group and group.wire) or any(word.means("remove") and not word.means("discard") for word in clause.words):
            yield each


def _enter(clause: MailClause) -> Iterator[OrderPlan]:
    scene = clause.scene
    waiting = clause.use(word for word in clause.ours if word.men and not any(map(scene.letter_of, word.men)))
    arrives = clause.has("arrive") and scene.side.reserves and (waiting or not (clause.ours or clause.of_kind("card")))
    if not (clause.has("reinforce") or arrives):
        return
    calls = clause.has("summon", "call") and not clause.has("arrive")
    if calls or not (clause.has("arrive") or clause.of_kind("card", "number")):
        yield plan("summon")
    if calls and not scene.side.reserves:
        return
    chit = clause.use(word for word in clause.of_kind("number") if word.label == "chit" or word.after == "at")[:1]
    flank = [
        spot for word in clause.use(clause.theirs[:1] if clause.says("flank") else []) for spot in clause.spots(word)
    ]
    letter = clause.use(word for word in clause.of_kind("group") if word not in clause.theirs or not flank)[:1]
    ground = clause.use(word for word in clause.of_kind("card") if is_terrain(word.card))[:1]
    hide = [way[0] for way in clause.ways(clause.cards("concealed")) if way] if ground else []
    rest = "".join(f" at {word.figure}" for word in chit) + "".join(
        f" flanking {scene.enemy(spot)}" for spot in flank[:1]
    )
    covers = [f" in {each}{f' + {hide[0]}' if hide else ''}" for word in ground for each in clause.spelt(word)] or [""]
    starts = [f"enter as {word.letter}" for word in letter] + ["enter"]
    lines = [f"{start}{rest}{cover}{card}" for start in starts for cover in covers for card in clause.using(*MOVEMENT)]
    yield replace(plan(lines), best_first=bool(letter))


INTENTS = [
    intent("", _move, "move", for_each=True),
    intent("flank", _flank, "move sideways shift infiltrate", aims=True),
    intent("encircle", filled("encircle {enemy}{using}"), "move sideways", aims=True),
    intent("shift transfer move sideways become go", _shift),
    intent("swap", _swap, "move shift sideways transfer"),
    intent("", _transfer, "transfer move join shift swap"),
    intent("receive join transfer accept take arrive end", _receive, "done"),
    intent("", _terrain, "move stop drop pickup search", for_each=True),
    intent("open stop hit", _open, "move discard drop hold done"),
    intent("remove out move cross discard", _remove_wire, "sideways"),
    intent("remove", when(naming("minefield"), filled("clear mines with {man}", lambda man: not man.pinned))),
    intent("unbog", filled("unbog{using}"), "move remove"),
    intent("reinforce arrive summon", _enter, "move flank advance", aims=True, needs_group=False),
]
