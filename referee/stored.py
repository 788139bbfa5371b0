"""Names for what is stored or signed, kept apart from the names in the code.

Each field of a stored class gives its own key, as in `pinned: Annotated[bool, key("pinned")]`. The field can then be
renamed freely. The key never changes, and nor does a default, since most fields are not stored while they have it.
An unknown key is an error: ignoring it would put a default in the place of what was stored.

tests/release/test_stored_names.py holds every key and default against those that were released.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

_CONFIG = ConfigDict(extra="forbid", serialize_by_alias=True, validate_by_name=True)


def key(name: str) -> Any:
    return Field(alias=name)


class StoredModel(BaseModel):
    model_config = _CONFIG


class StoredData:
    """The base of a stored dataclass."""

    __slots__ = ()
    __pydantic_config__: ClassVar[ConfigDict] = _CONFIG


class CannotOpen(ValueError):
    """This release cannot read something stored. The message names keys and never values, which may be hidden cards."""


@contextmanager
def opening(what: str) -> Iterator[None]:
    """Turn a failure to read `what` into CannotOpen."""
    try:
        yield
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        # Numbers are left out of the path, since a card's number can be a key.
        path = [step for step in fault["loc"] if isinstance(step, str) and not step.isdigit()]
        if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            why = f'it has the unknown key "{".".join(path)}". A later release of the referee may know it'
        elif path == ["format"]:
            why = "it was stored by a later release of the referee"
        else:
            why = f'"{".".join(path)}" is missing or not valid'
        raise CannotOpen(f"{what} cannot be opened: {why}.") from None


def check_format(found: int, newest: int, what: str) -> None:
    if found > newest:
        raise CannotOpen(f"{what} cannot be opened: it was stored by a later release of the referee.")
