"""Everything stored or signed has a key of its own, and keeps the key and default that it was released with.

After adding a field, an order, an event or a rule object, add it to the list: python -m tests.release.test_stored_names
"""

import ast
import json
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints, is_typeddict

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

import referee
from referee.audit.dice import slips
from referee.campaign.campaign import CampaignState
from referee.campaign.events import CAMPAIGN_EVENTS
from referee.club.ladder_state import LadderState
from referee.desk.dice import stored_round
from referee.desk.games.stored_game import GameRecord, SeatState
from referee.desk.intake.confirmations import HeldRequest
from referee.desk.upfront.campaigns.stored_campaign import Series
from referee.desk.upfront.turns import Unreported
from referee.play import match
from referee.rules import engine
from referee.rules.event_kinds import GAME_EVENTS
from referee.rules.model.event_types import PRIVATE, UNLOGGED
from referee.rules.model.notes import Notes
from referee.rules.model.state import Game
from referee.rules.model.terms import Terms
from referee.rules.order_kinds import ORDERS
from referee.rules.sequence.events import ENDINGS
from referee.rules.shipped import WEAPONS
from referee.rules.variants.registry import NOTE_OWNERS, SPECIALS
from referee.tournament.state import Tournament

LISTED = Path(__file__).with_name("stored_names.txt")
ROOTS = {
    "game": GameRecord,
    "seat": SeatState,
    "match": match._Saved,
    "table": engine._SavedTable,
    "position": Game,
    "campaign": CampaignState,
    "ladder": LadderState,
    "tournament": Tournament,
    "dice": stored_round.DiceState,
    "dice entry": stored_round._Line,
    "slip": slips._Signed,
    "held request": HeldRequest,
} | {f"order {name}": kind for name, kind in sorted(ORDERS.items())}
# A rule object's state is stored by its keys alone, so its class may be renamed or split.
STATES = sorted({kind for kind, _, _ in NOTE_OWNERS.values()}, key=lambda kind: kind.__name__)
# The desk keeps these as plain JSON, and the game's own code opens them.
INSIDE = {"game.terms": Terms, "game.series": Series, "game.job.task": Unreported}


def fields_of(kind):
    if issubclass(kind, BaseModel):
        return kind.model_fields
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: FieldInfo.from_annotated_attribute(hints[field.name], field) for field in fields(kind)}


def names(kind, path, seen):
    """A line for each key, under the first path that leads to its class."""
    for inner in get_args(kind):
        yield from names(inner, path, seen)
    if isinstance(kind, type) and (issubclass(kind, BaseModel) or is_dataclass(kind)) and kind not in seen:
        seen.add(kind)
        for name, field in fields_of(kind).items():
            assert field.alias, f"{kind.__name__}.{name} has no key: see referee/stored.py"
            default = field.get_default(call_default_factory=True)
            simple = not (field.is_required() or is_dataclass(default) or isinstance(default, BaseModel))
            written = simple and to_jsonable_python(default, fallback=Notes.stored)
            yield f"{path}.{field.alias}" + (f" = {json.dumps(written)[:40]}" if simple else "")
            yield from names(INSIDE.get(f"{path}.{field.alias}", field.annotation), f"{path}.{field.alias}", seen)


def rule_names():
    """A game's terms name its rule objects and their figures, so each field of one is stored under its own name."""
    for name, kind in SPECIALS.items():
        yield f"rule {name}"
        for field in fields(kind):
            if field.name != "seat":
                default = "" if field.default is MISSING else f" = {json.dumps(field.default)}"
                yield f"rule {name}.{field.name}{default}"


def inside(kind, path):
    """The keys of the objects in a fact, and the words that it can be."""
    if get_origin(kind) is Literal:
        yield from (f"{path} is {json.dumps(word)}" for word in get_args(kind))
    elif is_typeddict(kind):
        for key, inner in get_type_hints(kind).items():
            yield from (f"{path}.{key}", *inside(inner, f"{path}.{key}"))
    else:
        for inner in get_args(kind):
            yield from inside(inner, path)


def event_names():
    """With where each fact has wording, so that nothing drops out of a verifier's comparison unseen."""
    for log, types in ("event", GAME_EVENTS), ("campaign event", CAMPAIGN_EVENTS):
        for event_type in types.types:
            yield (name := " ".join([log, event_type.kind, *event_type.fixed.values()]))
            hints = get_type_hints(event_type)
            for attribute, fact in event_type.declared.items():
                if fact.part != UNLOGGED:
                    path = f"{name}.{fact.key}" + " (private)" * (fact.part == PRIVATE)
                    yield from (path, *inside(hints[attribute], path))
                    yield from (".".join(map(str, (path, *steps))) + " is wording" for steps in fact.wording)


def choices_in(function):
    """The keys of the dicts in a function that offers a choice, with {} for what is filled in."""
    assigned = [node for node in ast.walk(function) if isinstance(node, ast.Assign)]
    facts = [node.value for node in assigned if ast.unparse(node.targets[0]) == "facts"]
    for node in (node for node in ast.walk(function) if node not in facts):
        keys = node.keys if isinstance(node, ast.Dict) else [node.key] if isinstance(node, ast.DictComp) else []
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.JoinedStr):
            keys = [node.slice]
        for key in keys:
            parts = (
                key.values
                if isinstance(key, ast.JoinedStr)
                else [key.left, None]
                if isinstance(key, ast.BinOp)
                else [key]
            )
            yield "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)


def key_names():
    """Words that are stored as keys: how a game ended, a weapon in an order, and the answers to choices."""
    found = {f"ending {why}" for why in (*ENDINGS, *(why for kind in SPECIALS.values() for why in kind.endings))}
    found |= {f"weapon {weapon.word}" for weapon in WEAPONS.values()}
    package = Path(referee.__file__).parent
    for path in (*package.glob("rules/**/*.py"), *package.glob("scenarios/*/rules.py")):
        source = path.read_text()
        for function in ast.walk(ast.parse(source)) if "choose(" in source else ():
            if isinstance(function, ast.FunctionDef) and "yield from choose(" in ast.unparse(function):
                found |= {f"answer {words}" for words in choices_in(function) if words != "{}"}
    return found


def all_names():
    seen = set()
    lines = [line for root, kind in ROOTS.items() for line in (root, *names(kind, root, seen))]
    lines += [line for kind in STATES for line in names(kind, "notes" + " of a nation" * kind.per_nation, seen)]
    return [*lines, *rule_names(), *event_names(), *key_names()]


def test_no_key_or_default_has_changed_and_every_new_one_is_listed():
    assert sorted(all_names()) == sorted(LISTED.read_text().splitlines())


if __name__ == "__main__":
    LISTED.write_text("".join(f"{line}\n" for line in sorted(all_names())))
