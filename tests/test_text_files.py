"""Files as editors save them give what the clean file gives."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from referee import audit
from referee.cli import app
from referee.text_files import decode_toml

ROOT = Path(__file__).parent.parent


def typeset(text):
    return re.sub(r'"([^"\n]*)"', r"“\1”", text).replace(" = ", "\xa0= ")


SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "word processor": lambda text: typeset(text).encode(),
    "word processor on Windows": lambda text: typeset(text).encode("cp1252"),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_toml(saved):
    text = 'name = "Zoë\'s hill" # it\'s "high"\nmen = ["a", "b"]\n'
    assert tomllib.loads(decode_toml(saved(text))) == {"name": "Zoë's hill", "men": ["a", "b"]}


def test_single_curly_quotes_round_an_apostrophe():
    assert tomllib.loads(decode_toml("name = ‘Ivan’s hill’".encode())) == {"name": "Ivan’s hill"}


def test_good_toml_is_never_changed():
    text = 'a = "“x”\xa0\\"’" # “\nb = \'“y”\'\nc = """\n“z” "q"\n"""\nd = \'\'\'\n‘w’\n\'\'\'\n'
    assert len(tomllib.loads(text)) == 4
    assert decode_toml(text.encode()) == text


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_case_file(saved, tmp_path):
    text = "case:" + (ROOT / "cases/36-entrenchments.case").read_text().split("\ncase:")[1]
    (tmp_path / "mine.case").write_bytes(saved(text.replace(": ", ":\xa0")))
    assert "Cases that hold: 1. Cases that fail: 0." in CliRunner().invoke(app, ["judge", str(tmp_path)]).output


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_an_audit_file(codec, tmp_path):
    manual = (ROOT / "docs/developers/audit-format.md").read_text()
    text = re.search(r'(?s)\{"format":"upfront-audit".*?\n```', manual)[0][:-3]
    (file := tmp_path / "game.audit.json").write_bytes(text.replace("\n", "\r\n").encode(codec))
    assert audit.verify(file.read_bytes()).head == audit.verify(text.encode()).head
    assert subprocess.run([sys.executable, ROOT / "verify_audit.py", file], capture_output=True).returncode == 0
