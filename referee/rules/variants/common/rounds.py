"""Which round a game of two rounds is in. Scenario K sets it, and rules of the campaigns read it."""

from dataclasses import dataclass
from typing import Annotated

from referee.rules.model.notes import RuleState
from referee.stored import key


@dataclass(slots=True)
class Rounds(RuleState):
    number: Annotated[int, key("round")] = 1
