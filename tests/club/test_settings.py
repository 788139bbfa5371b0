import pytest

from referee.daemon.serve import real_desk
from referee.daemon.settings import SETTINGS_FILE, Settings, SettingsError
from referee.store.keys import RootKeys


def test_the_clubs_house_rules_reach_the_desk(tmp_path):
    (tmp_path / SETTINGS_FILE).write_text('house_rules = "random first side"')
    desk = real_desk(tmp_path, Settings.load(tmp_path), RootKeys.generate())
    assert desk._config.house_rules == "random first side"


def test_an_unknown_house_rule_stops_the_start(tmp_path):
    (tmp_path / SETTINGS_FILE).write_text('house_rules = "free beer"')
    with pytest.raises(SettingsError, match=r"REFEREE_HOUSE_RULES.*choose from .*random first side"):
        Settings.load(tmp_path)


def test_the_ladders_numbers_are_settings(tmp_path, monkeypatch):
    (tmp_path / SETTINGS_FILE).write_text('ladder_reach_least = "7"')
    monkeypatch.setenv("REFEREE_LADDER_FALL_MOST", "2")
    numbers = real_desk(tmp_path, Settings.load(tmp_path), RootKeys.generate())._config.ladder
    assert (numbers.ladder_reach_least, numbers.ladder_fall_most, numbers.ladder_drop_most) == (7, 2, 10)
    monkeypatch.setenv("REFEREE_LADDER_REACH_DIVISOR", "0")
    with pytest.raises(SettingsError, match="ladder_reach_divisor"):
        Settings.load(tmp_path)
