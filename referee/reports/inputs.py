"""The input of a report, and the rendered results."""

from dataclasses import dataclass, field
from datetime import datetime

from referee.play.outcome import Briefing, Outcome, Receipt
from referee.rules.model.events import Event


@dataclass
class Report:
    game: str
    number: int  # of this seat's reports
    names: list[str]  # the players, by seat
    briefing: Briefing
    events: list[Event]  # since he last looked, already as this seat may see them
    head: str  # the signed head of the log
    reply_to: str  # with the subject, for mailto links
    subject: str
    receipt: Receipt = field(default_factory=Receipt)
    outcome: Outcome | None = None  # of the mail that this answers, if it answers one
    notices: list[str] = field(default_factory=list)  # paragraphs from the desk, shown first
    clock: str = ""  # a line about the time left
    footer: list[str] = field(default_factory=list)  # paragraphs from the desk, shown last
    sent: str = ""  # when, in words; with the number it keeps two reports from repeating exactly
    full: bool = False  # he has asked for every draw, sum and order
    new: bool = False  # it is not an earlier report, sent again
    with_table: bool = True  # a brief receipt has none
    first: bool = False  # of this game
    due: datetime | None = None  # when his time for this move runs out
    notes: list[str] = field(default_factory=list)  # his private notes
    files: list[str] = field(default_factory=list)  # the names of the mail's attachments
    table_link: str = ""  # to the table page on the club's site
    rematch: bool = False  # whether to offer one, once the game is over


@dataclass(frozen=True)
class Body:
    text: str
    html: str
    headline: str = ""  # for the start of the subject, and the inbox's preview


@dataclass(frozen=True)
class Line:
    text: str
    detail: bool  # it belongs under the line before: a draw, a sum


@dataclass
class Chapter:
    """What happened in one player turn, in words."""

    turn: int | None  # None for what comes before the first turn that the events open: set-up, in a whole game
    title: str
    lines: list[Line]
    text: str  # the title and the lines, wrapped for mail
