"""How a card was lost, and how a game ended."""

from dataclasses import dataclass
from typing import Annotated, Literal

from referee.stored import StoredData, key

Fate = Literal["killed", "routed", "captured", "freed"]


@dataclass(slots=True)
class Loss(StoredData):
    number: Annotated[int, key("number")]
    name: Annotated[str, key("name")]
    fate: Annotated[Fate, key("fate")]
    by: Annotated[int | None, key("by")]  # the seat that scores for him; None if no enemy did it
    worth: Annotated[int, key("worth")] = 0  # of a vehicle or gun, whatever its fate
    scores: Annotated[bool, key("scores")] = True  # for the enemy


@dataclass(slots=True)
class Result(StoredData):
    winners: Annotated[list[int], key("winners")]  # none for a draw, or when all lose
    why: Annotated[str, key("why")]
    rule: Annotated[str, key("rule")]
    points: Annotated[list[int], key("points")]
