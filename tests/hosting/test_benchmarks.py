"""Each part of `make bench`, and each other benchmark, still runs. They are cut to the least size."""

from functools import partial

import pytest

from bench import costly_mail, players, reports, scale, shuffles, standing, verifying, wire, workers
from tests.servers import ROOT, Postgres, started

pytestmark = pytest.mark.slow
TINY = {
    wire: {"GAMES": 2, "AT_ONCE": 2, "ROUNDS": 1, "TURNS": 2, "IN_A_ROW": 1, "AFTER_A_PAUSE": 1}
    | {"ENDINGS": 1, "ENDED_AT_TURN": 2, "AUTOMATIC_TURNS": 1},
    workers: {"WARM_UP": 1, "MAILS": 2},
    scale: {"FEW": 2, "MANY": 4, "BACKLOG": 4, "GAMES": 1, "STORED_AT_TURN": 1},
    reports: {"GAMES": reports.GAMES[:1]},
    shuffles: {"SHUFFLES": 1000},
    verifying: {"GAMES": 1},
}


@pytest.fixture(autouse=True)
def tiny(monkeypatch):
    for module, sizes in TINY.items():
        for name, size in sizes.items():
            monkeypatch.setattr(module, name, size)


def against_the_bot(server, folder):
    assert min(wire.measure(server(), folder)[:3]) > 0


def turn_costs(server, folder):
    assert min(scale.turn_costs(folder, scale.Store(folder / "large", scale.MANY))) > 0


def memory(server, folder):
    assert scale.memory(server(), scale.Store(folder / "large", scale.MANY), answered=1) > 0


def two_workers(server, folder):
    with started(Postgres) as postgres:
        assert workers.measure(server(), postgres, folder) > 0


def costly(server, folder):
    assert min(costly_mail.measure("standing orders")) > 0


def random_play(server, folder):
    assert min(players.referee_rate(0), players.chess_rate(0)) > 0


def the_rest(server, folder):
    reports.main()
    standing.main(1)
    verifying.replay()
    assert shuffles.uniform() and verifying.ratio("random") > 0


@pytest.mark.rotated
@pytest.mark.parametrize("part", [against_the_bot, turn_costs, memory, two_workers, costly, random_play, the_rest])
def test_it_runs(request, tmp_path, part):
    if part in (against_the_bot, memory, two_workers) and not ROOT:
        pytest.skip("needs Postfix, and so root")
    part(partial(request.getfixturevalue, "mail_server"), tmp_path)
