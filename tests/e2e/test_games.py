import json
import re
import sys

import pytest

from tests.e2e.outside import COMMAND, ROOT, Server, begin, play, run


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")).running() as server:
        yield server


@pytest.mark.slow
@pytest.mark.rotated(quarter=0)
def test_a_game_from_challenge_to_result_across_a_restart(tmp_path):
    server = Server(tmp_path)
    with server.running():
        players = play(*begin(server, "ann", "bob"), until_turn=4)
    with server.running():
        one, other = play(*players)
    assert one.last.status == other.last.status == "finished"
    assert one.last.file == other.last.file

    name, content = one.last.file
    file = tmp_path / name
    verifiers = [COMMAND, "verify", file], [sys.executable, ROOT / "verify_audit.py", file]
    file.write_bytes(content)
    assert [run(*verifier).returncode for verifier in verifiers] == [0, 0]
    (secret,) = re.findall(r'"secret": ?"([0-9a-f]{64})"', content.decode())
    file.write_bytes(content.replace(secret.encode(), b"0" * 64))
    assert [run(*verifier).returncode for verifier in verifiers] == [1, 1]

    cards = {card for player in players for mail in player.box for card in mail.hand}
    marks = [player.last.message["Subject"][-17:-1] for player in players]
    hidden = [each.encode() for each in (*cards, *marks, secret)] + [bytes.fromhex(secret)]
    kept = b"".join(path.read_bytes() for path in (server.log, *server.state.rglob("*")) if path.is_file())
    assert len(cards) > 10 and one.address.encode() in kept
    assert [each for each in hidden if each in kept] == []
    assert not re.search(rb"(?i)concealed|movement|sniper|buildings", kept)


def copied(report):
    """The first order that the report offers, or all of its line-up."""
    offered = [line.partition(" (")[0] for line in re.findall(r"(?m)^  (\S.*)", report.section("WHAT YOU CAN DO"))]
    line_up = re.findall(r"(?m)^  (group .*(?:\n    .*)*)", report.section("WHAT YOU CAN DO"))
    return [" ".join(group.split()) for group in line_up] or offered[:1]


@pytest.mark.slow
@pytest.mark.rotated(quarter=0)
def test_several_turns_of_orders_copied_from_the_reports(server):
    mover, other = begin(server, "cat", "dan")
    while mover.last.turn < 7:
        orders = copied(mover.last)
        answer = mover.reply("\n".join(["Hello,", "", *orders, "", "Regards,", mover.name]))
        assert answer.status in ("waiting", "your-move"), answer
        played = " ".join(answer.section("YOUR ORDERS").partition("Played:")[2].split())
        assert orders and all(order in played for order in orders if order != "no terrain"), answer
        if answer.status == "waiting":
            mover, other = other, mover
            assert mover.receive().status == "your-move"


def log_of(player, report):
    return json.loads(player.send(player.draft("audit", report)).file[1])


def test_mail_that_must_change_nothing(server):
    mover, other = play(*begin(server, "eve", "fay"), until_turn=1)
    played = mover.draft("auto", mover.last)
    assert mover.send(played).status == "waiting"
    mover, other = other, mover
    report, waiting = mover.receive(), other.last
    before = log_of(mover, report)

    server.post(played)  # a replay, which gets no answer
    assert other.reply("pass").status == "refused" and "not your move" in other.last.text
    forged = mover.send(mover.draft("pass"))  # his From, and no mark
    assert forged.status == "refused"
    with_his_mark = other.send(other.draft("pass", report))
    assert with_his_mark.status == "refused" and not with_his_mark.hand
    assert mover.receive().status == "info"  # he is warned
    with_own_mark = mover.send(mover.draft("pass", waiting))  # the opponent's mark under his From
    assert with_own_mark.status == "refused" and not with_own_mark.hand
    assert other.receive().status == "info"

    assert log_of(mover, report) == before
    assert mover.reply("auto").status == "waiting"
