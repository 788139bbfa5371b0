"""Every format that was ever released still opens, and its game goes on from the reports that its players hold."""

import shutil
from contextlib import closing
from datetime import timedelta

import pytest

from referee import audit
from tests.desk.post import Mail, Post, play
from tests.hosting.keep_format import FORMATS, NAMES, current


@pytest.mark.parametrize("folder", sorted({current(), *FORMATS.glob("[0-9]*")}), ids=lambda folder: folder.name)
def test_a_kept_game_is_played_to_its_result(folder, tmp_path):
    assert folder.is_dir(), "run python -m tests.hosting.keep_format"
    with closing(Post(shutil.copytree(folder / "state", tmp_path / "state"))) as post:
        post.now += timedelta(days=1)
        players = [post.player(name) for name in NAMES]
        for name, player in zip(NAMES, players, strict=True):
            player.box.append(Mail((folder / f"{name}.eml").read_bytes(), False))
        heads = [audit.find_heads(player.report.text)[-1] for player in players]
        play(*players)
    last = players[0].report
    verdict = audit.verify(last.files[f"{last.game}.audit.json"])
    assert verdict.head.over and verdict.head.count > max(head.count for head in heads)
    assert all(head.signed_by(verdict.key) and verdict.entries[head.count - 1].hash == head.hash for head in heads)
