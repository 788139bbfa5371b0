"""Declaring a type of event: its kind and its facts, under the names that the log gives them.

    class ExampleEvent(TypedEvent, kind="wire"):
        seat: Fact[int] = logged("seat")
        target: GroupFact = logged("target")

The rules tell one with `game.tell(ExampleEvent(rule, seat=0, target=group))`, and mypy checks the facts. Each is turned
into JSON at once, so an event never changes with the table: a group is told as a `Group` and read back as a `Spot`.
The kind and the keys are signed and never change; the class and its attributes can be renamed freely.

A fact's type also says which part of it is wording. A verifier compares everything else.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, Self, TypeVar, cast, dataclass_transform

from referee.rules.model.events import Event, Facts

Told = TypeVar("Told")
Read = TypeVar("Read")
PUBLIC, PRIVATE, UNLOGGED = range(3)
PathStep = int | str
EACH = "*"  # in a path: every item of a list
_Writer = tuple[int, str, bool, Callable[[Any], Any] | None]  # part, key, if optional, and what makes JSON of it


@dataclass(frozen=True, slots=True)
class FactKey:
    name: str
    part: int
    optional: bool


def logged(key: str, *, default: Any = ..., private: bool = False) -> Any:
    """A fact's key in the log. With `default=None` the fact is left out of the log while it is None."""
    return FactKey(key, PRIVATE if private else PUBLIC, default is None)


def unlogged(key: str) -> Any:
    """A fact that only the rule objects hear. It cannot be read from the log."""
    return FactKey(key, UNLOGGED, False)


class BaseFact(Generic[Told, Read]):
    """One fact of a type of event: how it is written as JSON, read back, and compared."""

    wording: ClassVar[tuple[tuple[PathStep, ...], ...]] = ()  # the paths, within its JSON, to text that is wording

    def __init__(self, key: FactKey) -> None:
        self.key, self.part, self.optional = key.name, key.part, key.optional

    def write(self, value: Any, /) -> Any:
        return value

    def read(self, value: Any) -> Any:
        return value

    def __get__(self, event: "EventBase", owner: object = None) -> Read:
        part = event.parts[self.part]
        value = part.get(self.key) if self.optional else part[self.key]
        return cast(Read, None if value is None else self.read(value))

    def __set__(self, event: "EventBase", value: Told) -> None:
        """Its parameter tells mypy what the event's constructor takes."""
        raise AttributeError("an event cannot be changed")


class Fact(BaseFact[Told, Told]):
    """JSON that is logged and compared as it stands. Text here is a key, a rule, a letter or a man's name."""


class WordingFact(BaseFact[str, str]):
    """A label or a sentence. A release may reword it, so it is never compared, and no logic may read it."""

    wording = ((),)


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(logged, unlogged, field))
class EventBase:
    """Makes a constructor, and a reader of the log, from the facts that a subclass declares."""

    kind: ClassVar[str] = ""
    fixed: ClassVar[Facts] = {}  # facts that tell apart the types of one kind
    declared: ClassVar[dict[str, BaseFact[Any, Any]]] = {}  # by attribute
    _writers: ClassVar[dict[str, _Writer]] = {}  # the same, as the constructor needs them
    _as_told: ClassVar[bool] = False  # its facts are logged just as the constructor gets them

    def __init_subclass__(cls, kind: str = "", **fixed: str) -> None:
        cls.kind, cls.fixed, cls.declared = kind or cls.kind, fixed, dict(cls.declared)
        for name, fact_type in cls.__annotations__.items():
            if isinstance(key := vars(cls).get(name), FactKey):
                cls.declared[name] = fact_type(key)
                setattr(cls, name, cls.declared[name])
        cls._writers = {
            name: (fact.part, fact.key, fact.optional, None if type(fact).write is BaseFact.write else fact.write)
            for name, fact in cls.declared.items()
        }
        cls._as_told = not fixed and all(each == (PUBLIC, name, False, None) for name, each in cls._writers.items())

    def __init__(self, rule: str, **told: Any) -> None:
        self.rule = rule
        if self._as_told:
            self.parts: tuple[Facts, Facts, Facts] = (told, {}, {})
            return
        parts = self.parts = (self.fixed.copy(), {}, {})
        writers = self._writers
        for name, value in told.items():
            part, key, optional, write = writers[name]
            if value is not None:
                parts[part][key] = write(value) if write else value
            elif not optional:
                parts[part][key] = None

    def to_log(self, seat: int | None = None) -> Event:
        """`seat` may see the private facts."""
        return Event(self.kind, self.rule, self.parts[PUBLIC], seat, self.parts[PRIVATE] or None)

    @classmethod
    def from_log(cls, event: Event) -> Self | None:
        """A logged event as this type, or None if it is of another."""
        if event.kind != cls.kind or not cls.fixed.items() <= event.facts.items():
            return None
        typed = cls.__new__(cls)
        typed.rule, typed.parts = event.rule, (event.facts, event.private or {}, {})
        return typed

    @classmethod
    def all_in(cls, events: Iterable[Event]) -> Iterator[Self]:
        """The logged events of this type."""
        return (typed for event in events if (typed := cls.from_log(event)))


class TypedEvent(EventBase):
    """The base of every type of event. Its constructor takes the rule, then the facts by name."""

    rule: str = field(kw_only=False)


class EventTypes:
    """A list of types, which refuses two for one kind."""

    def __init__(self, types: Iterable[type[TypedEvent]]) -> None:
        self.types = tuple(dict.fromkeys(types))
        self.by_kind: dict[str, list[type[TypedEvent]]] = {}
        for each in self.types:
            for other in self.by_kind.setdefault(each.kind, []):
                if not (each.fixed and other.fixed and each.fixed != other.fixed):
                    raise ValueError(f'two events have the kind "{each.kind}": {other.__name__} and {each.__name__}')
            self.by_kind[each.kind].append(each)

    def read(self, event: Event) -> TypedEvent | None:
        """A logged event as its type, or None if it has none here."""
        for each in self.by_kind.get(event.kind, ()):
            if typed := each.from_log(event):
                return typed
        return None

    def without_wording(self, event: Event) -> Event:
        """The event with its wording blanked: all that must be the same when a verifier plays the game again."""
        facts = dict(event.facts)
        for fact in typed.declared.values() if (typed := self.read(event)) else ():
            if fact.part == PUBLIC and fact.key in facts:
                for path in fact.wording:
                    facts[fact.key] = _blanked(facts[fact.key], *path)
        return replace(event, facts=facts)


def _blanked(value: Any, *path: PathStep) -> Any:
    """A copy of some JSON with the text at that path made empty. Any other shape, as a forger's, is kept."""
    if not path:
        return "" if isinstance(value, str) else value
    step, *rest = path
    if isinstance(value, list):
        return [_blanked(item, *rest) if step in (EACH, at) else item for at, item in enumerate(value)]
    if isinstance(value, dict):
        return {key: _blanked(item, *rest) if key == step else item for key, item in value.items()}
    return value
