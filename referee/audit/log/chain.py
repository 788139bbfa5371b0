"""Reading the hash chain: each entry's shape, its link to the one before, and its private part."""

from dataclasses import dataclass
from typing import Any

from referee.audit.log.encoding import AuditError, check_plain, digest, field, fields, hex_text
from referee.rules.model.events import Event, Facts

# The signed head vouches for whole hashes. The start of each is kept only to say where a file was changed.
CHECK_DIGITS = 16

_KEYS = {"index", "time", "turn", "kind", "rule", "facts", "seat", "proof", "sealed", "private", "check"}
_PRIVATE_KEYS = {"facts", "salt", "proof"}


@dataclass(slots=True)
class LogEntry:
    index: int
    time: int  # seconds since 1970, UTC
    turn: int
    hash: str  # what a head with a count of index + 1 must carry
    event: Event  # with its private part, if the file opens it
    sealed: bool  # it has a private part, opened or not
    proof: list[Any]  # a shuffle's commitments, or the salts of the cards drawn or dealt


def entry_hash(previous: str, public: Facts) -> str:
    return digest("entry", previous, public)


def private_commitment(private: Facts) -> str:
    return digest("private", private)


def read_chain(raw_entries: list[Any]) -> list[LogEntry]:
    entries: list[LogEntry] = []
    previous, turn = "", 0
    for index, raw in enumerate(raw_entries):
        try:
            entry = _read_entry(fields(raw, _KEYS, "the entry"), index, previous, turn)
        except AuditError as error:
            raise error.at(index, turn) from None
        entries.append(entry)
        previous, turn = entry.hash, entry.turn
    return entries


def _read_entry(raw: Facts, index: int, previous: str, turn: int) -> LogEntry:
    check_plain(raw)
    if field(raw, "index", int) != index:
        raise AuditError(f"it is numbered {raw['index']}: an entry was added, removed or moved")
    public = raw.copy()
    public.pop("private", None)
    check = public.pop("check", None)
    chain_hash = entry_hash(previous, public)
    if check != chain_hash[:CHECK_DIGITS]:
        raise AuditError("it does not match its hash: it was changed after it was written")
    event = Event(field(raw, "kind", str), field(raw, "rule", str), field(raw, "facts", dict))
    if "seat" in raw:
        event.seat = field(raw, "seat", int)
    if "sealed" in raw:
        hex_text(raw["sealed"], 64, "its commitment")
    proof = _proof(raw, event.kind in ("shuffle", "draw"))
    if "private" in raw:
        private = _opened(raw)
        event.private = field(private, "facts", dict)
        proof = proof + _proof(private, event.kind == "deal")
    return LogEntry(index, field(raw, "time", int), _turn(raw, turn), chain_hash, event, "sealed" in raw, proof)


def _opened(raw: Facts) -> Facts:
    private = fields(raw["private"], _PRIVATE_KEYS, "its private part")
    if private_commitment(private) != raw.get("sealed"):
        raise AuditError("its private part is not the one that was committed to")
    hex_text(private.get("salt"), 32, "its salt")
    return private


def _proof(part: Facts, wanted: bool) -> list[Any]:
    if wanted:
        return field(part, "proof", list)
    if "proof" in part:
        raise AuditError("it has a proof where none belongs")
    return []


def _turn(raw: Facts, turn: int) -> int:
    if raw["kind"] == "turn":
        turn += 1
        if field(raw["facts"], "number", int) != turn:
            raise AuditError(f"turn {turn} should begin here")
    if field(raw, "turn", int) != turn:
        raise AuditError(f"it claims to be in turn {raw['turn']}")
    return turn
