from tests.tournament.conftest import cup, new_cup  # noqa: F401
