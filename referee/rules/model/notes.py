"""The state that rule objects keep during a game, as typed classes that are stored together under `notes`."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import CoreSchema, core_schema

from referee.rules.model.forces import ALL_NATIONS
from referee.stored import CannotOpen, StoredData


class RuleState(StoredData):
    """The base of a dataclass of such state. Each field has a default, and a key that no other such class has."""

    __slots__ = ()
    per_nation: ClassVar[bool] = False  # each nation has its own, and its keys are stored as "NATION KEY"


S = TypeVar("S", bound=RuleState)
Owners = dict[str, tuple[type[RuleState], str, str]]  # by stored key: its class, its nation or "", and its field


def owners_of(kinds: Iterable[type[RuleState]]) -> Owners:
    owners: Owners = {}
    for kind in kinds:
        hints = get_type_hints(kind, include_extras=True)
        for nation in ALL_NATIONS if kind.per_nation else ("",):
            for field in fields(kind):  # type: ignore[arg-type]
                stored = _stored(nation, hints[field.name].__metadata__[-1].alias)
                if stored in owners:
                    raise ValueError(f'{owners[stored][0].__name__} and {kind.__name__} both have the key "{stored}"')
                owners[stored] = kind, nation, field.name
    return owners


def _stored(nation: str, key: str) -> str:
    return f"{nation} {key}" if nation else key


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


class Notes:
    """One game's states. What was stored stays unread until `open` is told which classes there are."""

    def __init__(self, stored: dict[str, Any] | None = None) -> None:
        self._unread = stored or {}
        self._owners: Owners = {}
        self._states: dict[tuple[type[RuleState], str], Any] = {}

    def open(self, owners: Owners) -> None:
        """Raises CannotOpen for an unknown key, and ValidationError for a value of the wrong shape."""
        self._owners = owners
        for key, value in self._unread.items():
            if key not in owners:
                why = f'it has the unknown key "notes.{key}". A later release of the referee may know it'
                raise CannotOpen(f"The game cannot be opened: {why}.")
            self.put(key, value)
        self._unread = {}

    def of(self, kind: type[S], nation: str = "") -> S:
        """The game's one state of this class, or that of one nation. Change it in place."""
        state: S | None = self._states.get((kind, nation))
        if state is None:
            if self._owners and all(owner[:2] != (kind, nation) for owner in self._owners.values()):
                raise TypeError(f"{kind.__name__} could not be opened again: list it in a rule object's `states`")
            state = self._states[kind, nation] = kind()
        return state

    def clear(self) -> None:
        self._states = {}

    def put(self, key: str, value: Any) -> None:
        """Set one field from its stored form. Raises KeyError or ValidationError."""
        kind, nation, name = self._owners[key]
        setattr(self.of(kind, nation), name, self._read(key, value))

    def holds(self, key: str, value: Any) -> bool:
        """Whether one field is what this stored form means. Raises KeyError or ValidationError."""
        kind, nation, name = self._owners[key]
        return bool(getattr(self.of(kind, nation), name) == self._read(key, value))

    def _read(self, key: str, value: Any) -> Any:
        kind, nation, name = self._owners[key]
        return getattr(_adapter(kind).validate_python({key.removeprefix(nation).lstrip(): value}), name)

    def stored(self) -> dict[str, Any]:
        found = dict(self._unread)
        for (kind, nation), state in self._states.items():
            dumped = _adapter(kind).dump_python(state, mode="json", exclude_defaults=True)
            found |= {_stored(nation, key): value for key, value in dumped.items()}
        return dict(sorted(found.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Notes) and self.stored() == other.stored()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type[Self], handler: Any) -> CoreSchema:
        return core_schema.no_info_after_validator_function(
            cls,
            core_schema.dict_schema(core_schema.str_schema()),
            serialization=core_schema.plain_serializer_function_ser_schema(cls.stored),
        )
