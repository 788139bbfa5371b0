"""Each way of choosing a game, by mail on the embedded server, played and verified."""

import sys

import pytest

from tests.e2e.outside import COMMAND, ROOT, Player, Server, play, run
from tests.games import sized

BIDS = "scenario A german vs american with sealed bids"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")).running() as server:
        yield server


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "terms", "answers", "told"),
    [
        ("ano", "by Ano", ["choose russian", "choose B", "choose german"], "The game is scenario B, City Fight"),
        ("drawn", "random scenario", ["draw"], "The weather:"),
        ("bid", BIDS, ["bid 15 for german", "bid 5 for german", "give up 4"], "gave up Schumacher"),
    ],
)
@pytest.mark.rotated
def test_a_game_is_chosen_played_and_verified(server, tmp_path, name, terms, answers, told):
    one, other = Player(server, f"{name}1"), Player(server, f"{name}2")
    one.send(one.draft(f"challenge {other.address} {terms}"))
    one.reply("yes")
    assert other.receive().status == "invited"
    other.reply("accept")
    assert one.receive().status == "your-move"
    lines = iter(answers)
    mover, waiting = play(one, other, sized(4, 10_000), lambda report: next(lines, "auto"))
    if mover.last.status != "finished":
        mover.reply("resign")
        waiting.receive()
    assert one.last.status == other.last.status == "finished"
    for player in one, other:
        assert any(told in " ".join(mail.text.split()) for mail in player.box)
    file = tmp_path / "audit.json"
    file.write_bytes(one.last.file[1])
    assert run(COMMAND, "verify", file).returncode == 0
    assert run(sys.executable, ROOT / "verify_audit.py", file).returncode == 0
