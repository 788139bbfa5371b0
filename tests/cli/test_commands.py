import pytest

from referee.cli import COMMANDS, GROUPS, build_app


def test_two_commands_of_one_name_are_refused():
    def verify(): ...

    def ladder(): ...

    with pytest.raises(ValueError, match="two commands are named ladder, verify"):
        build_app([*COMMANDS, verify, ladder], GROUPS)
