"""Finding what a line mentions: groups, men, weapons, cards, numbers and verbs."""

from functools import lru_cache

from referee.reader.details.scenario_words import take_scenario_words
from referee.reader.letters import settle_letters
from referee.reader.lexicon import ENTRIES, LONGEST_PHRASE, Entry, is_english, mended, nearest
from referee.reader.model import Mention
from referee.reader.scene import Scene, carries, has_role
from referee.reader.tokens import ADDRESS, Token, tokens
from referee.rules.model.state import Man

_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_LONGEST_NAME = 6  # tokens, as in "T-34-85"
_MOST_SLIPS = 8  # in a line; with more it is not English, and mending it would only take time
_FIRST_WORDS = frozenset(words[0] for words in ENTRIES)


def find_mentions(line: str, scene: Scene | None) -> list[Mention]:
    """Without a scene no man is known, and any letter may be a group's."""
    written, taken = take_scenario_words(tokens(line), scene)
    known = scene.spellings if scene else {}
    strange = [token for token in written if len(token.text) > 3 and token.text.isalpha() and token.text not in known]
    foreign = (
        len(strange) > _MOST_SLIPS and sum(not is_english(token.text, rare=True) for token in strange) > _MOST_SLIPS
    )
    spelt = written if foreign else [_spelt(written, at, scene) for at in range(len(written))]
    found: list[Mention] = []
    at = 0
    while at < len(written):
        mention, length = (taken[at], 1) if at in taken else _longest(spelt, at, scene)
        mention.capital, mention.glued = written[at].capital, written[at].glued
        mention.weak |= spelt[at : at + length] != written[at : at + length]
        found.append(mention)
        at += length
    settle_letters(found, scene)
    return found


def _spelt(written: list[Token], at: int, scene: Scene | None) -> Token:
    """The token with any slip mended."""
    token, following = written[at], written[at + 1].text if written[at + 1 :] else ""
    word, names = token.text, scene.spellings if scene else {}
    if word == "cc" and scene and scene.asked.kind == "conceal":  # at any other time it is close combat
        return token._replace(text="concealed")
    if word in ("except", "excepts") and scene and scene.dropped and at and len(written[at - 1].text) == 1:
        return token._replace(text="accept")
    if word == "dc" and scene and not scene.game.setting_up and ENTRIES.get((following,), Entry()).card:
        return token._replace(text="discard")  # before anything but a card, it is a demo charge
    if len(word) < 3 or not word.isalpha() or word in names or word in _NUMBERS:
        return token
    figured = len(following) == 1 and following.isdigit()
    if (word,) in ENTRIES:
        return token._replace(text="rally") if word == "really" and figured else token
    proper = (token.capital and at > 0) or bool(scene and scene.game.phase == "deploy")
    if names and (name := _name_meant(word, tuple(names), proper)):
        return token._replace(text=name)
    after_initial = token.capital and at > 1 and written[at - 1].text == "." and len(written[at - 2].text) == 1
    meant = mended(word, figured)
    signs = token.capital and not following and (not at or written[at - 1].text in ".!?,-")
    if signs and ENTRIES.get((meant,), Entry()).card and not ENTRIES[meant,].verb:
        return token  # "Walt" signs his mail
    a_name = (after_initial and is_english(word, rare=True)) or (proper and ENTRIES.get((meant,), Entry()).letter)
    return token if a_name else token._replace(text=meant)


@lru_cache(maxsize=2048)
def _name_meant(word: str, names: tuple[str, ...], proper: bool) -> str:
    """The one name that it is a slip for, or short for. An English word must stand as a name would."""
    near = nearest(word, names, 1 if len(word) < 6 else 2)
    if len(near) == 1:
        begun, alike = len(word) > 3 and near[0].startswith(word), len(word) > 4 and near[0][0] == word[0]
        if begun or (proper and alike) or not is_english(word):
            return near[0]
    longer = [name for name in names if name.startswith(word)]
    return longer[0] if len(longer) == 1 and not is_english(word) else ""


def _longest(spelt: list[Token], at: int, scene: Scene | None) -> tuple[Mention, int]:
    """The longest name or known phrase that begins here, and how many tokens it takes."""
    first = spelt[at].text
    if first not in _FIRST_WORDS and not (scene and first.lstrip("-") in scene.name_beginnings):
        return _other(first), 1
    for length in range(min(max(LONGEST_PHRASE, _LONGEST_NAME), len(spelt) - at), 0, -1):
        run = spelt[at : at + length]
        if {run[0].text, run[-1].text} & {"-", "/"}:
            continue
        words = tuple(token.text for token in run if not (token.text == "-" and token.glued))
        name = "".join(word.lstrip("-") for word in words if word != "/")
        # "To go" is not Togo.
        everyday = length > 1 and not run[0].capital and all((token.text,) in ENTRIES for token in run)
        if scene and name in scene.spellings and not (everyday and name.isalpha() and len(words[0]) > 1):
            men, foes = scene.spellings[name]
            weak = not run[0].capital and name.isalpha() and is_english(name)
            return Mention(name, "man", men=tuple(sorted(men)), foes=tuple(sorted(foes)), weak=weak), length
        if words[-2:] == ("the", "fire") and any(each.text.isdigit() for each in spelt[at + length :][:1]):
            continue  # "takes the Fire 2"
        if words == ("if", "not") and any(each.text in ("one", "all") for each in spelt[at + 2 : at + 3]):
            continue  # a test, and no "otherwise"
        if words in ENTRIES and not (words == ("a", "gunner") and not run[1].glued):
            return _known(" ".join(words), ENTRIES[words], scene), length
        if length == 3 and words[1:2] in (("it",), ("them",)) and words[::2] in ENTRIES and ENTRIES[words[::2]].verb:
            if any(token.text == "to" for token in spelt[at + 3 : at + 4]):  # "take them up to 3"
                continue
            split = _known(" ".join(words[::2]), ENTRIES[words[::2]], scene)  # "turn it down"
            split.senses |= {"it"}
            return split, length
    return _other(spelt[at].text), 1


def _known(text: str, entry: Entry, scene: Scene | None) -> Mention:
    mention = Mention(text, "word", senses=frozenset(entry.senses), marks=frozenset(entry.marks), verb=entry.verb)
    mention.form, mention.card, mention.label, mention.letter = entry.form, entry.card, entry.label, entry.letter
    mention.role, mention.weapons, mention.literal = entry.role, frozenset(entry.weapons), entry.literal
    if entry.nation:
        own = scene and scene.side.nation == entry.nation
        mention.marks, mention.whose = frozenset(["my" if own else "their"]), "" if own else entry.nation
        mention.senses |= {"own nation"} if own else set()
    elif text == "one":
        mention.figure = 1
    elif entry.card and not entry.verb and len(text) > 1:
        mention.kind, mention.weak = "card", "everyday" in entry.marks
    elif entry.role or entry.weapons:
        mention.kind, mention.weak = "man" if entry.role else "weapon", True

    def fits(man: Man) -> bool:
        return has_role(man, entry.role) if entry.role else carries(man, entry.weapons)

    if scene and (entry.role or entry.weapons):
        mention.men = tuple(number for number, man in scene.men.items() if fits(man))
        mention.foes = tuple(group.spot for group in scene.enemies if any(map(fits, group.men)))
    return mention


def _other(text: str) -> Mention:
    if text[0] == "#":
        return Mention(text, "card", number=int(text[1:]))
    if text.lstrip("+-").isdigit() and text.isascii():
        return Mention(text, "number", figure=int(text))
    if text in _NUMBERS:
        return Mention(text, "number", figure=_NUMBERS.index(text))
    return Mention(text, "unknown" if text[0].isalpha() or text == ADDRESS else "stop")
