"""Passing, ending the turn, and saying that a group does nothing."""

from collections.abc import Iterator

from referee.reader.clause import MailClause, OrderPlan, plan
from referee.reader.intents.intent import intent


def _pass(clause: MailClause) -> Iterator[OrderPlan]:
    side = clause.scene.side
    letters = {word.letter for word in clause.letters()}
    everyone = len(letters) > 1 and letters == {group.letter for group in side.groups}
    if clause.scene.asked.kind not in ("turn", "terrain") or (clause.ours and not everyone):
        return
    waits = clause.has("hold", "wait") and (clause.has("turn", "all", "each") or everyone or clause.denies("discard"))
    refrains = clause.denies("discard") and any(
        word.text in ("action", "actions", "act", "anything") or word.means("move") for word in clause.denied
    )
    refrains |= (any(word.text == "anything" for word in clause.denied) and clause.has("turn")) or (
        any(word.text == "anything" for word in clause.denied) and clause.denies("turn")
    )
    if not (clause.has("pass") or waits or refrains):
        return
    clause.use(clause.letters())
    clause.use(word for word in clause.words if word.text == "hand")
    draws = not any(word.text.startswith(("draw", "refill")) for word in clause.denied)
    cues = [phrase for phrase in clause.phrases if phrase.has("pass", "hold", "wait") or phrase.marked("not")]
    plain = any(phrase.unknown <= (2 if phrase.has("turn") else 0) for phrase in cues)
    verb = "end turn" if side.actions or side.discarding else "pass"
    yield plan(verb + " without drawing" * (not draws), sure=plain)


def _done(clause: MailClause) -> Iterator[OrderPlan]:
    side = clause.scene.side
    if clause.scene.asked.kind in ("turn", "terrain") and not clause.ours:
        begun = bool(side.actions or side.discarding)
        plain = not any(phrase.unknown for phrase in clause.phrases if phrase.has("done"))
        yield plan("end turn" if begun else "pass", sure=begun and plain)


def _idle(clause: MailClause) -> Iterator[OrderPlan]:
    """As in "B holds" and "keep the Hill"."""
    keeps = [word for word in clause.denied if word.kind == "card" and clause.phrase_of(word).marked("keep")]
    plain = not any(phrase.unknown > 1 for phrase in clause.phrases)
    if keeps and not clause.ours and clause.scene.asked.kind == "turn":
        yield OrderPlan((), sure=plain)
    elif not clause.of_kind("card", "group") and all(each.has("hold", "wait") for each in clause.phrases):
        homes = {clause.scene.letter_of(number) for word in clause.people() for number in word.men}
        if len(homes) == 1 and not any(word.text.endswith(" fire") for word in clause.words):  # "Beck stays put"
            yield OrderPlan((), homes.pop(), sure=plain)
    elif clause.letters() and (clause.has("hold", "pass", "wait") or any(word.text == "none" for word in clause.words)):
        for group in clause.actors():
            if not (found := clause.scene.side.group(group)) or not found.offered:
                yield OrderPlan((), group, sure=plain)


def _again(clause: MailClause) -> Iterator[OrderPlan]:
    """As in "B tries again", "Beck, same as last turn" and "same again"."""
    scene = clause.scene
    if clause.of_kind("card") or clause.has("hold", "wait", "pass") or clause.denied:
        return
    tried = [group.letter for group in scene.side.groups if scene.last_attempt(group.letter)]
    plain = not any(phrase.unknown > clause.has("repeat") for phrase in clause.phrases)
    if clause.ours or clause.subject:
        for group in (each for each in clause.actors() if each in tried):
            words = scene.last_attempt(group)
            named = [scene.name(number) for word in clause.of_kind("man") for number in word.men]
            same_man = not named or any(name in words for name in named) or words in ("entrench", "sniper check")
            yield plan(f"{group}: {words}", group, sure=plain and same_man)
    elif tried and clause.has("repeat"):
        # With no group, "the same" may be a mail that was refused, or take in his last discard.
        everyone = clause.has("each", "all") and len(tried) == len(scene.side.groups)
        yield OrderPlan(tuple((f"{group}: {scene.last_attempt(group)}",) for group in tried), sure=plain and everyone)


def _keyword(clause: MailClause) -> Iterator[OrderPlan]:
    """As in "check please" and "mroe". Only `auto` plays anything, so only that is asked about."""
    words = [word.text for word in clause.everything if not word.marked("please") and word.text not in ("just", "only")]
    if words in (["check"], ["checking"], ["more"], ["auto"]):
        yield plan(words[0].removesuffix("ing"), sure=words != ["auto"])


KEYWORD = intent("", _keyword, needs_group=False)
INTENTS = [
    KEYWORD,
    intent("", _pass, "pass hold done", needs_group=False),
    intent("done", _done, needs_group=False),
    intent("more", lambda clause: [plan("more")], needs_group=False),
    intent("repeat again", _again, for_each=True),
    intent("", _idle, "hold pass", for_each=True),
]
