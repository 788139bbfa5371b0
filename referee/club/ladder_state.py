"""What the Keeper of the Ladder writes down. Members are known by number, so that an address stands in one place."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from referee.club.names import name_key

FORMAT = 1
MODULES = ("banzai", "desert war")

Why = Literal["joined", "left", "won", "fell", "inactive", "placed", "shifted"]


class RungMove(BaseModel):
    when: datetime
    player: int
    before: int  # 0 is off the ladder
    after: int
    why: Why
    cause: Why  # of a shift: what another did
    other: int = 0  # who that was, or his opponent


class Last(BaseModel):
    """A member's last match."""

    when: datetime
    opponent: int
    lost: bool
    lower: bool  # at its start


class Honour(BaseModel):
    year: int
    place: int


class Member(BaseModel):
    address: str
    area: int = 0  # his AREA rating, if he gave one
    lacks: tuple[str, ...] = ()  # of MODULES
    last: Last | None = None
    next_drop: datetime | None = None  # set while he is inactive
    honours: list[Honour] = []
    moves: list[RungMove] = []  # the latest


class LadderMatch(BaseModel):
    game: str
    challenger: int
    defender: int
    deadline: datetime
    obliged: bool  # the defender was vulnerable
    overdue: bool = False  # and all have been told so
    arbiters: dict[int, str] = {}  # whom each would have decide in the Keeper's place

    @property
    def players(self) -> tuple[int, int]:
        return self.challenger, self.defender

    @property
    def arbiter(self) -> str:
        """The one whom both have named."""
        one, other = (self.arbiters.get(player, "") for player in self.players)
        return one if name_key(one) == name_key(other) else ""

    def against(self, player: int) -> int:
        return self.defender if player == self.challenger else self.challenger


class LadderResult(BaseModel):
    when: datetime
    players: tuple[int, int]  # the challenger first
    winner: int  # 0 for a draw
    how: str
    scenario: str = ""  # these are empty if it ended before they were chosen
    nations: tuple[str, ...] = ()


class Ballot(BaseModel):
    motion: str
    votes: dict[int, bool] = {}


class LadderState(BaseModel):
    format: int = Field(FORMAT, le=FORMAT)
    members: dict[int, Member] = {}  # also those who have left
    enrolled: int = 0  # the last number given; none is given twice
    rungs: list[int] = []  # from the top
    matches: list[LadderMatch] = []
    results: list[LadderResult] = []  # the latest
    year: int = 0  # whose honours are next; 0 until a match has been played in it
    keeper: str = ""  # his address, unless it is the host's
    ballot: Ballot | None = None
