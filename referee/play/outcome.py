"""What a player is told about his own mail, and what his report is made from. All of it is his alone."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from referee.play.lines import LineReading, Script
from referee.play.query import Query
from referee.play.standing_orders.model import Standing
from referee.rules.model.questions import Order
from referee.rules.model.state import Spot
from referee.rules.view import Shot, View
from referee.stored import StoredData, key


@dataclass
class Refusal(StoredData):
    kind: Annotated[Literal["unreadable", "illegal", "ambiguous", "unsure", "too long", "too late"], key("kind")]
    line: Annotated[str, key("line")]  # as he wrote it
    why: Annotated[str, key("why")]
    rule: Annotated[str, key("rule")] = ""
    instead: Annotated[list[str], key("instead")] = field(default_factory=list)  # orders that would work
    read_as: Annotated[str, key("read_as")] = ""  # if the line was in his own words


@dataclass
class Chance:
    """What an attack may do to one man, gun or vehicle, in per cent."""

    man: str
    pinned: int  # or buttoned up
    removed: int
    vehicle: bool = False
    crewman: int = 0  # pinned or buttoned up, with one of its crew killed
    disabled: int = 0  # stunned or immobilised


@dataclass
class Odds:
    line: str
    target: Spot
    strength: int  # before any Concealed card
    men: list[Chance]
    kind: Literal["fire", "boxed", "harmless", "called off", "ordnance", "overrun"] = "fire"
    to_hit: str = ""  # for ordnance: the numbers that hit, and how likely they are
    hits: int = 0


@dataclass
class Outcome:
    """If there is a refusal, or the mail said `check`, nothing at all was done."""

    refusal: Refusal | None = None
    checked: bool = False
    odds: list[Odds] = field(default_factory=list)
    ordered: bool = False  # the mail held orders for the table, now played or held; not only settings
    settings: list[str] = field(default_factory=list)  # standing orders that it changed, as they now read
    ignored: list[str] = field(default_factory=list)  # greetings and chatter
    script: Script = field(default_factory=Script)  # what the mail was read as
    further: list[Refusal] = field(default_factory=list)  # the mail's other errors
    query: Query | None = None  # what the referee asks; if there is no error besides, the refusal is "unsure"


@dataclass
class Receipt(StoredData):
    """What has become of his orders since his last report."""

    played: Annotated[list[str], key("played")] = field(default_factory=list)  # in the referee's own spelling
    # cards that his standing orders spent
    by_standing: Annotated[list[str], key("by_standing")] = field(default_factory=list)
    # lines passed over: a question never came, a place was taken
    lapsed: Annotated[list[Refusal], key("lapsed")] = field(default_factory=list)
    # a result made this line impossible; the turn waits for him
    stopped: Annotated[Refusal | None, key("stopped")] = None
    unplayed: Annotated[list[str], key("unplayed")] = field(default_factory=list)  # the lines after it
    readings: Annotated[list[LineReading], key("readings")] = field(default_factory=list)  # of lines in his own words


@dataclass
class Option:
    order: Order
    text: str
    strength: int | None = None  # on men and crews, before any Concealed card; None if it cannot touch them
    boxed: int | None = None  # of the same Fire cards on armour or a shield
    shots: list[Shot] = field(default_factory=list)
    room: int = 0  # for an action: how many others may yet come before it this turn


@dataclass
class Briefing:
    view: View
    options: list[Option]  # empty unless the game waits for him
    standing: Standing
    held: list[str]  # his lines that wait for someone else's answer
