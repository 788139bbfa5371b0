"""Reading a standing order: "only conceal if it's 2 or more", "ask me about heroes"."""

from collections.abc import Sequence

from referee.reader.clause import MailClause, OrderPlan
from referee.reader.model import Mention, Phrase
from referee.reader.scene import Scene

# Verbs that may stand in one without being an order of this turn.
_INCIDENTAL = (
    "fire",
    "melee",
    "capture",
    "kill",
    "cancel",
    "stop",
    "rally",
    "hold",
    "pass",
    "give",
    "abandon",
    "drop",
    "done",
    "accept",
    "discard",
)


def read_standing(scene: Scene, phrases: Sequence[Phrase]) -> OrderPlan | None:
    clause = MailClause(scene, phrases)
    words = clause.everything
    topics = {word.card for word in words if word.card in ("concealed", "hero")}
    topics |= {"capture" for word in words if word.means("capture", "kill")}
    if not topics and any(word.means("cancel") or word.text.startswith("press") for word in words) | clause.denies(
        "fire"
    ):
        topics = {"press"}
    lasting = any(word.means("standing", "always", "never", "ask", "anyone", "nobody") for word in words)
    limited = any(phrase.joint in ("if", "unless") for phrase in phrases) or any(
        word.means("only", "at_least", "at_most", "below", "over") for word in words
    )
    reserved = (
        "hero" in topics
        and any(phrase.marked("keep") for phrase in phrases)
        and any(word.kind == "man" for word in words)
    )
    answering = scene.asked.kind in {"conceal" if topic == "concealed" else topic for topic in topics}
    if (
        len(topics) != 1
        or not (lasting or ((limited or reserved) and not answering))
        or (any(phrase.marked("time", "past") and not phrase.has("standing") for phrase in phrases) and not lasting)
    ):
        return None
    if any(
        (word.kind == "card" and word.card not in ("concealed", "hero", "fire"))
        or (word.card == "fire" and word.figure and not limited)
        for word in words
    ):
        return None
    if any(word.verb and word.kind != "card" and not word.means(*_INCIDENTAL) for word in words):
        return None
    topic = topics.pop()
    lines, sure = _asks(clause, topic) or {"concealed": _conceal, "hero": _hero, "capture": _capture, "press": _press}[
        topic
    ](clause)
    doubted = any(phrase.marked("wish") and not lasting for phrase in phrases) or any(
        word.marked("retract") for word in words
    )
    asks = all(phrase.mood == "talk" for phrase in phrases) and not any(
        phrase.words[0].marked("you") or (lasting and phrase.marked("request")) for phrase in phrases if phrase.words
    )
    unknown = sum(phrase.unknown for phrase in phrases)
    if (
        not lines
        or (topic in ("capture", "press") and unknown > 2 and not clause.has("standing"))
        or (unknown > 3 and not clause.has("standing", "play"))
    ):
        return None
    return OrderPlan(tuple((line,) for line in lines), sure=sure and not doubted and not asks, needs_group=False)


def _negative(clause: MailClause, *about: str) -> bool:
    """Whether the main verb is denied, as in "don't conceal" and "never use"."""
    named = [word for word in clause.everything if word.card in about or word.means(*about)]
    spared = any(clause.phrase_of(word).marked("keep") for word in named)
    return (
        (bool(named) and all(word.denied for word in named))
        or spared
        or clause.has("never")
        or any(word.text == "off" for word in clause.words)
    )


def _threshold(clause: MailClause) -> tuple[int, bool] | None:
    """The strength that divides, and whether he speaks of the attacks from there up, not of those below it."""
    words = clause.everything
    numbers = [word for word in words if word.kind == "number" or (word.card == "fire" and word.figure)]
    numbers = numbers or [word for word in words if word.card == "concealed" and word.figure and _bounds(clause, word)]
    if len({word.figure for word in numbers}) != 1:
        return None
    figure, near = numbers[0].figure or 0, _bounds(clause, numbers[0])
    upward = not near & {"below", "at_most"}
    unless = any(phrase.joint == "unless" for phrase in clause.phrases)
    return figure + bool(near & {"over", "at_most"}), upward != unless


def _bounds(clause: MailClause, word: Mention) -> set[str]:
    at = clause.place(word)
    near = clause.everything[max(at - 3, 0) : at + 3]
    found = {sense for each in near for sense in each.senses} & {"at_least", "at_most", "below", "over"}
    return found | {"over" for each in near if each.text == "->" and clause.place(each) == at - 1}


def _asks(clause: MailClause, topic: str) -> tuple[list[str], bool] | None:
    kind = "conceal" if topic == "concealed" else topic
    asking = [word for word in clause.everything if word.means("ask")]
    if not asking or (
        all(word.denied for word in asking) and not any(word.text == "without" for word in clause.everything)
    ):
        return ([f"ask {kind} never"], True) if asking and not clause.has("play", "always") else None
    if all(word.denied for word in asking) and not _negative(clause, topic, "play"):
        return None  # "use it without asking"
    level = _threshold(clause)
    return [f"ask {kind}" + (f" at {level[0]}" if level else "")], not level or level[1]


def _conceal(clause: MailClause) -> tuple[list[str], bool]:
    level, negative = _threshold(clause), _negative(clause, "concealed")
    letters = list(dict.fromkeys(word.letter for word in clause.everything if word.kind == "group" and not word.weak))
    if any(word.means("melee") for word in clause.everything):
        return [f"standing conceal {'never' if negative else 'always'} in combat"], not level and not letters
    if level:
        # "Keep Concealed for 4 or more" means to use it there.
        saved = any(phrase.marked("keep") for phrase in clause.phrases) and level[1] and not clause.has("never")
        words, sure = f"at {level[0]}", level[1] != negative or saved
    else:
        numbered = any(word.kind == "number" or (word.figure and word.card) for word in clause.everything)
        plain = (
            clause.has("always", "all", "never", "standing")
            or negative
            or any(word.means("fire") for word in clause.everything)
        )
        words, sure = "never" if negative else "always", plain and not numbered and not clause.has("only")
    return [f"standing conceal {words}{f' for {letter}' if letter else ''}" for letter in letters or [""]], sure


def _hero(clause: MailClause) -> tuple[list[str], bool]:
    named = [word for word in clause.everything if word.kind in ("man", "weapon") and word.men]
    if named:
        excepted = (
            all(word.denied for word in named)
            and not any(each.text in ("except", "other than", "apart from") for each in clause.everything)
            and not any(phrase.joint in ("but", "unless") for phrase in clause.phrases)
        )
        men = dict.fromkeys(number for word in named for number in word.men)
        return [f"standing hero {clause.names(men)}"], not excepted
    if clause.has("nobody") or (_negative(clause, "hero") and not clause.has("anyone")):
        return ["standing hero nobody"], True
    return ["standing hero anyone"] * clause.has("anyone", "always", "all", "standing"), clause.has(
        "anyone", "always", "all"
    )


def _capture(clause: MailClause) -> tuple[list[str], bool]:
    takes = clause.has("capture") or clause.denies("kill")
    kills = clause.has("kill") or clause.denies("capture")
    if not clause.has("standing", "always", "never"):
        return [], False
    return [f"standing {'capture' if takes else 'kill'}"], takes != kills


def _press(clause: MailClause) -> tuple[list[str], bool]:
    level = _threshold(clause)
    stops = clause.has("cancel") or clause.denies("fire", "continue")
    if not level:
        return ["standing press always"] * (
            clause.has("always", "never")
            and any(word.means("fire") for word in clause.everything)
            and not any(word.kind == "group" for word in clause.everything)
        ), not stops
    return [f"standing press at {level[0]}"], level[1] != stops
