"""The ladder's stored state. Members are known by number, so that each address is stored in one place."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from referee.club.names import name_key
from referee.stored import StoredModel, key

FORMAT = 1
MODULES = ("banzai", "desert war")

Why = Literal["joined", "left", "won", "fell", "inactive", "placed", "shifted"]


class RungMove(StoredModel):
    when: Annotated[datetime, key("when")]
    player: Annotated[int, key("player")]
    before: Annotated[int, key("before")]  # 0 is off the ladder
    after: Annotated[int, key("after")]
    why: Annotated[Why, key("why")]
    cause: Annotated[Why, key("cause")]  # of a shift: what another did
    other: Annotated[int, key("other")] = 0  # who that was, or his opponent


class Last(StoredModel):
    """A member's last match."""

    when: Annotated[datetime, key("when")]
    opponent: Annotated[int, key("opponent")]
    lost: Annotated[bool, key("lost")]
    lower: Annotated[bool, key("lower")]  # at its start


class Honour(StoredModel):
    year: Annotated[int, key("year")]
    place: Annotated[int, key("place")]


class Member(StoredModel):
    address: Annotated[str, key("address")]
    area: Annotated[int, key("area")] = 0  # his AREA rating, if he gave one
    lacks: Annotated[tuple[str, ...], key("lacks")] = ()  # of MODULES
    last: Annotated[Last | None, key("last")] = None
    next_drop: Annotated[datetime | None, key("next_drop")] = None  # set while he is inactive
    honours: Annotated[list[Honour], key("honours")] = []
    moves: Annotated[list[RungMove], key("moves")] = []  # the latest


class LadderMatch(StoredModel):
    game: Annotated[str, key("game")]
    challenger: Annotated[int, key("challenger")]
    defender: Annotated[int, key("defender")]
    deadline: Annotated[datetime, key("deadline")]
    obliged: Annotated[bool, key("obliged")]  # the defender was vulnerable
    overdue: Annotated[bool, key("overdue")] = False  # and all have been told so
    arbiters: Annotated[dict[int, str], key("arbiters")] = {}  # whom each would have decide in the Keeper's place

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


class LadderResult(StoredModel):
    when: Annotated[datetime, key("when")]
    players: Annotated[tuple[int, int], key("players")]  # the challenger first
    winner: Annotated[int, key("winner")]  # 0 for a draw
    how: Annotated[str, key("how")]
    scenario: Annotated[str, key("scenario")] = ""  # these are empty if it ended before they were chosen
    nations: Annotated[tuple[str, ...], key("nations")] = ()
    game: Annotated[str, key("game")] = ""  # release 0.1.0 kept none of these four, which annulling needs
    before: Annotated[tuple[int, ...], key("before")] = ()  # the players' rungs
    after: Annotated[tuple[int, ...], key("after")] = ()
    lasts: Annotated[tuple[Last | None, ...], key("lasts")] = ()  # their matches before this one


class Ballot(StoredModel):
    motion: Annotated[str, key("motion")]
    votes: Annotated[dict[int, bool], key("votes")] = {}


class LadderState(StoredModel):
    format: Annotated[int, key("format")] = Field(FORMAT, le=FORMAT)
    members: Annotated[dict[int, Member], key("members")] = {}  # also those who have left
    enrolled: Annotated[int, key("enrolled")] = 0  # the last number given; none is given twice
    rungs: Annotated[list[int], key("rungs")] = []  # from the top
    matches: Annotated[list[LadderMatch], key("matches")] = []
    results: Annotated[list[LadderResult], key("results")] = []  # the latest
    year: Annotated[int, key("year")] = 0  # whose honours are next; 0 until a match has been played in it
    jumped: Annotated[int, key("jumped")] = 0  # the seconds of jumps in the date that its times allow for
    keeper: Annotated[str, key("keeper")] = ""  # his address, unless it is the host's
    ballot: Annotated[Ballot | None, key("ballot")] = None
