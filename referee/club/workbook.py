"""The rows of an .xlsx workbook, as text. One that would take long to read is refused before it is parsed."""

import io
import warnings
from contextlib import closing
from zipfile import ZipFile

from referee import limits

_MOST_COUNTED = 3 * 2**20  # empty rows too: LibreOffice may end a sheet with a formatted row 1,048,576
Rows = list[tuple[int, list[str]]]  # each with its number


class BadWorkbook(ValueError):
    """The message names the cause and the way to mend it."""


def read_sheets(content: bytes) -> list[Rows]:
    """Each visible sheet. A formula gives the value that it had when the file was saved."""
    try:
        _check_size(content)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            return _sheets(content)
    except BadWorkbook:
        raise
    except Exception:  # a damaged file can fail anywhere in the zip, XML and workbook readers
        raise BadWorkbook("This file cannot be read as a workbook. Save it again, as .xlsx or as CSV.") from None


def _check_size(content: bytes) -> None:
    """The zip reader gives no more of a part than its stated size, so a false size gains nothing."""
    with ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        too_big = len(parts) > limits.MAX_SHEET_PARTS or sum(p.file_size for p in parts) > limits.MAX_SHEET_UNPACKED
        if too_big or sum(archive.read(part).count(b"<") for part in parts) > limits.MAX_SHEET_TAGS:
            raise BadWorkbook("This workbook is too big once it is unpacked. Save only the sheet of members, as CSV.")


def _sheets(content: bytes) -> list[Rows]:
    from openpyxl import load_workbook  # slow to import; it parses with defusedxml, which refuses XML entities

    with closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)) as book:
        if len(book.sheetnames) > limits.MAX_SHEETS:
            raise BadWorkbook(f"This workbook has more than {limits.MAX_SHEETS} sheets. Save only that of members.")
        sheets, characters, counted = list[Rows](), 0, 0
        for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
            sheets.append([])
            sheet.reset_dimensions()  # the size that it states may be false
            for number, row in enumerate(sheet.iter_rows(max_col=limits.MAX_SHEET_COLUMNS, values_only=True), 1):
                counted += 1
                if filled := row.count(None) < len(row):
                    sheets[-1].append((number, cells := ["" if cell is None else str(cell) for cell in row]))
                    characters += sum(map(len, cells))  # many cells can share one long text
                if (
                    (filled and number > limits.MAX_SHEET_ROWS)
                    or counted > _MOST_COUNTED
                    or characters > limits.MAX_SHEET_BYTES
                ):
                    raise BadWorkbook(
                        f"This workbook has more than {limits.MAX_SHEET_ROWS:,} rows, or too much text. "
                        "Save only the members, as CSV."
                    )
        return sheets
