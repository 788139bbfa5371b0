"""A club's list of members, read from an .xlsx workbook, or from CSV as spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from referee import limits
from referee.club.ladder_state import MODULES
from referee.club.names import name_key
from referee.club.workbook import BadWorkbook, Rows, read_sheets
from referee.text_files import decode

EXAMPLE = "Rung,Name,Email\n1,Ann Lee,ann@example.org"
_HEADINGS = {
    "address": r"(?:members?|players?)?(?:e?mail(?:add?ress?e?|addr|id)?|address)",
    "name": r"(?:full|players?|members?|display)?name|player|member",
    "first": r"(?:first|given|fore)name|first",
    "last": r"(?:last|family|sur)name|last",
    "rung": r"(?:ladder|current)?(?:rung|rank|ranking|position|pos|place|seed)(?:no|number)?",
    "area": r"area(?:rating)?|rating",
    "status": r"status",
    "active": r"active",
    "banzai": r"(?:owns?|has)?banzai",
    "desert war": r"(?:owns?|has)?desertwar",
}
_TOP = 20  # rows of a sheet, in which its headings are
_BLANK = ("", "-", "–", "—", "n/a", "na", "#n/a", "null", "none", "?")
_YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "x", "✓"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_STATUSES = {"active": True, "inactive": False}
_ADDRESS = re.compile(r"[^\s<>()\[\],;:\"]+@[^\s<>()\[\],;:\"]+")


class BadMemberList(ValueError):
    """The message names the line and the way to mend it."""


@dataclass(frozen=True)
class MemberRow:
    line: int
    address: str
    name: str = ""
    rung: int = 0  # 0: a member of the club, with no place on the ladder
    area: int = 0
    active: bool | None = None  # None: the file does not say
    lacks: tuple[str, ...] | None = None


@dataclass
class MemberList:
    entries: list[MemberRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was passed over


def read_members(content: bytes, is_address: Callable[[str], bool]) -> MemberList:
    """Read the whole file, or raise BadMemberList with every fault in it."""
    if len(content) > limits.MAX_SHEET_BYTES:
        raise BadMemberList(
            f"The file has more than {limits.MAX_SHEET_BYTES:,} bytes. Save only the sheet of members, as CSV."
        )
    headings, rows = _workbook_table(content) if content.startswith(b"PK\x03\x04") else _table(_decode(content))
    members, faults = MemberList(), []
    fields = [_field(heading) for heading in headings]
    if twice := [heading for heading, name in zip(headings, fields, strict=True) if name and fields.count(name) > 1]:
        raise BadMemberList(f"The columns {' and '.join(twice)} say the same thing. Rename or delete one.")
    if unused := [heading for heading, name in zip(headings, fields, strict=True) if heading and not name]:
        members.notes.append(f"Columns not read: {', '.join(unused)}.")
    last = max((line for line, cells in rows if "@" in "".join(cells)), default=0)
    for line, cells in rows:
        filled = [cell for cell in cells if cell]
        if not filled or cells == headings:
            continue
        if "@" not in "".join(cells) and _is_remark(filled, line > last):
            members.notes.append(f'Line {line} is passed over: "{filled[0][:60]}".')
            continue
        try:
            if any(cells[len(headings) :]):
                raise BadMemberList("it has more cells than there are headings; put quotes round a name with a comma")
            members.entries.append(_entry(line, dict(zip(fields, cells, strict=False)), is_address))
        except BadMemberList as fault:
            faults.append(f"Line {line}: {fault}.")
    faults += _doubles(members.entries)
    if faults or not members.entries:
        raise BadMemberList("\n".join(faults) or "The file lists nobody below its headings.")
    return members


def _is_remark(filled: list[str], below_all: bool) -> bool:
    return filled[0].startswith("#") or (below_all and (len(filled) == 1 or filled[0].lower().startswith("total")))


def _decode(content: bytes) -> str:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadMemberList("This is a workbook of the old kind, or one with a password. Save it as .xlsx or as CSV.")
    if "\0" in (text := decode(content)):
        raise BadMemberList('The file\'s characters cannot be read. Save it as "CSV UTF-8".')
    return unicodedata.normalize("NFC", text.rstrip("\x1a"))


def _table(text: str) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The headings and the numbered rows below. The separator is the one that finds the most known headings."""
    found = []
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, cells) for cells in reader]
        except csv.Error:
            continue
        found.append(rows)
    rows = _from_headings(found)
    for (above, _), (_, cells) in pairwise(rows):
        if any(re.search(r"\n.*(?:@.*[,;\t|]|[,;\t|]\S*@)", cell) for cell in cells):
            raise BadMemberList(
                f"Line {above + 1}: a quote is opened and not closed, so that it runs over other members."
            )
    return _tidied(rows)


def _workbook_table(content: bytes) -> tuple[list[str], Rows]:
    try:
        sheets = read_sheets(content)
    except BadWorkbook as fault:
        raise BadMemberList(str(fault)) from None
    if sum(any("address" in map(_field, filter(None, cells)) for _, cells in rows[:_TOP]) for rows in sheets) > 1:
        raise BadMemberList("More than one sheet has a column Email. Hide or delete all but the sheet of members.")
    rows = _from_headings(sheets)
    return _tidied([(line, [unicodedata.normalize("NFC", cell) for cell in cells]) for line, cells in rows])


def _from_headings(tables: list[Rows]) -> Rows:
    """The rows from the headings on, of the table that has the most known headings."""
    found = []
    for rows in tables:
        for at, (_, cells) in enumerate(rows):
            if "address" in (fields := set(map(_field, filter(None, cells)))):
                found.append((len(fields - {""}), rows[at:]))
                break
    if not found:
        raise BadMemberList(f"No row of headings has a column Email. The file should begin like this:\n{EXAMPLE}")
    return max(found, key=lambda each: each[0])[1]


def _tidied(rows: Rows) -> tuple[list[str], Rows]:
    (_, headings), *body = [(line, [cell and _tidy(cell) for cell in cells]) for line, cells in rows]
    return headings, body


def _tidy(cell: str) -> str:
    """A spreadsheet may guard text as ="text" or 'text."""
    shown = "".join(letter for letter in " ".join(cell.split()) if unicodedata.category(letter)[0] != "C")
    shown = re.sub(r"^=\"(.*)\"$|^'(?=[-=+@\d])(.*)", r"\1\2", shown).strip()
    return "" if shown.lower() in _BLANK else shown


def _field(heading: str) -> str:
    key = name_key(re.sub(r"\(.*\)", "", heading))
    return next((name for name, pattern in _HEADINGS.items() if re.fullmatch(pattern, key)), "")


def _entry(line: int, cells: dict[str, str], is_address: Callable[[str], bool]) -> MemberRow:
    written = cells.get("address", "")
    addresses = {each.strip("'.").lower() for each in _ADDRESS.findall(written)}
    if len(addresses) != 1 or not is_address(address := addresses.pop()):
        what = f'"{written[:60]}" is not one email address' if written else "it has no email address"
        raise BadMemberList(f"{what}; write one such as ann@example.org")
    owned = {module: _choice(cells, module, _YES_OR_NO) for module in MODULES if module in cells}
    active = _choice(cells, "status", _STATUSES) if "status" in cells else _choice(cells, "active", _YES_OR_NO)
    return MemberRow(
        line,
        address,
        cells.get("name") or " ".join(filter(None, [cells.get("first"), cells.get("last")])),
        _number(cells, "rung", "3"),
        _number(cells, "area", "1650"),
        active,
        tuple(module for module, owns in owned.items() if owns is False) if owned else None,
    )


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).lower().rstrip(".")


def _choice(cells: dict[str, str], name: str, choices: dict[str, bool]) -> bool | None:
    written = _plain(cells.get(name, ""))
    if written and written not in choices:
        yes, no = (next(word for word in choices if choices[word] is meaning) for meaning in (True, False))
        raise BadMemberList(f'under {name}, "{written[:60]}" should be {yes} or {no}')
    return choices.get(written)


def _number(cells: dict[str, str], name: str, example: str) -> int:
    """Both kinds are whole and below 10,000, so a rating of 1.650 or 1,650 can mean only one thing."""
    written = cells.get(name, "")
    text = re.sub(r"^\d(?:\.\d{1,9})?e\+0?[0-3]$", lambda found: f"{float(found[0]):g}", _plain(written))
    grouped = r"\d[ ,.'’]\d{3}|" if name == "area" else ""
    found = re.fullmatch(rf"[#+]?({grouped}\d{{1,4}})(?:[.,]0*|st|nd|rd|th)?", text, re.ASCII)
    number = int(re.sub(r"\D", "", found[1])) if found else 0
    if written and not (number or (found and name == "area")):
        raise BadMemberList(f'under {name}, "{written[:60]}" should be a whole number such as {example}')
    return number


def _doubles(entries: list[MemberRow]) -> list[str]:
    faults, seen = [], dict[tuple[str, object], int]()
    for entry in entries:
        for kind, value in ("address", entry.address), ("name", name_key(entry.name)), ("rung", entry.rung):
            if value and (first := seen.setdefault((kind, value), entry.line)) != entry.line:
                faults.append(f"Line {entry.line}: its {kind} is also that of line {first}; give each his own.")
    return faults
