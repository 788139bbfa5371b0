"""Answers: to terrain that was discarded on a group, and to the question of a Concealed or Hero card."""

from collections.abc import Iterator

from referee.reader.clause import MailClause, OrderPlan, plan
from referee.reader.intents.intent import intent
from referee.reader.scene import ground_names, is_terrain
from referee.rules.movement.terrain_cards import offered

_FIGHTING = ("fire", "melee", "infiltrate", "shell", "kill", "capture", "guard", "search")


def refuses(clause: MailClause) -> bool:
    """Whether it holds a "no" that stands by itself, and not the one of "no time today"."""
    for word in (word for word in clause.words if word.means("no")):
        following = clause.following(word)
        if word.text != "no" or not following or following[0].marked("we", "please"):
            return True
    return False


def agrees(clause: MailClause) -> bool:
    return any(phrase.has("yes") and not phrase.unknown for phrase in clause.phrases)


def is_unplayed(clause: MailClause) -> bool:
    """Whether the denial comes after the card, as in "Hero: not used"."""
    spared = any(
        word.text in ("needed", "necessary", "required", "wanted") or word.means("turn") for word in clause.denied
    )
    return (clause.denies("play") or spared) and not clause.has("play")


def _respond(clause: MailClause) -> Iterator[OrderPlan]:
    waiting = offered(clause.scene.side)
    entering = ("accept", "take", "go", "move", "stop")
    rejects = (
        clause.has("reject", "pass", "cancel")
        or refuses(clause)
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
            or (agrees(clause) and not clause.has("reject"))
            or any(word.after in ("into", "on", "to") for word in named)
        )
        if avoids or accepts:
            clause.allow(*["advance"] * any(word.after == "into" for word in named), *["discard"] * avoids)
            both = avoids and (
                clause.has("accept") or (clause.has("take") and not clause.has("reject") and not refuses(clause))
            )
            yield plan(
                f"{group.letter}: {'reject' if avoids else 'accept'}",
                group.letter,
                sure=not both and not clause.denies("reject"),
            )
    if said and not waiting and (cards or letters) and not clause.people():
        clause.use(cards)
        yield plan("".join(f"{letter}: " for letter in letters[:1]) + ("reject" if rejects else "accept"))


def allow_the_scene(clause: MailClause) -> None:
    """An answer may speak of the fight, its groups and its men. In his own turn a new order may follow it, though."""
    own_turn = clause.scene.game.active == clause.scene.side.seat and not clause.scene.game.setting_up
    for phrase in clause.phrases:
        fresh = own_turn and phrase.joint != "." and any(word.kind == "group" and word.subject for word in phrase.words)
        verbs = [word for word in phrase.words if word.verb and word.kind != "card"]
        if not fresh and all(word.means(*_FIGHTING, "hold", "pass", "done", "give") for word in verbs):
            clause.use(word for word in phrase.words if word.kind != "card" and (word.kind != "number" or word.label))


def _card_or_none(clause: MailClause) -> Iterator[OrderPlan]:
    kind = clause.scene.asked.kind
    name = {"conceal": "concealed", "hero": "hero"}.get(kind)
    if not name:
        return
    cards = clause.cards(name)
    if is_unplayed(clause) and cards:
        allow_the_scene(clause)
        yield plan(f"no {kind}", sure=not agrees(clause))
        return
    figures = [word for word in clause.of_kind("number") if not word.label] if kind == "conceal" else []
    figures = [word for word in figures if clause.scene.fitting(name, abs(word.figure or 0))]
    spares = any(
        phrase.marked("keep") and not phrase.marked("not") and not phrase.unknown > 1 for phrase in clause.phrases
    )
    declines = refuses(clause) or clause.has("pass", "reject", "hold") or spares or clause.denies("play", "card")
    declines |= any(word.card == name for word in clause.denied)
    people = clause.people() if kind == "hero" else []
    saves = (
        bool(people)
        and (clause.has("rally", "play") or any(phrase.marked("keep") for phrase in clause.phrases))
        and not clause.denied
    )
    allow_the_scene(clause)
    clause.allow("pass", "reject", "hold", "panic")
    clause.use(word for word in clause.denied if word.signed)
    if cards or figures or saves or ((agrees(clause) or clause.has("play")) and not declines):
        clause.use(figures)
        if kind == "hero":
            if not cards or (agrees(clause) and people):
                clause.allow("rally")
                yield plan(
                    [f"hero {clause.names(way)}".strip() for way in clause.men(people[:1], "")],
                    sure=not refuses(clause),
                )
            return
        exact = [word for word in cards if word.figure or word.number or not figures]
        ways = [
            (*way, *(f"conceal {abs(word.figure or 0)}" for word in figures)) for way in clause.ways(exact, "conceal")
        ]
        yield plan((" + ".join(way) or "conceal" for way in ways), sure=not refuses(clause))
    elif declines:
        clause.use(clause.denied)
        yield plan(f"no {kind}", sure=not agrees(clause) or bool(clause.denied) or spares or refuses(clause))


INTENTS = [
    intent("", _respond, "accept reject pass cancel", for_each=True, needs_group=False),
    intent("", _card_or_none, needs_group=False),
]
