"""Everything stored or signed has a key of its own, and keeps the key and default that it was released with.

After adding a field or an order, add it to the list: python -m tests.release.test_stored_names
"""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from referee.audit.dice import slips
from referee.campaign.campaign import CampaignState
from referee.club.ladder_state import LadderState
from referee.desk.dice import stored_round
from referee.desk.games.stored_game import GameRecord, SeatState
from referee.desk.intake.confirmations import HeldRequest
from referee.play import match
from referee.rules import engine
from referee.rules.model.questions import ORDERS
from referee.rules.model.state import Game

LISTED = Path(__file__).with_name("stored_names.txt")
ROOTS = {
    "game": GameRecord,
    "seat": SeatState,
    "match": match._Saved,
    "table": engine._Saved,
    "position": Game,
    "campaign": CampaignState,
    "ladder": LadderState,
    "dice": stored_round.DiceState,
    "dice entry": stored_round._Line,
    "slip": slips._Signed,
    "held request": HeldRequest,
} | {f"order {name}": kind for name, kind in sorted(ORDERS.items())}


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
            yield f"{path}.{field.alias}" + (f" = {json.dumps(to_jsonable_python(default))[:40]}" if simple else "")
            yield from names(field.annotation, f"{path}.{field.alias}", seen)


def all_names():
    seen = set()
    return [line for root, kind in ROOTS.items() for line in (root, *names(kind, root, seen))]


def test_no_key_or_default_has_changed_and_every_new_one_is_listed():
    assert sorted(all_names()) == sorted(LISTED.read_text().splitlines())


if __name__ == "__main__":
    LISTED.write_text("".join(f"{line}\n" for line in sorted(all_names())))
