"""A challenge in a sentence, such as "I'd like to play scenario A against bob@example.org, I'll take the Germans"."""

import re
from collections.abc import Iterator

from referee.desk.config import HostConfig
from referee.desk.upfront.scenario_library import load_library
from referee.orders.options import split_options
from referee.orders.terms import NICKNAMES, ROLES, with_nation_ids
from referee.rules.model.forces import ALL_NATIONS, troop_types
from referee.rules.model.terms import CONDITIONS, Scenario
from referee.rules.variants.conditions.patrol_weather import WEATHERS

_LONGEST = 600  # characters
_ADDRESS = re.compile(r"[^\s<>(),;:\"]+@[^\s<>(),;:\"!?]*[^\s<>(),;:\"!?.]")
_OPPONENT = re.compile(r"\b(?:against|vs|v|versus|with|challenge|play|and|opponent(?: is)?)\W+(?:\w+\W+){0,4}?@")
_SOLO = re.compile(
    r"\b(?:solo|solitaire|by myself|on my own"
    r"|(?:against|vs|with|play) (?:the |a |your )?(?:computer|ai|bot|machine|automatic player))\b"
)
_ASKS = re.compile(
    r"^\W*(?:solo|solitaire|challenge|play|start|new game)\b|\b(?:i|we)(?:'d| would)? (?:like|love|want|wish|fancy)\b"
    r"|\b(?:i challenge|let'?s|let me|please|wanna|(?:can|could|may) (?:i|we|you)|set (?:me |us )?up)\b"
)
_GAME = re.compile(r"\b(?:play|game|match|challenge|scenario|solo|solitaire)\b")
_ONLY_TALK = re.compile(
    r"n't\b|\b(?:not|never|dont|if|whether|how|what|why|when|someday|some ?time|later|next|tomorrow|played|used to"
    r"|last(?! stand)|maybe|might|cancel|resign|stop|tell|ask)\b"
)
# These terms have no words of their own here, and must not be lost.
_OTHER_TERMS = re.compile(
    r"\b(?:campaign|ladder|tournament|nagel|bids?|rebuy|dyo|design|ano|random|house|without|dice|roll)\b|\bno (?!clock)"
)
_CLOCK = re.compile(r"\bno clock\b|\b(\d{1,4})[ -]days?\b")
_SPEAKER = re.compile(
    r"\b(?:(?P<mine>i|me|my|myself)|he|she|they|him|his|her|their|you"
    r"|(?:gets|takes|plays|has|can|will)(?<!\bi can)(?<!\bi will))\b"
    r"|\b(?:against|vs|v|versus)\.? (?:the )?(?:\w+ )?$"
)
_NAMES = (
    {"yank": "american", "brit": "british", "gi": "american"} | NICKNAMES | {nation: nation for nation in ALL_NATIONS}
)
_NATION = re.compile(rf"\b(?:(?<=the )us|{'|'.join(sorted(_NAMES.keys() - {'us'}, reverse=True))})(?=s?\b)")
_USUAL = ("german", "american", "russian", "british")  # for a side that he leaves open


def challenge_in(text: str, config: HostConfig) -> str:
    """The `challenge` command that a paragraph plainly asks for; empty if it asks for none."""
    addresses = [each for each in _ADDRESS.findall(text[:_LONGEST]) if not config.is_ours(each.lower())]
    words = _ADDRESS.sub("@", text[:_LONGEST]).lower()
    sentences = re.split(r"(?<!\bvs)(?<!\bv)[.!?]+ ", words)
    asking = [at for at, each in enumerate(sentences) if _ASKS.search(each) and _GAME.search(each)]
    asking = [at for at in asking if not _ONLY_TALK.search(sentences[at])]
    if len(text) > _LONGEST or not asking:
        return ""
    words = ". ".join(each for each in sentences[asking[0] :] if not _ONLY_TALK.search(each))
    whom = addresses if "@" in words else ["solo"] * bool(_SOLO.search(words))
    if not whom or len(_OPPONENT.findall(words)) != len(addresses) or _OTHER_TERMS.search(words):
        return ""
    name, scenario, words = _scenario(words, config)
    options, words = split_options(words, scenario) if scenario else ([], words)
    if not (sides := _sides(words, scenario)):
        return ""
    extras = [each for each in (*CONDITIONS, *WEATHERS) if re.search(rf"\b{each}\b", words)]
    extras += re.findall(r"\b19[34]\d\b|\bon skis\b", words)
    extras += [f"with {each}" for each in options]
    extras += [f"clock {found[1]} days" if found[1] else found[0] for found in _CLOCK.finditer(words)]
    return " ".join(["challenge", *whom, "scenario", name, " vs ".join(sides), *extras])


def _scenario(words: str, config: HostConfig) -> tuple[str, Scenario | None, str]:
    """The scenario that he names, or else the first; and his words without its name."""
    scenarios = load_library(config.scenarios).scenarios
    names = [(name, each) for each in scenarios.values() for name in each.names]
    for name, each in sorted(names, key=lambda pair: -len(pair[0])):
        before = "" if " " in name else "(?:scenario|play) "
        named = rf"\bscenario:? \W?{re.escape(each.id.lower())}\b"
        named += rf"|\b{before}{re.escape(name.lower())}(?!\w)"
        if re.search(named, words):
            return each.id, each, re.sub(named, "", words)
    if unknown := re.search(r"\bscenario:? \W?([\w-]+)", words):
        return unknown[1], None, words  # the challenge will be refused, with the scenarios that there are
    return "A", scenarios["A"], words


def _named_sides(words: str) -> Iterator[tuple[bool | None, str, str]]:
    """Each nation: whether it is said to be his, the nation, and its troops."""
    start = 0
    for found in _NATION.finditer(words):
        before, nation = words[start : found.start()], _NAMES[found[0]]
        speakers = list(_SPEAKER.finditer(re.split("[,.;]", before)[-1]))
        near = [*before.split()[-1:], *re.findall(r"\w+", words[found.end() :].removeprefix("s"))[:1]]
        troops = next((each for each in troop_types(nation) if each in [word.removesuffix("s") for word in near]), "")
        owner = re.match(r"s? for (?:(me)|him|her|them)\b", words[found.end() :])
        yield bool(owner[1]) if owner else bool(speakers[-1]["mine"]) if speakers else None, nation, troops
        start = found.end()


def _sides(words: str, scenario: Scenario | None) -> list[str]:
    """His side first. Empty if it is unclear whose a nation is."""
    named = list(_named_sides(with_nation_ids(re.sub(r"([,.;!])", r" \1", words))))
    mine, theirs, open_ = ([side[1:] for side in named if side[0] is owner] for owner in (True, False, None))
    mine, open_ = (mine, open_) if mine else (open_[:1], open_[1:])
    theirs += open_
    if len(mine) > 1:
        return []
    roles = [role for word, role in ROLES.items() if re.search(rf"\b{word[:6]}(?:s|er|ing)?\b", words)]
    if len(set(roles)) > 1 or (roles and re.search(r"\b(?:he|she|they|him|her|them|you)\b", words)):
        return []
    pairings = [*scenario.pairings(), *scenario.turned().pairings()] if scenario else []
    fitting = [
        each
        for each in pairings
        if all(a == b[0] for a, b in [*zip(each, mine, strict=False), *zip(each[1:], theirs, strict=False)])
    ]
    usual = min(fitting or [_USUAL[:2]], key=lambda each: [(*_USUAL, nation).index(nation) for nation in each])
    sides = [*(mine or [(usual[0], "")]), *theirs, *((nation, "") for nation in usual[1 + len(theirs) :])]
    written = [f"{troops} {nation}".strip() for nation, troops in sides]
    return [" ".join([written[0], *roles[:1]]), *written[1:]]
