"""Answers: to terrain that was discarded on a group, and to the referee's questions."""

from collections.abc import Iterator

from referee.orders.names import bare
from referee.reader.clause import MailClause, OrderPlan, plan
from referee.reader.intents.intent import intent
from referee.reader.lexicon import ANSWERS, nearest
from referee.reader.mentions import find_mentions
from referee.reader.model import Mention
from referee.reader.scene import ground_names, is_terrain
from referee.rules.movement.terrain_cards import offered

_FIGHTING = ("fire", "melee", "infiltrate", "shell", "kill", "capture", "guard", "search")


def _refuses(clause: MailClause) -> bool:
    """Whether it holds a "no" that stands by itself, and not the one of "no time today"."""
    for word in clause.words:
        following = clause.following(word)
        if word.means("no") and (word.text != "no" or not following or following[0].marked("we", "please")):
            return True
    return False


def _agrees(clause: MailClause) -> bool:
    return any(phrase.has("yes") and not phrase.unknown for phrase in clause.phrases)


def _respond(clause: MailClause) -> Iterator[OrderPlan]:
    waiting = offered(clause.scene.side)
    entering = ("accept", "take", "go", "move", "stop")
    rejects = (
        clause.has("reject", "pass", "cancel")
        or _refuses(clause)
        or clause.denies(*entering)
        or any(word.card and word.denied for word in clause.denied)
    )
    said = clause.has("accept", "reject")
    if not waiting and not said:
        return
    clause.use(
        word for word in clause.everything if word.means(*entering) or word.text in ("dropped", "dumped", "discarded")
    )
    clause.use(word for word in clause.denied if word.kind == "group")
    cards = [word for word in clause.everything if word.kind == "card" and (is_terrain(word.card) or not word.card)]
    letters = [word.letter for word in clause.use(clause.letters()[:1])] or [
        word.letter for word in clause.denied if word.kind == "group"
    ]
    for group in waiting:
        assert group.offered
        names = {*ground_names(group.offered.kind), clause.scene.game.cards[group.offered.card].faces[0].kind}
        named = [word for word in cards if word.card in names or word.number == group.offered.card]
        if (letters and group.letter != letters[0]) or (cards and not named):
            continue
        clause.use(named)
        kept = any(
            clause.phrase_of(word).marked("keep")
            and not clause.phrase_of(word).marked("not")
            and not clause.has("reject")
            for word in named
        )
        avoids = (rejects and not kept) or (
            bool(named) and clause.has("out", "continue") and not clause.has("accept", "take")
        )
        accepts = (
            clause.has("accept", "take")
            or kept
            or (_agrees(clause) and not clause.has("reject"))
            or any(word.after in ("into", "on", "to") for word in named)
        )
        if avoids or accepts:
            clause.allow(*["advance"] * any(word.after == "into" for word in named), *["discard"] * avoids)
            both = avoids and (
                clause.has("accept") or (clause.has("take") and not clause.has("reject") and not _refuses(clause))
            )
            yield plan(
                f"{group.letter}: {'reject' if avoids else 'accept'}",
                group.letter,
                sure=not both and not clause.denies("reject"),
            )
    if said and not waiting and (cards or letters) and not clause.people():
        clause.use(cards)
        yield plan("".join(f"{letter}: " for letter in letters[:1]) + ("reject" if rejects else "accept"))


def _set_the_scene(clause: MailClause) -> None:
    """An answer may speak of the fight, its groups and its men. In his own turn a new order may follow it, though."""
    own_turn = clause.scene.game.active == clause.scene.side.seat and not clause.scene.game.setting_up
    for phrase in clause.phrases:
        fresh = own_turn and phrase.joint != "." and any(word.kind == "group" and word.subject for word in phrase.words)
        if not fresh and all(
            word.means(*_FIGHTING, "hold", "pass") for word in phrase.words if word.verb and word.kind != "card"
        ):
            clause.use(word for word in phrase.words if word.kind != "card" and (word.kind != "number" or word.label))


def _card_or_none(clause: MailClause) -> Iterator[OrderPlan]:
    kind = clause.scene.asked.kind
    name = {"conceal": "concealed", "hero": "hero"}.get(kind)
    if not name:
        return
    cards = clause.cards(name)
    figures = [word for word in clause.of_kind("number") if not word.label] if kind == "conceal" else []
    figures = [word for word in figures if clause.scene.fitting(name, abs(word.figure or 0))]
    spares = any(
        phrase.marked("keep") and not phrase.marked("not") and not phrase.unknown > 1 for phrase in clause.phrases
    )
    declines = _refuses(clause) or clause.has("pass", "reject", "hold") or spares or clause.denies("play", "card")
    declines |= any(word.card == name for word in clause.denied)
    people = clause.people() if kind == "hero" else []
    saves = (
        bool(people)
        and (clause.has("rally", "play") or any(phrase.marked("keep") for phrase in clause.phrases))
        and not clause.denied
    )
    _set_the_scene(clause)
    clause.allow("pass", "reject", "hold", "panic")
    clause.use(word for word in clause.denied if word.signed)
    if cards or figures or saves or ((_agrees(clause) or clause.has("play")) and not declines):
        clause.use(figures)
        if kind == "hero":
            if not cards:
                clause.allow("rally")
                yield plan(
                    [f"hero {clause.names(way)}".strip() for way in clause.men(people[:1], "")],
                    sure=not _refuses(clause),
                )
            return
        exact = [word for word in cards if word.figure or word.number or not figures]
        ways = [
            (*way, *(f"conceal {abs(word.figure or 0)}" for word in figures)) for way in clause.ways(exact, "conceal")
        ]
        yield plan((" + ".join(way) or "conceal" for way in ways), sure=not _refuses(clause))
    elif declines:
        clause.use(clause.denied)
        yield plan(f"no {kind}", sure=not _agrees(clause) or bool(clause.denied) or spares or _refuses(clause))


def _choose(clause: MailClause) -> Iterator[OrderPlan]:
    choices = list(clause.scene.asked.choices)
    if not choices:
        return
    openings = {choice: _opening(choice) for choice in choices}
    details = {choice: _details(clause, choice, openings[choice]) for choice in choices}
    every = [word for each in details.values() for word in each]
    named = [word for word in clause.words if any(_is_same(word, each) for each in every)]
    named = [
        word for word in named if not all(any(_is_same(word, each) for each in details[choice]) for choice in choices)
    ] or named
    fitting = [c for c in choices if all(any(_is_same(word, each) for each in details[c]) for word in named)]
    if named and any(word.kind == "group" for word in named):
        fitting = [c for c in fitting if len(details[c]) == min(len(details[other]) for other in fitting)]
    barred = [word for word in clause.denied if word.kind != "word" and any(_is_same(word, each) for each in every)]

    def strength(opening: str, words: list[Mention]) -> int:
        """Its own verb counts for more than a word of like sense, and that for more than a yes or no."""
        senses, verb = ANSWERS.get(opening, set()), opening.split()[0]
        kept = "keep" in senses and any(word.marked("keep") for word in words)
        own = (
            any(word.text.startswith(verb[:5]) and verb not in ("no", "let") for word in words)
            and sum(each.split()[0] == verb for each in {*openings.values()}) == 1
        )
        liked = [word for word in words if word.means(*senses - {"yes", "no"})]
        nods = words is clause.words and (
            ("yes" in senses and _agrees(clause)) or ("no" in senses and _refuses(clause))
        )
        faint = [word for word in liked if word.means("fire", "infiltrate")]
        firm = [word for word in liked if word not in faint]
        return max(5 * own, 4 * any(word.verb for word in firm), 3 * bool(firm or kept), 2 * nods, bool(faint))

    scores = {
        each: strength(each, clause.words) - 6 * bool(strength(each, clause.denied))
        for each in dict.fromkeys(openings.values())
    }
    best = max(scores.values())
    pool = choices if best > 0 and not any(scores[openings[c]] == best for c in fitting) else fitting
    if not pool or not (best > 0 or named or barred or min(scores.values()) < 0):
        return
    top = max(scores[openings[choice]] for choice in pool)
    chosen = [choice for choice in pool if scores[openings[choice]] == top]
    chosen = [c for c in chosen if not any(_is_same(word, each) for word in barred for each in details[c])] or chosen
    _set_the_scene(clause)
    clause.use([*named, *clause.denied])
    clause.allow(*(sense for opening in scores for sense in ANSWERS.get(opening, ())))
    clause.use(
        word for word in clause.of_kind("card") if is_terrain(word.card) or clause.scene.asked.kind == "redirect"
    )
    strays = [
        word
        for word in clause.of_kind("group", "man")
        if word not in named and all(any(each.kind == word.kind for each in details[c]) for c in chosen)
    ]
    senses = ANSWERS.get(openings[chosen[0]], set())
    crossed = ("yes" in senses and _refuses(clause)) or (top == 1 and any(phrase.unknown for phrase in clause.phrases))
    yield plan(
        chosen,
        sure=top >= 0
        and not (crossed and top < 4)
        and (bool(named) or not strays)
        and (pool is fitting or not details[chosen[0]]),
    )


def _opening(choice: str) -> str:
    known = [opening for opening in ANSWERS if f"{choice} ".startswith(f"{opening} ")]
    return max(known, key=len, default=choice.split()[0].lower())


def _details(clause: MailClause, choice: str, opening: str) -> list[Mention]:
    """What tells it from the other choices that begin as it does."""
    rest = "x " + choice[len(opening) :]
    return [word for word in find_mentions(rest, clause.scene)[1:] if word.thing or word.kind == "unknown"]


def _is_same(word: Mention, detail: Mention) -> bool:
    if detail.kind == "group":
        return word.kind == "group" and word.letter == detail.letter
    if detail.kind == "man":
        return (bool({*word.men} & {*detail.men}) and len(word.men) < 3) or word.text == detail.text
    if detail.weapons:
        return not word.weapons.isdisjoint(detail.weapons)
    if detail.kind == "number":
        return detail.figure in (word.figure, word.number)
    return word.kind == detail.kind and bool(nearest(bare(word.text), [bare(detail.text)], len(word.text) > 4))


INTENTS = [
    intent("", _respond, "accept reject pass cancel", for_each=True, needs_group=False),
    intent("", _card_or_none, needs_group=False),
    intent("", _choose, needs_group=False),
]
