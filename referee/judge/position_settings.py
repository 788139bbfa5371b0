"""The lines of a position that are not groups: hands, losses, the deck and a scenario's own state."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from referee.judge.case_file import BadCase
from referee.judge.position import split_commas, take_card
from referee.orders.names import find_men
from referee.rules.corrections import FIRST_VERSION, newest_version
from referee.rules.model.dispatch import Specials
from referee.rules.model.hooks import Special
from referee.rules.model.outcomes import Fate, Loss
from referee.rules.model.state import Game, Side, Waiting
from referee.rules.model.terms import Clause, Draft, Terms
from referee.rules.variants.common.random_reinforcements import RandomReinforcements
from referee.rules.variants.common.rounds import Rounds
from referee.rules.variants.registry import SPECIALS, made
from referee.scenarios.p_evacuation.rules import Evacuees
from referee.scenarios.w_surprise.rules import Alarm

FATES: dict[str, Fate] = {"killed": "killed", "routed": "routed", "captured": "captured"}
UNKNOWN = "this line does not describe a position"


def side_of(game: Game, nation: str) -> Side:
    for side in game.sides:
        if side.nation == nation:
            return side
    raise BadCase(f'"{nation}" is not one of the sides, or this line belongs before the first order')


def toml_value(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        raise BadCase(f"{text} is not a value as TOML writes it") from None


@contextmanager
def reading_note(key: str) -> Iterator[None]:
    """Turns a note that no rule object could keep into a BadCase."""
    try:
        yield
    except KeyError:
        raise BadCase(f'no rule object keeps a note "{key}"') from None
    except ValidationError as error:
        raise BadCase(f'the note "{key}" cannot have that value: {error.errors()[0]["msg"]}') from None


def with_rule(terms: Terms, nation: str | None, text: str) -> Terms:
    """With one more rule object, for a nation or for all."""
    try:
        clause = Clause.model_validate(toml_value(text))
        made(clause).check_figures()
    except (KeyError, TypeError, ValueError) as error:
        fault = f"there is no such rule: choose from {', '.join(SPECIALS)}" if isinstance(error, KeyError) else error
        raise BadCase(str(fault)) from None
    if not nation:
        return terms.model_copy(update={"specials": (*terms.specials, clause)})
    if all(army.nation != nation for army in terms.armies):
        raise BadCase(f'"{nation}" is not one of the sides')
    armies = [
        army.model_copy(update={"specials": (*army.specials, clause)}) if army.nation == nation else army
        for army in terms.armies
    ]
    return terms.model_copy(update={"armies": tuple(armies)})


def arrange(game: Game, line: str) -> None:
    nation, _, rest = line.partition(" ")
    if match := re.fullmatch(r"deck (\d)(?: with (\d+) cards? left)?(, just begun)?", line):
        game.deck.number = int(match[1])
        for side in game.sides:
            side.wounds_checked = game.deck.number - bool(match[3])
        cut = len(game.deck.pile) - int(match[2]) if match[2] else 0
        game.deck.discard, game.deck.pile = game.deck.pile[:cut], game.deck.pile[cut:]
    elif match := re.fullmatch(r"still to remove: (\d+) (\w+)", line):
        game.deck.to_remove = (game.deck.to_remove | {match[2]: int(match[1])}) if int(match[1]) else {}
    elif match := re.fullmatch(r"turn ([1-9]\d{0,2})", line):
        game.turn = int(match[1]) - 1  # it is about to begin
    elif line in (versions := {f"rules version {n}": n for n in range(FIRST_VERSION, newest_version() + 1)}):
        game.version = versions[line]
    elif line == "second round":
        game.notes.of(Rounds).number = 2
    elif line == "alarm raised":
        game.notes.of(Alarm).turn = 0
    elif any(side.nation == nation for side in game.sides):
        _arrange_side(game, side_of(game, nation), rest)
    else:
        raise BadCase(f"{UNKNOWN}, or names a nation that is not one of the sides")


def _arrange_side(game: Game, side: Side, line: str) -> None:
    if match := re.fullmatch(r"hand: (.*)", line):
        side.hand += [take_card(game, part) for part in split_commas(match[1])]
    elif match := re.fullmatch(r"squad: (\d+) cards", line):
        side.strength = int(match[1])
    elif match := re.fullmatch(rf"({'|'.join(FATES)})(?: by ([\w-]+))?: (.*)", line):
        _lose(side, FATES[match[1]], side_of(game, match[2]) if match[2] else game.rivals(side.seat)[0], match[3])
    elif match := re.fullmatch(r"reinforcements after deck (\d): (.*)", line):
        numbers = Draft.model_validate({"men": match[2]}).men
        side.reserves.append(Waiting([man for man in side.muster.men if man.number in numbers], [], int(match[1])))
    elif match := re.fullmatch(r"random reinforcements in decks? ([\d, ]+)", line):
        added = RandomReinforcements(side.seat, [int(each) for each in split_commas(match[1])])
        game.specials = Specials([*game.specials.of(Special), added])
    elif match := re.fullmatch(r"has (\d) tr(?:y|ies)", line):
        side.summons_earned = int(match[1])
    elif match := re.fullmatch(r"has (\d) snipers?", line):
        side.snipers, side.shots = int(match[1]), max(int(match[1]), 1)
    elif match := re.fullmatch(r"evacuees: (.*)", line):
        game.notes.of(Evacuees).men = list(find_men(match[1], {man.number: man.name for _, man in side.men()}))
    elif line == "to play":
        game.active = side.seat
    elif line == "has just passed":
        side.passed = True
    elif line == "has just lost its leader":
        side.leader_lost = True
    elif line == "will not surrender":
        side.defiant = True
    elif line == "is out":
        side.out = True
    else:
        raise BadCase(UNKNOWN)


def _lose(side: Side, fate: Fate, by: Side, names: str) -> None:
    """Men who were lost before the case begins."""
    absent = {man.number: man for man in side.muster.men}
    for number in find_men(names, {number: man.name for number, man in absent.items()}):
        man = absent[number]
        side.losses.append(Loss(number, man.name, fate, by.seat, man.hull.worth if man.hull else 0))
