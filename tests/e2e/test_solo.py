"""A solo game of each kind, by mail, to its end."""

import sys

import pytest

from tests.e2e.outside import COMMAND, ROOT, Player, Server, run

pytestmark = pytest.mark.slow


@pytest.mark.rotated(quarter=3)
@pytest.mark.parametrize(
    "challenge", ["solo scenario C american defender vs german", "nagel scenario A german vs american"]
)
def test_it_is_played_out_and_verifies(tmp_path, challenge):
    with Server(tmp_path).running() as server:
        ann = Player(server, "ann")
        ann.send(ann.draft(f"challenge {challenge}"))
        ann.reply("yes")
        while ann.last.status == "your-move":
            ann.reply("auto")
    assert ann.last.status == "finished" and ann.last.turn > 5
    assert any("[Nagel 49.51]" in " ".join(mail.text.split()) for mail in ann.box) == challenge.startswith("nagel")
    name, content = ann.last.file
    file = tmp_path / name
    file.write_bytes(content)
    for verifier in [COMMAND, "verify", file], [sys.executable, ROOT / "verify_audit.py", file]:
        result = run(*verifier)
        assert result.returncode == 0, result.stdout + result.stderr
