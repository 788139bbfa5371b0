"""The audit file: one JSON object, written with an entry to a line."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

from referee.audit.log.encoding import FORMAT, VERSION, AuditError, Repeated, canonical, field, fields, hex_text
from referee.audit.log.heads import Head
from referee.rules.model.events import Facts

MAX_BYTES = 16 * 2**20  # a whole game is about 1 MB


def file_name(game: str) -> str:
    return f"{game}.audit.json"


def visible(entries: Iterable[str], head: Head, seat: int | None) -> tuple[int | None, list[Facts]]:
    """A file's seat and entries: the log as a seat, or with None an onlooker, may see it. At the end all see all."""
    log = [json.loads(entry) for entry in entries]
    if len(log) != head.count:
        raise ValueError(f"the head covers {head.count} entries, but {len(log)} were given")
    if not head.over:
        for entry in log:
            if seat is None or entry.get("seat") != seat:
                entry.pop("private", None)
    # A file names a seat only if it opens something to that seat alone, so that the name can be checked.
    if head.over or not any("private" in entry for entry in log):
        seat = None
    return seat, log


def export(entries: Iterable[str], head: Head, seat: int | None) -> bytes:
    """The audit file for a seat, or with None for an onlooker."""
    seat, log = visible(entries, head, seat)
    lines = ",\n".join(map(canonical, log))
    return (
        f'{{"format":"{FORMAT}","version":{VERSION},"seat":{canonical(seat)},"entries":[\n'
        f'{lines}\n],"head":{canonical(asdict(head))}}}\n'
    ).encode()


def read_file(path: Path) -> bytes:
    """A file's bytes. Of one that is too big, only enough is read to tell."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise AuditError(f"the file cannot be read: {error.strerror}") from None


def parse(data: bytes) -> tuple[int | None, list[Any], object]:
    """The seat, entries and head of an audit file, none of them checked against another yet."""
    document = load(data)
    if not isinstance(document, Repeated):
        _check_format(document)
    top = fields(document, {"format", "version", "seat", "entries", "head"}, "the file")
    seat = None if top.get("seat", "missing") is None else field(top, "seat", int)
    if not field(top, "entries", list):
        raise AuditError('"entries" is empty')
    if "head" not in top:
        raise AuditError("the signed head is missing")
    return seat, top["entries"], top["head"]


def read_head(raw: object) -> Head:
    head = fields(raw, {"game", "count", "hash", "over", "signature"}, "it")
    return Head(
        field(head, "game", str),
        field(head, "count", int),
        field(head, "hash", str),
        field(head, "over", bool),
        hex_text(head.get("signature"), 128, "its signature"),
    )


def _check_format(document: object) -> None:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise AuditError(f'this is not an audit file: its "format" is not "{FORMAT}"')
    if field(document, "version", int) != VERSION:
        raise AuditError(f'its "version" is not {VERSION}: a newer release of the referee may read it')


def load(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise AuditError(f"this is not an audit file: it is larger than {MAX_BYTES // 2**20} MiB")
    try:
        return json.loads(data, object_pairs_hook=_object, parse_int=_number)
    except json.JSONDecodeError as error:
        raise AuditError(f"the file is cut short or is not JSON, at line {error.lineno}") from None
    except UnicodeDecodeError:
        raise AuditError("this is not an audit file: it is not UTF-8 text. Save it again from the mail") from None
    except RecursionError:
        raise AuditError("this is not an audit file: it is nested too deeply") from None


def _object(pairs: list[tuple[str, Any]]) -> Facts | Repeated:
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        return Repeated(next(key for key, following in pairwise(keys) if key == following))
    return found


def _number(digits: str) -> int | float:
    """Read a JSON integer. One that the format forbids becomes a float, to be refused once its entry is known."""
    return float(digits) if digits == "-0" or len(digits) > 17 else int(digits)
