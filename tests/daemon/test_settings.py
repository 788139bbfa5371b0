from datetime import timedelta
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from referee.daemon.settings import SETTINGS_FILE, Settings, SettingsError
from referee.mail.transport.account import Account
from referee.store.keys import RootKeys
from tests.daemon.tiny import app
from tests.servers import free_ports


def test_init_asks_nothing_and_the_environment_overrides_the_file(tmp_path, monkeypatch):
    server = f"ref@a.test:hunter2@127.0.0.1:{free_ports()}"
    given = {"ADDRESS": "Ref@a.test", "IMAP_URL": f"imaps://{server}", "SMTP_URL": f"smtp://{server}"}
    environment = {"REFEREE_STATE": str(tmp_path), **{f"REFEREE_{k}": v for k, v in given.items()}}
    result = CliRunner().invoke(app, ["init"], env=environment)
    assert result.exit_code == 0 and "Nothing answers at 127.0.0.1" in result.output
    keys = RootKeys.load(tmp_path).dump()
    assert CliRunner().invoke(app, ["init"], env=environment).exit_code == 0
    assert RootKeys.load(tmp_path).dump() == keys
    monkeypatch.setenv("REFEREE_SEND_LIMIT", "100, 5/minute")
    loaded = Settings.load(tmp_path)
    assert (loaded.address, loaded.access, loaded.accounts()[1].password) == ("ref@a.test", "auto", "hunter2")
    assert loaded.limits == {timedelta(days=1): 100, timedelta(minutes=1): 5}
    assert "hunter2" not in result.output + repr(loaded) + repr(loaded.accounts())
    assert (tmp_path / SETTINGS_FILE).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('imap_url = "http://ann:hunter2@a.test"', "REFEREE_IMAP_URL.*should look like imaps://"),
        ("imap_url = hunter2", "line 1"),
        ('pasword = "hunter2"', "pasword.* is not a setting"),
        ('send_limit = "0/week"', "should be none"),
        ('oauth_refresh_token = "hunter2"', "OAuth2 needs"),
        ('sender_check = "provider"', "needs provider_name"),
        ('address = "a@a.test"\nhost_address = "a@a.test"', r"a\+referee@a.test"),
        ("format = 2", "newer release"),
    ],
)
def test_a_bad_setting_is_named_but_not_shown(tmp_path, text, words):
    (tmp_path / SETTINGS_FILE).write_text(text)
    with pytest.raises(SettingsError, match=words) as refusal:
        Settings.load(tmp_path)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("command", ["serve", "queue", "doctor", "rotate-key"])
def test_commands_send_the_host_to_init(tmp_path, command):
    result = CliRunner().invoke(app, [command, "--state", str(tmp_path / "none")])
    assert result.exit_code == 1 and "referee init" in result.output


PRINTABLE = st.text(st.characters(min_codepoint=32, exclude_categories=["Cs"]))


@settings(derandomize=True, deadline=None, max_examples=50)
@given(PRINTABLE, PRINTABLE)
def test_any_login_survives_a_url(user, password):
    account = Account.parse(f"smtp://{quote(user)}:{quote(password)}@[::1]", "smtp")
    assert account == Account("::1", 587, user, password, "starttls")


@settings(derandomize=True, deadline=None)
@given(st.text("a:@/%0[]9\n"))
def test_no_url_turns_tls_off(rest):
    try:
        assert Account.parse(f"imap://{rest}", "imap").security == "starttls"
    except ValueError as refusal:
        assert str(refusal).startswith(("should look like", "has a control character"))
