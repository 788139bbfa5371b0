"""A game's rule objects, indexed by hook, so that each hook calls only the methods that are attached to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar

from referee.rules.model.hook_kinds import OrderHook

K = TypeVar("K")
P = ParamSpec("P")
R = TypeVar("R")
Handlers = list[Callable[..., Any]]


@dataclass(frozen=True)
class Hooked:
    """The part of a rule object that dispatch needs. Special, in hooks.py, is the whole."""

    seat: int | None  # whose it is; None if it holds for all

    name: ClassVar[str]
    attached: ClassVar[Mapping[object, Sequence[str]]] = {}  # by hook, the names of the methods attached to it

    def binds(self, seat: int) -> bool:
        return self.seat in (None, seat)

    def handlers(self, point: object) -> Handlers:
        return [getattr(self, method) for method in self.attached[point]] if point in self.attached else []


class _Index(dict[K, Handlers]):
    """Finds each entry when it is first needed."""

    def __init__(self, find: Callable[[K], Handlers]) -> None:
        self._find = find

    def __missing__(self, key: K) -> Handlers:
        self[key] = found = self._find(key)
        return found


class Specials:
    """The rule objects in the order in which they are called. To change them, give the game a new Specials."""

    def __init__(self, objects: Iterable[Hooked] = ()) -> None:
        self._objects = tuple(objects)
        self._of: dict[type, tuple[Any, ...]] = {}
        self._overriding = _Index(self._find_overriding)
        self.handlers = _Index(self._find)  # by stage, value or class
        self.seat_handlers = _Index(self._find_for_seat)  # by the same and a seat, which the objects must bind
        self.order_handlers = _Index(self._find_for_order)  # by hook and kind of order

    def of(self, kind: type[K]) -> tuple[K, ...]:
        """Those of one class; `of(Special)` is all of them."""
        if kind not in self._of:
            self._of[kind] = tuple(each for each in self._objects if isinstance(each, kind))
        return self._of[kind]

    def overriding(self, method: Callable[Concatenate[Any, P], R]) -> list[Callable[P, R]]:
        """One method of Special, from each object that has its own version of it."""
        return self._overriding[method]

    def _find(self, point: object) -> Handlers:
        return [handler for each in self._objects for handler in each.handlers(point)]

    def _find_for_seat(self, key: tuple[object, int]) -> Handlers:
        point, seat = key
        return [handler for each in self._objects if each.binds(seat) for handler in each.handlers(point)]

    def _find_for_order(self, key: tuple[OrderHook, type]) -> Handlers:
        hook, kind = key
        points = [(hook, base) for base in kind.__mro__]
        listening = [(each, point) for each in self._objects for point in points if point in each.attached]
        return [handler for each, point in listening for handler in each.handlers(point)]

    def _find_overriding(self, method: Callable[..., Any]) -> Handlers:
        name = method.__name__
        return [getattr(each, name) for each in self._objects if getattr(type(each), name) is not method]
