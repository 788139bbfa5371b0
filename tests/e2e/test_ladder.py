import pytest

from tests.e2e.outside import COMMAND, Player, Server, play, run


@pytest.mark.slow
@pytest.mark.rotated(quarter=1)
def test_join_challenge_by_the_ano_method_finish_and_the_rungs_move(tmp_path):
    with Server(tmp_path).running() as server:
        ann, bob, cat = players = [Player(server, name) for name in ("ann", "bob", "cat")]
        for rung, player in enumerate(players, 1):
            assert player.send(player.draft("ladder join")).status == "confirm"
            assert f"{rung}. {player.name} (you)" in player.reply("yes").text

        def challenge(lower, higher):
            assert lower.reply(f"ladder challenge {higher.name}").status == "waiting"
            assert higher.receive().status == "invited" and higher.reply("accept").status == "waiting"
            assert lower.receive().status == "your-move"
            lower.reply("choose scenario A")
            higher.receive()
            higher.reply("choose german")
            lower.receive()
            if lower.reply("choose american").status == "your-move":
                return lower, higher
            higher.receive()
            return higher, lower

        play(*challenge(cat, bob))
        won = "You won" in cat.last.text
        assert bob.last.status == cat.last.status == "finished"
        second, third = (cat, bob) if won else (bob, cat)
        assert f"1. Ann (you): vulnerable\n2. {second.name}, " in ann.reply("ladder").text

        challenge(second, ann)  # whoever won that game, this one moves rungs
        assert f"{second.name} from 2 to 1" in " ".join(ann.reply("resign").text.split())
        shown = run(COMMAND, "ladder", "show", "--state", server.state).stdout
        assert [line.split()[1] for line in shown.splitlines()] == [second.name, "Ann", third.name]
