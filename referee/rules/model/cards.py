"""The action cards (2.2)."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from referee.rules.data import Figures

Mark = Literal["american", "german", "russian"]
Kind = Literal[
    "movement", "fire", "rally", "concealed", "hero", "smoke", "wire", "sniper", "radio",
    "brush", "buildings", "gully", "hill", "marsh", "minefield", "pillbox", "stream", "wall", "woods",
]  # fmt: skip
DECK = range(1, 163)  # the cards' numbers
NO_CARD = 0  # in place of a card's number, for terrain or a move that a scenario provides
RALLY_ALL = 0
WOUND_COLUMN = 7  # "7w"
ROUT_COLUMN = 10  # "0r"


class Face(Figures):
    """One thing that a card can be played as."""

    kind: Kind
    value: int = 0
    needs: int = 0
    flank: bool = False
    ford: bool = False
    pins: int = 0
    kills: int = 0
    trips: int = 0
    marks: tuple[Mark, ...] = ()


class Card(Figures):
    number: Annotated[int, Field(ge=1, le=162)]
    rnc: Annotated[int, Field(ge=0, le=6)]
    red: bool
    breeze: bool = False
    faces: Annotated[tuple[Face, ...], Field(min_length=1)]
    positions: Annotated[tuple[int, ...], Field(min_length=10, max_length=10)]
    red_columns: frozenset[int]
    assumed: tuple[str, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_file(cls, row: dict[str, Any]) -> dict[str, Any]:
        colour, number = row["rnc"][0], row["rnc"][1:]
        if colour not in "BR":
            raise ValueError("a Random Number starts with B or R")
        columns = row["positions"].split()
        return row | {
            "rnc": number,
            "red": colour == "R",
            "positions": [column.removeprefix("R") for column in columns],
            "red_columns": [k for k, column in enumerate(columns, 1) if column.startswith("R")],
        }

    @model_validator(mode="after")
    def _positions_fit(self) -> Self:
        if any(not 1 <= position <= column for column, position in enumerate(self.positions, 1)):
            raise ValueError("a position number lies between 1 and its column's number")
        return self

    @property
    def signed(self) -> int:
        return -self.rnc if self.red else self.rnc  # 6.5

    def position(self, column: int) -> int:
        return self.positions[column - 1]
