"""Which pieces make a whole copy. Only the labels count, so UIDs may have gaps, and the pieces any order."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from referee.daemon.backup.pieces import SNAPSHOT, PieceLabel


@dataclass(frozen=True)
class WholeRecord:
    label: PieceLabel
    uids: list[int]  # of its parts, in order


def whole_records(labels: Mapping[int, PieceLabel]) -> dict[str, WholeRecord]:
    """Those with all their parts, by id, newest first. Of two with one number, the first to arrive comes first."""
    parts: dict[str, dict[int, int]] = defaultdict(dict)
    for uid in sorted(labels, key=lambda uid: (-labels[uid].number, uid)):
        parts[labels[uid].record].setdefault(labels[uid].part, uid)
    found = ([uids[part] for part in sorted(uids)] for uids in parts.values())
    records = (WholeRecord(labels[uids[0]], uids) for uids in found)
    return {each.label.record: each for each in records if len(each.uids) == each.label.parts}


def back_from(records: Mapping[str, WholeRecord], newest: str) -> list[WholeRecord]:
    """The records from this one back to its snapshot, or none if one of them is missing."""
    found: list[WholeRecord] = []
    while newest != SNAPSHOT:
        record = records.get(newest)
        if not record or (found and record.label.number >= found[-1].label.number):
            return []
        found.append(record)
        newest = record.label.previous
    return found


def newest_whole(records: Mapping[str, WholeRecord]) -> list[WholeRecord]:
    return next(filter(None, (back_from(records, name) for name in records)), [])
