"""Column types: `hand: bytes = Field(sa_type=Sealed)`, `due: datetime = Field(sa_type=Moment)`."""

from datetime import UTC, datetime

from sqlalchemy import BigInteger, DateTime, Dialect, Integer, LargeBinary, TypeDecorator
from sqlalchemy.types import TypeEngine
from sqlmodel import SQLModel

from referee.store.keys import SEAL_MARK

# SQLite can alter only constraints that have names.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_N_name)s",
    "pk": "pk_%(table_name)s",
}


def in_utc(moment: datetime) -> datetime:
    """SQLite keeps no zone; what it returns is UTC, since nothing else is stored."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


class Sealed(TypeDecorator[bytes]):
    """Holds what `RootKeys.seal` returned, and refuses anything else."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: bytes | None, dialect: Dialect) -> bytes | None:
        if value is not None and not value.startswith(SEAL_MARK):
            raise ValueError("a sealed column was given a value that is not sealed")
        return value


class Moment(TypeDecorator[datetime]):
    """A time with its zone, read back in UTC from either database."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is not None and value.tzinfo is None:
            raise ValueError("a stored time needs its zone")
        return value and in_utc(value)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and in_utc(value)


class Serial(TypeDecorator[int]):
    """A 64-bit key that the database counts up. SQLite does that only for a plain INTEGER."""

    impl = BigInteger
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[int]:
        return Integer() if dialect.name == "sqlite" else BigInteger()
