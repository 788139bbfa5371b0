"""Lists of members in .xlsx files."""

from random import Random

import pytest

from referee.club.member_csv import BadMemberList, read_members
from referee.mail.parse.headers import is_address
from tests.club.workbooks import with_part, workbook

ROWS = [["Our club"], [], ["Rung", "Name", "Email", "AREA", "Active"], [1, "Zoë, Jr", "zoe@a.test", 1650.0, True]]
BOOK, SHEET = workbook([["Minutes"]], ROWS), "xl/worksheets/sheet2.xml"


def test_a_workbook_gives_what_its_csv_gives():
    csv = 'Our club\n\nRung,Name,Email,AREA,Active\n1,"Zoë, Jr",zoe@a.test,1650,yes\n'
    assert read_members(BOOK, is_address) == read_members(csv.encode(), is_address)


def test_the_shell_imports_one(club, tmp_path):
    (tmp_path / "club.xlsx").write_bytes(BOOK)
    assert club.host("ladder", "import", tmp_path / "club.xlsx").exit_code == 0 and club.rungs == "Zoë, Jr"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml + b" " * 11_000_000, "too big once it is unpacked"),
        (lambda xml: xml.replace(b"</sheetData>", b"<row/>" * 300_000 + b"</sheetData>"), "too big"),
        (lambda xml: xml.replace(b'<row r="4"', b'<row r="900000"'), "more than 5,000 rows"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "cannot be read"),
        (lambda xml: xml[:300], "cannot be read"),
    ],
)
def test_a_huge_or_damaged_workbook_is_refused(change, cause):
    with pytest.raises(BadMemberList, match=cause):
        read_members(with_part(BOOK, SHEET, change), is_address)


def test_two_sheets_of_addresses_are_asked_about():
    with pytest.raises(BadMemberList, match="More than one sheet"):
        read_members(workbook(ROWS, ROWS), is_address)


def test_fuzz_of_a_sheet_gives_members_or_a_plain_refusal():
    chance, refused = Random(1), 0

    def damage(xml):
        at = chance.randrange(len(xml))
        return xml[:at] + chance.choice([b"", b"9", b"<", b'"', b"ZZ"]) + xml[at + 1 :]

    for _ in range(25):
        try:
            assert read_members(with_part(BOOK, SHEET, damage), is_address).entries
        except BadMemberList:
            refused += 1
    assert 0 < refused < 25
