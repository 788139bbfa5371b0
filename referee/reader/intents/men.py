"""What a group does for its own men and weapons."""

from collections.abc import Iterator
from itertools import pairwise, product

from referee.reader.clause import MailClause, OrderPlan, plan
from referee.reader.intents.answers import is_unplayed
from referee.reader.intents.intent import filled, intent, when
from referee.reader.model import Mention
from referee.reader.scene import carries
from referee.rules.men.weapons import within_reach
from referee.rules.model.cards import RALLY_ALL
from referee.rules.model.state import Man


def _is_shaken(man: Man) -> bool:
    return bool(man.rally_needed)


def _is_a_rally_card(clause: MailClause, number: Mention) -> bool:
    """As in "rally A, the 1"."""
    return clause.everything[clause.place(number) - 1].text == "the" and bool(
        clause.scene.fitting("rally", number.figure)
    )


def _rally(clause: MailClause) -> Iterator[OrderPlan]:
    scene, cards = clause.scene, clause.first_card("rally")
    people = (
        clause.people(numbers=True)
        if not any(word.after == "with" or _is_a_rally_card(clause, word) for word in clause.of_kind("number"))
        else clause.people()
    )
    shaken = [
        word for word in people if any(_is_shaken(scene.men[number]) for number in word.men if number in scene.men)
    ]
    urged = (
        shaken
        and (clause.has("pickup") or any(word.text == "up" for word in clause.words))
        and not clause.of_kind("card", "weapon")
    )
    if not (clause.has("rally") or urged or cards) or any(word.card == "hero" for word in clause.words):
        return
    people = [
        word
        for word in people
        if word in shaken
        or not (shaken or word.role)
        or word.after in ("verb", "on", "for")
        or (not word.subject and not word.role)
    ]
    people = [word for word in people if word in shaken or clause.phrase_of(word).mood != "description"]
    figures = [word for word in clause.of_kind("number") if word not in people and not word.label]
    if figures and not any(word.figure for word in cards) and scene.fitting("rally", figures[0].figure):
        texts = [f"rally {clause.use(figures[:1])[0].figure}"]
    else:
        texts = clause.spelt(cards[0], "rally") if cards else ["rally"]
    letters = list(dict.fromkeys(word.letter for word in clause.letters()))
    if len(letters) == 2 and cards and cards[0].figure in (None, RALLY_ALL) and not people:
        clause.use(clause.letters())
        yield plan(f"{letters[0]}: rally all with {letters[1]}", letters[0])
        return
    spared = {number for word in clause.use(word for word in clause.denied if word.men) for number in word.men}
    staying = [
        word
        for word in people
        if clause.phrase_of(word).has("wait", "leave") and not clause.phrase_of(word).has("rally")
    ]
    spared |= {number for word in clause.use(staying) for number in word.men}
    for letter in clause.actors():
        group = scene.side.group(letter)
        ways = clause.men([word for word in people if word not in staying], letter, _is_shaken)
        if spared and group and ways == [()]:
            ways = [tuple(man.number for man in group.pinned if man.number not in spared)]
        yield plan((f"{letter}: {card} {clause.names(way)}".strip() for card, way in product(texts, ways)), letter)


def _hero(clause: MailClause) -> Iterator[OrderPlan]:
    scene, cards = clause.scene, clause.cards("hero")
    if not cards or (not cards[0].card and not cards[0].fits) or is_unplayed(clause):
        return
    people = clause.people(numbers=True)[:1]
    for group in clause.actors() if clause.letters() or people else [""]:
        men = [f" {scene.name(man)}" for man in clause.man(group, _is_shaken)] if group else [""]
        yield plan(
            (card + man for card in clause.spelt(cards[0], "hero") for man in men),
            group,
            sure=bool(group) or scene.asked.kind == "hero" or clause.has("play"),
        )


def _panic(clause: MailClause) -> Iterator[OrderPlan]:
    people = [word for word in clause.people() if word.kind == "man"]
    if people and not clause.has("weapon") and not clause.of_kind("weapon"):
        for group in clause.actors():
            pinned = all(clause.scene.men[n].pinned for word in people for n in word.men if n in clause.scene.men)
            for way in clause.men(people, group, _is_shaken):
                if clause.has("panic") or pinned:
                    yield OrderPlan(
                        tuple((f"panic {clause.scene.name(man)}",) for man in way),
                        group,
                        sure=clause.has("panic", "abandon", "remove"),
                    )


def _withdraw(clause: MailClause) -> Iterator[OrderPlan]:
    scene = clause.scene
    inside = {man.number: man.infiltrates for _, man in scene.side.men() if man.infiltrates}
    named = any(not inside.keys().isdisjoint(word.men) for word in clause.people())
    if named or (clause.has("infiltrate", "infiltrator") and not clause.people()):
        clause.use(word for word in clause.denied if word.means("infiltrate"))
        theirs = {group.letter for group in scene.enemies if group.id in inside.values()}
        leaves = clause.use(
            word for word in clause.of_kind("group") if word.after in ("from", "verb", "of") and word.letter in theirs
        )
        for group in clause.actors(besides=leaves):
            men = clause.man(group, lambda man: man.infiltrates)
            yield plan((f"{group}: withdraw {scene.name(man)}" for man in men), group)


def _repair(clause: MailClause) -> Iterator[OrderPlan]:
    if not clause.has("repair") and not (clause.has("weapon") or clause.of_kind("weapon")):
        return
    kinds = {kind for word in clause.use(word for word in clause.words if word.weapons) for kind in word.weapons}
    slots = {"": "weapon", " secondary": "secondary", " turret": "turret"}
    for group in clause.actors():
        lines = []
        for number in clause.man(group, lambda man: any(weapon.broken for weapon in man.weapons())):
            man = clause.scene.men.get(number)
            broken = {
                word: weapon for word, slot in slots.items() if (weapon := getattr(man, slot, None)) and weapon.broken
            }
            meant = [word for word, weapon in broken.items() if weapon.spec.kind in kinds] or [*broken] or [""]
            lines += [f"{group}: repair{word} {clause.scene.name(number)}" for word in meant]
        yield plan(lines, group)


def _tries_a_broken_weapon(clause: MailClause) -> bool:
    """As in "Beck has another try at his rifle"."""
    named = clause.of_kind("man") or [word for word in clause.of_kind("weapon") if clause.has("again", "repeat")]
    men = [clause.scene.men[n] for word in named for n in word.men if n in clause.scene.men]
    return bool(clause.of_kind("weapon")) and any(weapon.broken for man in men for weapon in man.weapons())


def _pick_up(clause: MailClause) -> Iterator[OrderPlan]:
    scene, wanted = clause.scene, clause.use(word for word in clause.words if word.weapons and word.after != "from")
    if not (wanted or clause.has("weapon") or any(word.text in ("pick", "picks", "pickup") for word in clause.words)):
        return
    people = [word for word in clause.of_kind("man") if word.men and not clause.names_group(word)]
    lost = clause.use(word for word in people if scene.men.keys().isdisjoint(word.men))  # "Beck's rifle"
    takers = [word for word in people if word not in lost][:1]
    letters = [word.letter for word in clause.use(clause.letters()[:1])] or [
        *dict.fromkeys(scene.letter_of(n) for word in takers for n in word.men)
    ]
    for group in filter(None, map(scene.side.group, letters or [each.letter for each in scene.side.groups])):
        men = [scene.men[way[0]] for way in clause.men(takers, group.letter) if way] or group.men
        lying = [(man, weapon) for man in men for _, weapon in within_reach(scene.game, group, man)]
        named = [
            (man, weapon)
            for man, weapon in lying
            if not wanted or any(weapon.spec.kind in word.weapons or word.text == "gun" for word in wanted)
        ]
        lines = [f"{group.letter}: pick up {weapon.spec.name} with {man.name}" for man, weapon in named]
        if lines or clause.has("pickup"):
            yield plan(lines or f"{group.letter}: pick up {wanted[0].text if wanted else 'weapon'}", group.letter)


def _two_men(clause: MailClause) -> list[Mention]:
    people = clause.people(numbers=True)
    return people if len(people) == 2 else [word for word in people if word.kind == "man"][:2]


def _hand_over(clause: MailClause) -> Iterator[OrderPlan]:
    scene, people = clause.scene, _two_men(clause)
    things = clause.use(word for word in clause.words if word.weapons)
    if len(people) != 2 or (clause.says("pickup") and not all(word.kind == "man" for word in people)):
        return
    if not (things or clause.has("weapon", "give")):
        return
    for group in clause.actors():
        for way in clause.men(people, group):
            men = [scene.men[number] for number in way if number in scene.men]
            kinds = {kind for word in things for kind in word.weapons}
            laden = [man for man in men if man.secondary and (not kinds or man.secondary.spec.kind in kinds)]
            if len(men) == 2 and laden and not (clause.has("swap") and not kinds):
                giver = laden[0] if not laden[1:] else men[people[0].after == "to" or people[1].after == "from"]
                yield plan(f"{group}: hand over {giver.name} to {men[giver is men[0]].name}", group)
            elif clause.has("swap", "give"):
                yield plan(f"{group}: exchange {scene.name(way[0])} with {scene.name(way[1])}", group)


def _abandon(clause: MailClause) -> Iterator[OrderPlan]:
    things = [word for word in clause.ours if word.kind == "weapon" and word.men]
    if things or (clause.has("weapon") and clause.people()):
        kinds = {kind for word in things for kind in word.weapons}
        verb = "destroy" if clause.has("destroy") else "abandon"
        yield from filled(verb + " weapon {man}", lambda man: not kinds or carries(man, kinds))(clause)


def _puts_down(clause: MailClause) -> bool:
    """As in "Beck puts his rifle down"."""
    return any(thing.kind == "weapon" and word.text == "down" for thing, word in pairwise(clause.words))


def _is_gunner(man: Man) -> bool:
    return bool(man.weapon and man.weapon.spec.bracketed)


def _crew(clause: MailClause) -> Iterator[OrderPlan]:
    scene, people = clause.scene, _two_men(clause)
    if clause.has("uncrew", "stop", "end", "out") or not people:
        return
    for letter in clause.actors():
        group = scene.side.group(letter)
        for way in clause.men(people, letter):
            others = [
                (man.number,)
                for man in (group.men if group else [])
                if _is_gunner(man) != (way[0] in scene.men and _is_gunner(scene.men[way[0]]))
            ]
            pairs = [way] if way[1:] else [way + other for other in others]
            yield plan((f"{letter}: crew {' + '.join(map(scene.name, pair))}" for pair in pairs), letter)


def _uncrew(clause: MailClause) -> Iterator[OrderPlan]:
    ends = clause.has("crew") and clause.has("stop", "end", "out", "remove", "cancel", "transfer", "drop")
    if (
        clause.has("uncrew")
        or ends
        or (clause.denies("crew") and any(word.means("end") or word.text == "anymore" for word in clause.everything))
    ):
        clause.use(word for word in clause.denied if word.means("crew") or word.men)
        named = {number for word in clause.use(clause.people()) for number in word.men}
        for letter in clause.actors():
            group = clause.scene.side.group(letter)
            crews = [(man, group.gunner(man)) for man in group.men if man.serves] if group else []
            men = [man.number for man, gunner in crews if not named or named & {man.number, gunner and gunner.number}]
            yield plan((f"{letter}: uncrew {clause.scene.name(man)}" for man in men or clause.man(letter)), letter)


def _arrange(clause: MailClause) -> Iterator[OrderPlan]:
    people = clause.people(numbers=True)
    ordered = clause.has("arrange") or any(word.text == "order" for word in clause.words)
    if len(people) < 2 or not (
        ordered or (clause.has("swap") and not clause.has("weapon") and not clause.of_kind("weapon"))
    ):
        return
    if not ordered and any(word.text == "exchange" for word in clause.words):  # in the notation, that is of weapons
        return
    clause.use(word for word in clause.words if word.text == "reverse" and people[2:])
    for letter in clause.actors():
        group = clause.scene.side.group(letter)
        now = [man.number for man in group.men] if group else []
        for way in clause.men(people, letter):
            if len(way) == 2 and clause.has("swap"):
                way = tuple({way[0]: way[1], way[1]: way[0]}.get(number, number) for number in now)
            elif clause.has("rest"):
                way += tuple(number for number in now if number not in way)
            yield plan(f"{letter}: order {clause.names(way)}", letter)


INTENTS = [
    intent("", _rally, "rally pickup"),
    intent("", _hero, "rally give"),
    intent("panic abandon remove discard drop", _panic),
    intent("recall retreat back stop end cancel out", _withdraw, "infiltrate move join abandon"),
    intent("call repeat", when(_tries_a_broken_weapon, _repair), "repair"),
    intent("entrench", filled("entrench"), "hold stop", for_each=True),
    intent("button", filled("button up"), for_each=True),
    intent("repair remove", _repair),
    intent("pickup take call", _pick_up, "swap drop"),
    intent("give swap transfer take pickup", _hand_over),
    intent("abandon drop discard destroy leave", _abandon),
    intent("play", when(_puts_down, _abandon)),
    intent("crew", _crew, "join move"),
    intent(
        "help",
        when(lambda clause: _two_men(clause)[1:] and not clause.has("crew") and not clause.of_kind("card"), _crew),
    ),
    intent("", _uncrew, "uncrew crew stop remove cancel transfer drop"),
    intent("", _arrange, "arrange swap move shift rest"),
    intent("guard", when(MailClause.people, filled("guard {man}")), "capture"),
]
