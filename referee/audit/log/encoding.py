"""Canonical JSON and hashing, and strict reading of untrusted values."""

import hashlib
import json
import re
from collections.abc import Set
from dataclasses import dataclass
from typing import Any, TypeVar

from referee.rules.model.events import Facts

FORMAT = "upfront-audit"
VERSION = 1
MAX_DEPTH = 32
MAX_NUMBER = 2**53 - 1  # so that a verifier in any language holds every number exactly
GAME_ID = r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}"

T = TypeVar("T")

_DOMAIN = f"{FORMAT}/{VERSION}"
_HEX = re.compile("[0-9a-f]*")
_TYPE_NAMES = {int: "a whole number", str: "text", list: "a list", dict: "an object", bool: "true or false"}

canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False).encode


class AuditError(Exception):
    """A check has failed. Its text is one line, safe to print."""

    def __init__(self, reason: str, entry: int | None = None, turn: int | None = None) -> None:
        super().__init__(reason if entry is None else f"entry {entry}, turn {turn}: {reason}")
        self.reason, self.entry, self.turn = reason, entry, turn

    def at(self, entry: int, turn: int) -> "AuditError":
        return AuditError(self.reason, entry, turn)


@dataclass
class Repeated:
    """Stands in for an object that gives a key twice, until we know which entry it is in."""

    key: str


def message(label: str, *parts: object) -> bytes:
    """The bytes to hash or sign. The label keeps one use from passing for another."""
    return canonical([_DOMAIN, label, *parts]).encode()


def digest(label: str, *parts: object) -> str:
    return hashlib.sha256(message(label, *parts)).hexdigest()


def quoted(text: str) -> str:
    """Text from a file, made short and harmless for a terminal."""
    return canonical(text if len(text) <= 40 else text[:40] + "...")


def check_plain(value: object, depth: int = 1) -> None:
    """Refuse whatever two readers of JSON might take differently."""
    if isinstance(value, dict):
        if not all(isinstance(key, str) for key in value):
            raise AuditError("a key is not text")
        value = list(value.values())
    if isinstance(value, (list, tuple)):
        if depth > MAX_DEPTH:
            raise AuditError(f"values are nested more than {MAX_DEPTH} deep")
        for item in value:
            if not (isinstance(item, str) or (isinstance(item, int) and abs(item) <= MAX_NUMBER)):
                check_plain(item, depth + 1)
    elif isinstance(value, Repeated):
        raise AuditError(f"the key {quoted(value.key)} is given twice")
    elif value is not None:
        raise AuditError("a value is not text, a whole number below 2^53, a list or an object")


def fields(value: object, known: Set[str], what: str) -> Facts:
    """The value as an object with no key but the known ones."""
    if isinstance(value, Repeated):
        raise AuditError(f"{what} gives the key {quoted(value.key)} twice")
    if not isinstance(value, dict):
        raise AuditError(f"{what} is missing or not an object")
    if not value.keys() <= known:
        raise AuditError(f"{what} has the unknown key {quoted(min(value.keys() - known))}")
    return value


def field(source: Facts, name: str, kind: type[T]) -> T:
    value = source.get(name)
    if type(value) is not kind:  # not isinstance: true must not pass for 1
        raise AuditError(f'"{name}" is missing or not {_TYPE_NAMES[kind]}')
    return value


def hex_text(value: Any, digits: int, what: str) -> str:
    if not (isinstance(value, str) and len(value) == digits and _HEX.fullmatch(value)):
        raise AuditError(f"{what} is not {digits} lower-case hex digits")
    return value
