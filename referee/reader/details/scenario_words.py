"""Words that only some games have: the synonyms of a scenario's orders and answers, and the names of the players."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from referee.orders.grammar.synonyms import ALLY, GAP, VEHICLE, Synonyms
from referee.reader.lexicon import ENTRIES, Entry, inflected, is_english, is_verb, nearest
from referee.reader.model import Mention
from referee.reader.scene import Scene
from referee.reader.tokens import Token, tokens
from referee.rules.model.questions import Choose
from referee.rules.model.state import LETTERS

SYNONYM, AIMED, DOUBTFUL = "synonym", "aimed", "doubtful"  # senses of such a word, beside that of its order
_TAKEN = "<taken>"  # stands for words that have their mention already
_ARTICLES = ("the", "a", "an", "my", "our", "their", "its", "some")
_LONGEST_GAP = 3
_LONGEST_NAME = 5  # tokens
_NOT_IN_A_GAP = {"not", "and", "then", "but", "or", "if", "unless", "wish", "feeling", "time", "past", "keep", "before"}
_BEFORE_A_PLACE = ("from", "stay", "stays", "still")  # "A fires from behind the tank"
_BEFORE_A_PLAYER = ("at", "on", "onto", "of", "vs", "against", "@", "->", "(", "attack", "attacks", "shoot", "shoots")


@dataclass(frozen=True)
class _Found:
    taken: tuple[int, ...] = ()  # the places of the tokens that make the phrase
    forms: frozenset[str] = frozenset()

    def after(self, places: Sequence[int], form: str = "") -> "_Found":
        return _Found((*places, *self.taken), self.forms | {form})


def take_scenario_words(written: list[Token], scene: Scene | None) -> tuple[list[Token], dict[int, Mention]]:
    """The tokens with each such word or phrase as one, and its mention by its place."""
    if not scene or not (scene.synonyms or scene.game.sides[2:]):
        return written, {}
    left: list[Token] = []
    mentions: dict[int, Mention] = {}
    while written:
        mention, taken = _order_word(written, left, scene) or (_owner(written, left, scene), (0,))
        if mention:
            mentions[len(left)] = mention
        left.append(written[0]._replace(text=_TAKEN) if mention else written[0])
        written = [token for at, token in enumerate(written) if at not in taken]
    return left, mentions


def is_vehicle(text: str, scene: Scene) -> bool:
    return text in ("wreck", "hulk") or _entry(text).role == "vehicle" or text in scene.vehicle_names


def _entry(text: str) -> Entry:
    return ENTRIES.get((text,)) or Entry()


def _order_word(rest: list[Token], before: list[Token], scene: Scene) -> tuple[Mention, tuple[int, ...]] | None:
    """The longest phrase that begins here, as a verb of each order that has it."""
    placed = before and before[-1].text in _BEFORE_A_PLACE and not scene.asked.choices
    if placed or rest[0].text in scene.spellings:
        return None
    found = [
        (match, each, wording)
        for each in scene.synonyms
        for wording in each.wordings
        if (match := _match(wording.words, rest, 0, scene)) and _applies(each, scene)
    ]
    if not found:
        return None
    found = [each for each in found if each[1].kind is Choose] or found  # the question in hand comes first
    best = max((match for match, _, _ in found), key=lambda match: len(match.taken))
    found = [each for each in found if each[0] == best]
    senses = {sense for _, each, _ in found for sense in _senses(each)}
    senses |= {DOUBTFUL} if all(wording.doubtful for _, _, wording in found) else set()
    form = next((form for form in ("ed", "ing", "s") if form in best.forms), "")
    text = " ".join(rest[at].text for at in best.taken)
    return Mention(text, "word", senses=frozenset(senses), verb=True, literal=True, form=form), best.taken


def _applies(synonyms: Synonyms, scene: Scene) -> bool:
    return not synonyms.only_if_legal or any(map(synonyms.fit, scene.table.options(synonyms.kind)))


def _senses(synonyms: Synonyms) -> list[str]:
    aimed = {"group", "target"} <= synonyms.kind.__dataclass_fields__.keys()
    return [SYNONYM, synonyms.sense, *[AIMED] * aimed]


def _match(words: Sequence[tuple[str, ...]], line: list[Token], at: int, scene: Scene) -> _Found | None:
    if not words:
        return _Found()
    if at >= len(line):
        return None
    if words[0] == (GAP,):
        return next(filter(None, (_match(words[1:], line, end, scene) for end in _gap_ends(line, at))), None)
    token = line[at]
    if words[0] == (VEHICLE,):  # it is left in the line, since it may show which group is meant
        ends = range(at + 1, min(at + _LONGEST_NAME, len(line)) + 1)
        names = {"".join(each.text.lstrip("-") for each in line[at:end]): end for end in reversed(ends)}
        if end := next((end for name, end in names.items() if is_vehicle(name, scene)), 0):
            return _match(words[1:], line, end, scene)
    elif (form := _form(token.text, words[0], scene)) is not None and (rest := _match(words[1:], line, at + 1, scene)):
        return rest.after([at], form)
    is_article = token.text in _ARTICLES and not (token.text == "a" and token.capital)
    if at and (is_article or (token.text == "-" and token.glued)) and (rest := _match(words, line, at + 1, scene)):
        return rest.after([at])
    return None


def _gap_ends(line: list[Token], start: int) -> Iterator[int]:
    yield start
    for end, token in enumerate(line[start : start + _LONGEST_GAP], start + 1):
        entry, is_known = _entry(token.text), (token.text,) in ENTRIES or token.capital
        other_verb = entry.senses & {"wait", "hold"} or (not is_known and is_verb(token.text))  # "scouts hang back"
        if not token.text.isalnum() or entry.marks & _NOT_IN_A_GAP or other_verb:
            return
        yield end


def _form(text: str, alternatives: tuple[str, ...], scene: Scene) -> str | None:
    """The ending with which the text is one of these words; None if it is not."""
    if alternatives == (ALLY,):
        seat = _seat_named(text, scene)
        return "" if text in ("ally", "allies", "partner") or seat in scene.side.allies else None
    forms = _forms(alternatives)
    if text not in forms and len(text) > 4 and not is_english(text) and text not in scene.spellings:
        text = next((each for each in nearest(text, forms, 1) if each[0] == text[0]), text)
    return forms.get(text)


@cache
def _forms(alternatives: tuple[str, ...]) -> dict[str, str]:
    regular = {spelt: form for word in alternatives for spelt, form in (*inflected(word), (f"{word}s", "s"))}
    return regular | dict.fromkeys(alternatives, "")


def _seat_named(text: str, scene: Scene) -> int | None:
    """The one seat whose nation or player is called so."""
    spellings = {text, text.removesuffix("s"), _entry(text).nation}
    seats = [side.seat for side in scene.game.sides if side.nation in spellings] or [
        seat for seat, name in enumerate(scene.players) if any(each.text in spellings for each in tokens(name))
    ]
    return seats[0] if len(seats) == 1 and len(text) > 1 else None


def _owner(rest: list[Token], before: list[Token], scene: Scene) -> Mention | None:
    """The "Carol" of "Carol's A", which counts as her nation."""
    text, following = rest[0].text, [token.text for token in rest[1:4]]
    if not scene.game.sides[2:] or not text.isalpha() or text in scene.spellings or _entry(text).nation:
        return None
    owns = following[:1] == ["'s"]
    group = [each for each in following[owns:] if "group" not in _entry(each).marks][:1]
    lettered = any(len(each) == 1 and each.upper() in LETTERS for each in group)
    if (text,) in ENTRIES and not (owns and rest[0].capital and before):
        return None
    if (seat := _seat_named(text, scene)) is None:
        # No order can account for a verb without a sense, so he is asked whose group he means.
        stranger = owns and lettered and (text,) not in ENTRIES and rest[0].capital
        return Mention(text, "word", verb=True, literal=True) if stranger else None
    if not (owns or lettered or (before and before[-1].text in _BEFORE_A_PLAYER)):
        return None
    own = Mention(text, "word", marks=frozenset(["my"]))
    theirs = replace(own, marks=frozenset(["their"]), whose=scene.game.sides[seat].nation)
    return own if seat == scene.side.seat else theirs
