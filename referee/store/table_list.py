"""The list of all tables. SQLAlchemy refuses two of one name as they are imported."""

from sqlalchemy import Column
from sqlmodel import SQLModel

from referee.store import club, dice, downtime, games, inbox, key_values, outbox, people, sent_mail
from referee.store.columns import Sealed
from referee.store.community import acts, guests, other_games
from referee.store.journal import changes

MODELS: list[type[SQLModel]] = [
    acts.HostAct,
    acts.DueAnnouncement,
    changes.RowChange,
    changes.PositionRow,
    club.LadderRow,
    club.Rating,
    club.PlayerRecord,
    club.Seek,
    club.TournamentRow,
    dice.RoundRow,
    dice.RoundMember,
    dice.RoundEntry,
    dice.Consent,
    downtime.Outage,
    games.GameRow,
    games.SeatRow,
    games.LogPage,
    games.Copy,
    guests.Guest,
    guests.ReplayNoteRow,
    inbox.Incoming,
    inbox.Seen,
    inbox.Cursor,
    inbox.Unfiled,
    key_values.KeyValue,
    other_games.OtherRating,
    other_games.ReportedResult,
    other_games.OpponentWanted,
    outbox.Outgoing,
    outbox.Departure,
    people.Person,
    people.Held,
    people.RateCount,
    sent_mail.SentMail,
]
METADATA = SQLModel.metadata


def sealed_columns() -> list[Column[bytes]]:
    tables = [METADATA.tables[str(model.__tablename__)] for model in MODELS]
    return [column for table in tables for column in table.columns if isinstance(column.type, Sealed)]
