"""Small arms, ordnance, infiltration, close combat, Banzai and night."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, product

from referee.reader.clause import MOST_WAYS, MailClause, OrderPlan, different, plan
from referee.reader.intents.intent import MOVEMENT, filled, intent, naming, when
from referee.reader.model import Mention
from referee.rules.combat.ordnance import pieces
from referee.rules.model.cards import Face
from referee.rules.model.game_data import FIRST
from referee.rules.model.state import Man

_MANY = ("men", "lads", "boys", "guys", "soldiers", "troops", "they")
_ORDNANCE = {spec.kind for spec in FIRST.weapons.values() if spec.to_hit}


def _fire_cards(clause: MailClause) -> list[Mention]:
    """The Fire cards that are named, among them "the 3" and the 1 of "F3+1"."""
    cards = clause.cards("fire")
    figured = [word for word in cards if word.figure or word.number]
    for word in clause.of_kind("number"):
        fits = clause.scene.fitting("fire", abs(word.figure or 0))
        opens = word.text.isalpha() and clause.phrase_of(word).words[0] is word  # "Two at once:"
        if (
            fits
            and not opens
            and (not word.label or (word.label == "strength" and not figured))
            and not word.text.startswith("-")
        ):
            word.card, word.fits = "fire", fits
            cards = [*(each for each in cards if each.figure or each.number), *clause.use([word])]
    values = [word.figure or 0 for word in cards for _ in range(word.count)]
    clause.use(word for word in clause.of_kind("number") if values[1:] and word.figure == sum(values))
    return [word for word in cards if word.fits or 2 * (word.figure or 0) != sum(values) or len(values) < 3]


def _face(clause: MailClause, card: int) -> Face:
    return next(face for face in clause.scene.shown(card) if face.kind == "fire")


def _combinations(clause: MailClause, cards: Sequence[Mention]) -> tuple[list[tuple[str, ...]], bool]:
    """The Fire cards to try, and whether he wants the first of them that will do."""
    held = [card for card in clause.scene.fitting("fire") if not clause.scene.is_cower(card)]
    vague = all(word.figure is None and not word.number for word in cards)
    everything = any(word.text in ("everything", "max", "maximum", "the lot") for word in clause.words) or any(
        not word.count for word in cards
    )
    if held and vague and (everything or (clause.has("best") and not any(word.count > 1 for word in cards))):
        sets = [each for size in range(1, 1 + (len(held) if everything else 1)) for each in combinations(held, size)]
        sets.sort(key=lambda each: (-sum(_face(clause, card).value for card in each), len(each)))
        return [tuple(f"fire #{card}" for card in each) for each in sets], True
    ways = clause.ways(cards, "fire") if cards else [("fire",)]
    fewest = min(len(_needs_left(clause, cards, way)) for way in ways)
    return [way for way in ways if len(_needs_left(clause, cards, way)) == fewest], False


def _needs_left(clause: MailClause, cards: Sequence[Mention], way: Sequence[str]) -> set[int]:
    """The firepowers by which he describes a card, as in "the one that needs 4", that no card of this way has."""
    said = {word.figure for word in clause.of_kind("number") if word.label == "need"}
    needs = {f"fire #{card}": _face(clause, card).needs for word in cards for card in word.fits}
    return {each for each in needs.values() if each in said} - {needs[card] for card in way if card in needs}


def _has_ordnance(clause: MailClause, word: Mention) -> bool:
    men = [clause.scene.men[number] for number in word.men if number in clause.scene.men]
    if word.kind == "weapon":
        return bool(men) and word.weapons <= _ORDNANCE
    return bool(men) and all(not man.machine and man.weapon and man.weapon.spec.to_hit for man in men)


def _shoots(clause: MailClause) -> bool:
    cards = any(
        word.card == "fire" or (not word.card and word.fits and word in clause.cards("fire"))
        for word in clause.of_kind("card")
    )
    terse = (
        clause.theirs and clause.letters() and (clause.has("hit") or any(word.after == "at" for word in clause.theirs))
    )
    return bool(
        clause.has("fire")
        or cards
        or (terse and not clause.of_kind("card"))
        or (
            clause.has("hit")
            and (clause.theirs or (clause.has("it") and clause.letters()))
            and clause.of_kind("number")
        )
    )


def _is_aimed(clause: MailClause, cards: Sequence[Mention], group: str) -> bool:
    """Whether enough is said. "Good shooting, B" is not, nor "F3 B", where B may be either side's."""
    terse = not clause.says("fire", "shell", "hit") and not any(word.after or word.whose for word in clause.theirs)
    if terse and clause.theirs and sum(phrase.unknown for phrase in clause.phrases) > 1:
        return False  # "B F3 A" is an attack only if little else is said
    if clause.theirs or (cards and clause.same_target(group)):
        return clause.has("fire", "shell") or bool(cards) or clause.has("hit")
    if not clause.says("fire", "shell") and clause.has("wait", "go", "back", "out", "look"):
        return False  # "B waits for a Fire card"
    if not (clause.ours or clause.says("fire", "shell")) and any(clause.phrase_of(card).unknown for card in cards):
        return False  # a word that he uses for discarding may be unknown
    trails = any(
        not word.subject and not word.after and word is not clause.of_kind("group", "card")[0]
        for word in clause.letters()
    )
    told = [phrase for phrase in clause.phrases if phrase.has("fire") and phrase.of_kind("group")]
    return not trails and (bool(cards) or not any(phrase.unknown for phrase in told or clause.phrases))


def _is_the_only_firer(clause: MailClause, man: Mention) -> bool:
    """As in "Beck only" and "only Beck fires", and not "Beck is the only one standing"."""
    words = clause.phrase_of(man).words
    beside = words[max(words.index(man) - 1, 0) : words.index(man) + 2]
    return (
        man.kind == "man"
        and not any(word.marked("is") for word in words)
        and any(word.text in ("only", "alone") for word in beside)
    )


def _holds_fire(clause: MailClause, man: Mention) -> bool:
    """As in "Beck holds" and "Beck and Wolff do not shoot"."""
    at = clause.phrases.index(phrase := clause.phrase_of(man))
    while phrase.words == [man] and clause.phrases[at + 1 :] and clause.phrases[at + 1].joint == "and":
        phrase = clause.phrases[at := at + 1]
        man = next(iter(phrase.words), man)
    refrains = any(word.denied and word.kind == "word" and word.means("fire") for word in phrase.words)
    return man.kind in ("man", "weapon") and (
        phrase.has("hold") or (phrase.marked("not") and (man.subject or refrains))
    )


def _fire(clause: MailClause) -> Iterator[OrderPlan]:
    scene = clause.scene
    if not _shoots(clause) or any(_has_ordnance(clause, word) for word in clause.ours if not clause.names_group(word)):
        return
    cards = _fire_cards(clause)
    ways, best_first = _combinations(clause, cards)
    complete = best_first or not _needs_left(clause, cards, ways[0])
    heroes = [word for word in clause.of_kind("card") if word.card == "hero"]
    if heroes and len(heroes) > len(heroes[0].fits):  # the one card, named again
        clause.use(heroes[:-1])
        heroes = heroes[-1:]
    held = [word for word in clause.denied if word.kind in ("man", "weapon") and word.men]
    held = [word for word in held if not (word.kind == "weapon" and _has_ordnance(clause, word))]
    held += [word for word in clause.people() if _holds_fire(clause, word)]
    alone = [word for word in clause.people() if _is_the_only_firer(clause, word)]
    infiltrators = any(phrase.has("hold") and phrase.has("infiltrator") for phrase in clause.phrases)
    complete &= bool(held or alone or infiltrators) or not any(
        word.text.endswith(" fire") and word.means("hold") for word in clause.words
    )
    complete &= bool(held) or not any(word.kind == "word" and word.means("fire") for word in clause.denied)
    clause.use(word for word in clause.denied if held and word.means("fire", "join"))
    ambush = (
        [f" with ambush {way[0]}" for way in clause.ways(clause.cards("concealed")) if way]
        if clause.has("ambush")
        else []
    )
    for group in clause.actors():
        ends = [""]
        for hero in heroes[:2]:
            near = sorted(clause.people(), key=lambda word: abs(clause.place(word) - clause.place(hero)))[:1]
            doubled = [
                way[0]
                for way in clause.men(near, group)
                if way and scene.letter_of(way[0]) == group and not scene.men[way[0]].pinned
            ]
            if doubled and (clause.has("double") or clause.phrase_of(hero).sentence == clause.phrases[0].sentence):
                clause.use([hero])
                ends = [f"{end} with hero {scene.name(man)}" for end in ends for man in doubled]
        if held:
            ends = [f"{end} without {clause.names(way)}" for end in ends for way in clause.men(held, group)]
        elif (alone or infiltrators) and (firers := scene.side.group(group)):
            named = {number for word in alone for number in word.men}
            idle = [man.number for man in firers.unpinned if (man.number not in named if alone else man.infiltrates)]
            ends = [f"{end} without {clause.names(idle)}" if idle else end for end in ends]
        for target in clause.targets(group):
            lines = (
                f"{group}: {' + '.join(way)} at {scene.enemy(target)}{end}{hidden}"
                for way, end, hidden in product(ways, ends, ambush or [""])
            )
            yield replace(
                plan(lines, group, target, complete and _is_aimed(clause, cards, group)), best_first=best_first
            )


def _shell(clause: MailClause) -> Iterator[OrderPlan]:
    scene = clause.scene
    gunners = [
        word
        for word in clause.people()
        if _has_ordnance(clause, word) or any(any(pieces(scene.men[n])) for n in word.men if n in scene.men)
    ]
    weapons = [word for word in clause.ours if word.kind == "weapon" and not clause.names_group(word)]
    said = clause.has("shell") or any(
        _has_ordnance(clause, word) for word in clause.ours if not clause.names_group(word)
    )
    said |= any(word.text in ("he", "ap") and (word.capital or word.text == "ap") for word in clause.words[1:])
    said |= any(word.label == "calibre" for word in clause.of_kind("number"))
    small = clause.has("rifles") or any(word.weapons.isdisjoint(_ORDNANCE) for word in weapons)
    if not (clause.has("shell") or _shoots(clause) or (said and clause.theirs)) or (small and not said):
        return
    if clause.has("drop") and not (said or clause.theirs):  # a discard
        return
    cards = _fire_cards(clause)
    ways = _combinations(clause, cards)[0]
    end = " aiming at crew" * bool(
        clause.use(word for word in clause.words if word.text in ("crew", "crews") and word.after != "with")
    )
    end += " with hero" * bool(clause.cards("hero"))
    for letter in clause.actors():
        group = scene.side.group(letter)
        armed = [man for man in group.men if any(pieces(man))] if group else []
        count = len(ways[0])
        crews = (
            clause.men(gunners, letter)
            if len(gunners) == count
            else list(combinations([man.number for man in armed], count))
        )
        if not (armed or said):
            continue
        sure = (
            said
            or bool(gunners)
            or bool(group and not group.infantry)
            or bool(group and group.guns and len(group.men) == 1)
        ) and _is_aimed(clause, cards, letter)
        for target in clause.targets(letter):
            rounds = [
                ", ".join(
                    f"{_piece(scene.men[man], weapons)} with {card}{end}" for man, card in zip(crew, way, strict=True)
                )
                for crew, way in product(crews, ways)
                if len(way) == count and all(man in scene.men for man in crew)
            ]
            lines = [f"{letter}: shell {scene.enemy(target)} by {each}" for each in rounds[:MOST_WAYS]]
            yield plan(lines or f"{letter}: shell {scene.enemy(target)}", letter, target, sure)


def _piece(man: Man, weapons: Sequence[Mention]) -> str:
    """His name, and which of his weapons if it is not the first."""
    if man.turret and any(word.text in ("turret", man.turret.spec.name) for word in weapons):
        return f"{man.name} turret"
    second = (
        man.secondary and man.secondary.spec.to_hit and any(man.secondary.spec.kind in word.weapons for word in weapons)
    )
    return f"{man.name} secondary" if second else man.name


def _radio(clause: MailClause) -> Iterator[OrderPlan]:
    radios = [word for word in clause.words if word.card == "radio"]
    if clause.has("artillery") or (radios and clause.theirs):
        clause.use(word for word in radios if not word.number)
        yield from filled("radio at {enemy}{using}", spends=("radio", "rally"))(clause)


def _owners(
    clause: MailClause, people: Sequence[Mention], cards: Sequence[Mention]
) -> tuple[list[list[Mention]], bool]:
    """The cards that each man spends, and whether that is plain."""
    if not people:
        return [], False
    spent: list[list[Mention]] = [[] for _ in people]
    plain = True
    for card in cards:
        phrase, place = clause.phrase_of(card), clause.place(card)
        here = [at for at, word in enumerate(people) if word in phrase.words]
        before = [at for at, word in enumerate(people) if clause.place(word) < place]
        given = [at for at in here if at not in before and people[at].after in ("for", "on")]
        owner = given[0] if given else here[0] if here and not {*here} & {*before} else before[-1] if before else 0
        if people[1:] and (card.count != 1 or phrase.has("each", "all")):
            owners = [at for at in range(len(people)) if not any(other.card == card.card for other in spent[at])]
        else:
            owners = [owner]
            lone = [at for at, word in enumerate(people) if at != owner and _is_bare(clause, word, cards)]
            plain &= bool(given) or not lone or (owner < min(lone) and clause.phrase_of(people[owner]).joint != "and")
        for at in owners:
            spent[at].append(card)
    return spent, plain


def _is_bare(clause: MailClause, man: Mention, cards: Sequence[Mention]) -> bool:
    """Whether nothing says how he goes, so that another man's card may be meant for him too."""
    again = [word for word in clause.of_kind("man") if word.men == man.men]
    phrases = [clause.phrase_of(word) for word in again]
    return not clause.has("morale") and not any(card in phrase.words for phrase in phrases for card in cards)


def _attackers(clause: MailClause, group: str, kinds: Sequence[str], inside: bool) -> Iterator[tuple[str, bool]]:
    """The men and their cards in the notation, and whether that is plain. With `inside`, they have infiltrated."""
    scene, people, named = clause.scene, clause.people(numbers=True), clause.cards(*kinds)
    cards = clause.use(word for word in clause.of_kind("card") if word in named or word.card in kinds)
    # The "movement" of "the Flank as his movement" is no second card.
    cards = [
        word for word in cards if not any(each.text == "as" for each in clause.everything[: clause.place(word)][-2:])
    ]
    if not people:
        men = clause.man(group, lambda man: not man.pinned and bool(man.infiltrates) == inside)
        counts = {word.figure for word in clause.of_kind("number") if word.label == "count"}
        several = clause.has("all", "each") or bool(counts - {1}) or any(word.text in _MANY for word in clause.words)
        if not cards and (inside or several):
            yield clause.names(men), counts <= {len(men)} and (inside or clause.has("all", "each") or bool(counts))
            return
        ends = [f" with {' + '.join(way)}" * bool(way) for way in clause.ways(cards)]
        yield from ((scene.name(man) + end, not several) for man, end in product(men, ends))
        return
    # A man may be named again, to say how he goes.
    mentions = [word for word in clause.ours if word in people or any(word.men == each.men for each in people)]
    spent, plain = _owners(clause, mentions, cards)
    own = [
        list(dict.fromkeys(card for at, word in enumerate(mentions) if word.men == man.men for card in spent[at]))
        for man in people
    ]
    flat = [card for each in own for card in each]
    picks = different([[f"#{card}" for card in word.fits] for word in flat]) or [tuple(word.card for word in flat)]
    for way, picked in islice(product(clause.men(people, group), picks), MOST_WAYS):
        left = iter(picked)
        ends = [f" with {' + '.join(next(left) for _ in each)}" * bool(each) for each in own]
        attempts = (scene.name(man) + end + _remarks(clause, man) for man, end in zip(way, ends, strict=True))
        yield ", ".join(attempts), plain


def _remarks(clause: MailClause, number: int) -> str:
    """What becomes of the load that an infiltrator carries."""
    man = clause.scene.men.get(number)
    if not man or not (man.secondary or (man.weapon and man.weapon.spec.cumbersome)):
        return ""
    charge = clause.use(word for word in clause.everything if "demo charge" in word.weapons or word.text == "charge")
    keeps = any(word.denied or clause.phrase_of(word).marked("keep") for word in charge)
    drops = clause.has("drop", "abandon", "leave") and bool(clause.has("weapon") or clause.of_kind("weapon"))
    clause.allow(*["drop", "abandon"] * drops)
    return " keeping charge" * keeps + " dropping weapon" * drops


def _infiltrate(clause: MailClause) -> Iterator[OrderPlan]:
    if clause.has("stop", "end", "cancel") or not (clause.people(numbers=True) or clause.letters()):
        return
    if clause.says("flank") and not any(word.literal and word.means("infiltrate") for word in clause.words):
        return  # "A creeps round the flank of B"
    for group, target in product(clause.actors(), clause.targets()):
        for men, plain in _attackers(clause, group, (*MOVEMENT, "concealed"), inside=False):
            yield plan(f"{group}: infiltrate {clause.scene.enemy(target)} with {men}", group, target, plain)


def _close_combat(clause: MailClause) -> Iterator[OrderPlan]:
    scene = clause.scene
    lurking = {man.number: man.infiltrates for _, man in scene.side.men() if man.infiltrates}
    named = any(not lurking.keys().isdisjoint(word.men) for word in clause.people()) or clause.has("infiltrator")
    if not clause.has("melee") and not (named and not any(word.card == "fire" for word in clause.words)):
        return
    clause.allow("fire")
    after = [(answer,) for answer in ("kill", "capture") if clause.has(answer)][:1]
    for group in clause.actors():
        inside = {at for number, at in lurking.items() if scene.letter_of(number) == group}
        target = next((each.spot for each in scene.enemies if each.id in inside), None)
        charging = any(each.charge for each in (*scene.side.groups, *scene.enemies))
        if inside or not charging:
            for men, plain in _attackers(clause, group, MOVEMENT, inside=True):
                line = f"{group}: close combat {men if inside or clause.people() else ''}".strip()
                yield OrderPlan(((line,), *after), group, target, plain)


def _banzai(clause: MailClause) -> Iterator[OrderPlan]:
    ends = clause.has("cancel", "stop", "end", "abandon") or clause.denies("banzai", "charge")
    if ends:
        clause.allow("cancel", "stop", "abandon", "done")
        clause.use(word for word in clause.denied if word.means("banzai"))
    elif not clause.has("banzai", "charge", "melee"):
        return
    for letter in clause.actors():
        group = clause.scene.side.group(letter)
        if group and group.charge:
            target = next((each.spot for each in clause.scene.enemies if each.id == group.charge.target), None)
            going = ends or clause.has("melee", "charge") or not clause.has("advance", "move", "continue")
            if going and (clause.has("banzai", "charge", "melee", "fire") or clause.denies("banzai", "charge")):
                clause.allow("melee", "fire")
                yield plan(f"{letter}: {'cancel banzai' if ends else 'charge'}", letter, target)
        elif (clause.has("banzai") or (clause.has("charge") and clause.scene.may_charge)) and not ends:
            verb = "declare charge" if clause.scene.may_charge else "banzai"
            clause.use(word for word in clause.words if word.text.startswith(("attack", "assault")))
            yield from (each for each in filled(verb + " at {enemy}{using}")(clause) if each.group == letter)


def _counterattack(clause: MailClause) -> Iterator[OrderPlan]:
    charging = [group.spot for group in clause.scene.enemies if group.charge]
    if clause.has("counterattack") or (charging and clause.has("melee", "banzai") and not clause.of_kind("card")):
        for group, target in product(clause.actors(), clause.targets()):
            ends = [f" with {clause.names(way)}" * bool(way) for way in clause.men(clause.people(), group)]
            yield plan((f"{group}: counterattack {clause.scene.enemy(target)}{end}" for end in ends), group, target)


def _overrun(clause: MailClause) -> Iterator[OrderPlan]:
    flanked = clause.use(clause.theirs[1:2] if clause.says("flank") else [])
    also = "".join(f" and flank {clause.scene.enemy(spot)}" for word in flanked for spot in clause.spots(word)[:1])
    clause.allow(*["flank"] * bool(flanked))
    yield from filled("overrun {enemy}" + also + "{using}")(clause)


def _sniper_check(clause: MailClause) -> Iterator[OrderPlan]:
    if naming("sniper")(clause) or any(
        word.text in ("counter sniper", "countersniper") or word.text.startswith("sniper c") for word in clause.words
    ):
        yield from filled("sniper check")(clause)


def _in_the_dark(clause: MailClause) -> bool:
    return "night" in clause.scene.game.terms.conditions


INTENTS = [
    intent("", _fire, "fire hold give", aims=True),
    intent("", _shell, "fire shell drop give", aims=True),
    intent("", _radio, "artillery fire shell drop", aims=True),
    intent("infiltrate", _infiltrate, "move advance", aims=True),
    intent("melee fire", _close_combat, "kill capture move infiltrate", aims=True),
    intent("", _banzai, "banzai move advance", aims=True),
    intent("counterattack melee banzai", _counterattack, "fire", aims=True),
    intent("overrun", _overrun, "move advance fire", aims=True),
    intent("search observe look call", _sniper_check, "counterattack", for_each=True),
    intent("observe", filled("observe {enemy}"), "search", aims=True),
    intent(
        "search look", when(lambda clause: _in_the_dark(clause) and clause.theirs, filled("observe {enemy}")), aims=True
    ),
    intent("starshell", filled("starshell at {enemy}"), "fire shell drop", aims=True),
    intent(
        "light",
        when(lambda clause: _in_the_dark(clause) and not clause.of_kind("card"), filled("starshell at {enemy}")),
        aims=True,
    ),
]
