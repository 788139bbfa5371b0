"""`referee init` and `doctor` as a host runs them, against stand-ins for his provider."""

import base64
import hashlib
import json
import ssl
import subprocess
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from typer.testing import CliRunner

from referee.cli import app, init_questions
from referee.daemon.providers import PRESETS
from referee.daemon.settings import SETTINGS_FILE, Settings
from referee.mail.local_server.server import local_server
from referee.mail.transport.account import Account
from referee.mail.transport.imap import Imap, ImapRefused
from referee.mail.transport.smtp import Never, Smtp
from tests.daemon.tiny import in_background

ANN = "ann@local.test"


@pytest.fixture
def provider(tmp_path, monkeypatch):
    """Whatever servers are named, the embedded one answers. It checks the password, and may have quirks."""
    log_in, authenticate, send = Imap.log_in, Imap._authenticate, Smtp.send
    provider = SimpleNamespace(password="secret", tags="inbox", sender=None, tried=[], state=tmp_path / "state")

    async def redirected(imap, tokens):
        imap._account = replace(server.imap(ANN), password=imap._account.password)
        await log_in(imap, tokens)

    async def checked(imap, tokens):
        provider.tried.append(await tokens.get() if tokens else imap._account.password)
        if provider.tried[-1] != provider.password:
            raise ImapRefused("refused", "[AUTHENTICATIONFAILED] no")
        imap._account = server.imap(ANN)
        await authenticate(imap, None)

    async def quirky(smtp, to, raw):
        if "+" in to and provider.tags == "refused":
            raise Never("SMTP 550")
        if provider.sender:
            raw = raw.replace(f"<{smtp._sender}>".encode(), f"<{provider.sender}>".encode())
        await send(smtp, "elsewhere@local.test" if "+" in to and provider.tags == "lost" else ANN, raw)

    def run(*words, answers=()):
        typed = "".join(f"{answer}\n" for answer in answers)
        return CliRunner().invoke(app, [*words, "--state", str(provider.state)], input=typed)

    start = Smtp.__init__
    monkeypatch.setattr(Smtp, "__init__", lambda smtp, account, sender, tokens: start(smtp, server.smtp(), sender))
    monkeypatch.setattr(Imap, "log_in", redirected)
    monkeypatch.setattr(Imap, "_authenticate", checked)
    monkeypatch.setattr(Smtp, "send", quirky)
    provider.run, provider.settings = run, lambda: Settings.load(provider.state)
    provider.account = lambda: provider.settings().accounts()[0]
    with in_background(local_server()) as server:
        yield provider


def test_a_personal_account_with_a_slip_in_the_address_and_the_password(provider):
    provider.password = 'p@ss/w"ord'
    answers = ["ann at home", ANN, "y", "", "", "hunter2", "", "", provider.password]
    result = provider.run("init", "--preset", "gmail", answers=answers)
    assert result.exit_code == 0, result.output
    assert "should be a plain address" in result.output and "refused the login" in result.output
    assert "p@ss" not in result.output and "hunter2" not in result.output
    settings = provider.settings()
    assert (settings.address, settings.host_address, settings.reply_tags) == ("ann+referee@local.test", ANN, True)
    assert provider.account() == Account("imap.gmail.com", 993, ANN, provider.password, "tls")


@pytest.mark.parametrize(
    ("pasted", "password"),
    [("abcd efgh\xa0ijkl mnop ", "abcdefghijklmnop"), ("this very long word", "this very long word"), (" a b", "a b")],
)
def test_a_password_pasted_with_spaces(provider, pasted, password):
    provider.password = password
    result = provider.run("init", "--preset", "gmail", answers=[ANN, "n", "", "", pasted])
    assert (result.exit_code, provider.account().password) == (0, password)


def test_the_answers_so_far_are_kept_when_he_breaks_off(provider):
    first = ["other", ANN, "20/day", "imap.a.test", "smtp://smtp.a.test", "n", "me@a.test", "ann", "hunter2"]
    assert provider.run("init", answers=first).exit_code == 1
    assert not any(b"hunter2" in path.read_bytes() for path in provider.state.iterdir())
    assert provider.run("init", answers=[""] * 8 + ["secret"]).exit_code == 0
    assert (provider.settings().send_limit, provider.settings().host_address) == ("20/day", "me@a.test")
    assert provider.account() == Account("imap.a.test", 993, "ann", "secret", "tls")
    assert not (provider.state / init_questions.ANSWERS_FILE).exists()
    provider.password = "changed"
    assert provider.run("init", "--sign-in", answers=["", "changed"]).exit_code == 0
    assert provider.account() == Account("imap.a.test", 993, "ann", "changed", "tls")


def test_he_may_keep_a_login_that_does_not_work_yet(provider):
    result = provider.run("init", "--preset", "yahoo", answers=[ANN, "n", "", "", "later", "n"])
    assert (result.exit_code, provider.account().password, provider.settings().reply_tags) == (0, "later", False)


def test_init_finds_that_tags_do_not_arrive(provider):
    provider.tags = "refused"
    answers = [ANN, "y", "", "", "secret", "", "club@local.test"]
    result = provider.run("init", "--preset", "fastmail", answers=answers)
    assert "an alias that reaches this mailbox" in result.output
    assert (provider.settings().address, provider.settings().reply_tags) == ("club@local.test", False)


@pytest.mark.parametrize("tags", ["refused", "lost"])
def test_doctor_turns_off_tags_that_do_not_arrive(provider, monkeypatch, tags):
    provider.run("init", "--preset", "fastmail", answers=[ANN, "n", "", "", "secret"])
    file, provider.tags = provider.state / SETTINGS_FILE, tags
    file.write_text(file.read_text() + "# my own note")
    assert provider.settings().reply_tags
    result = provider.run("doctor", "--wait", "0.7")
    assert result.exit_code == 0 and "reply_tags = false is now in" in result.output, result.output
    assert not provider.settings().reply_tags and "# my own note\n" in file.read_text()
    monkeypatch.setenv("REFEREE_REPLY_TAGS", "true")
    assert "Set reply_tags = false" in provider.run("doctor", "--wait", "0.7").output


def test_doctor_notices_a_rewritten_from(provider):
    provider.run("init", "--preset", "gmail", answers=[ANN, "y", "", "", "secret"])
    assert "changes the referee's From" not in provider.run("doctor").output
    provider.sender = ANN
    assert f"changes the referee's From to {ANN}" in provider.run("doctor").output


@pytest.fixture
def oauth(provider, tmp_path, monkeypatch):
    """A token server over TLS, which checks PKCE; and a host who signs in with his browser."""
    oauth, key, cert = SimpleNamespace(links=[], forms=[], slips=[]), tmp_path / "key.pem", tmp_path / "cert.pem"

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
            oauth.forms.append(form)
            proof = base64.urlsafe_b64encode(hashlib.sha256(form.get("code_verifier", "").encode()).digest())
            signed_in = form.get("code") == "4/c" and proof.decode().rstrip("=") == oauth.links[-1]["code_challenge"]
            answer = {"access_token": "access", "token_type": "Bearer", "expires_in": 3600}
            if "/common/" in self.path:
                answer = {"error": "invalid_request", "error_description": "AADSTS50194: not multi-tenant"}
            elif signed_in:
                answer["refresh_token"] = f"granted{len(oauth.links)}"
            elif not form.get("refresh_token", "").startswith("granted"):
                answer = {"error": "invalid_grant"}
            self.send_response(400 if "error" in answer else 200)
            self.send_header("Content-Length", str(len(body := json.dumps(answer).encode())))
            self.end_headers()
            self.wfile.write(body)

    def visit(link):
        oauth.links.append(dict(parse_qsl(urlsplit(link).query), path=urlsplit(link).path))
        query = oauth.slips.pop(0) if oauth.slips else f"state={oauth.links[-1]['state']}&code=4%2Fc"
        return f" localhost/?{query}# "

    options = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", "req", "-x509", *options.split(), "-keyout", key, "-out", cert], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(cert, key)
    monkeypatch.setenv("SSL_CERT_FILE", str(cert))
    monkeypatch.setattr(init_questions, "_visit", visit)
    provider.password = "access"
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        for name, preset in PRESETS.items():
            if how := preset.sign_in:
                url = f"https://127.0.0.1:{server.server_port}{urlsplit(how.token_url).path}"
                monkeypatch.setitem(PRESETS, name, replace(preset, sign_in=replace(how, token_url=url)))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield oauth
        server.shutdown()


def test_signing_in_to_google_and_again_later(provider, oauth):
    oauth.slips = ["error=access_denied", "state=another&code=4%2Fc"]
    answers = [ANN, "n", "", "", "app", "hush", "", "", "", ""]
    result = provider.run("init", "--preset", "gmail", "--oauth", answers=answers)
    assert result.exit_code == 0 and "access_denied" in result.output and "not the whole address" in result.output
    assert "hush" not in result.output and "granted3" not in result.output
    assert (oauth.links[-1]["scope"], oauth.links[-1]["access_type"]) == ("https://mail.google.com/", "offline")
    assert {(form["client_id"], form["client_secret"]) for form in oauth.forms} == {("app", "hush")}
    assert provider.settings().oauth_refresh_token.get_secret_value() == "granted3"
    assert provider.run("doctor").exit_code == 0
    assert provider.run("init", "--sign-in", answers=["", "", ""]).exit_code == 0
    assert oauth.forms[-1]["client_secret"] == "hush"
    assert provider.settings().oauth_refresh_token.get_secret_value() == "granted4"


def test_signing_in_to_microsoft_with_a_single_tenant_app(provider, oauth):
    answers = [ANN, "y", "", "", "common", "app", "", "local.test", "", ""]
    result = provider.run("init", "--preset", "microsoft", answers=answers)
    assert result.exit_code == 0 and "for one tenant only" in result.output
    assert oauth.links[-1]["path"] == "/local.test/oauth2/v2.0/authorize" and "SMTP.Send" in oauth.links[-1]["scope"]
    assert "client_secret" not in oauth.forms[-1] and "/local.test/" in provider.settings().oauth_token_url
    assert not provider.settings().reply_tags  # ann+referee has used the one + that Exchange may take


def test_an_outlook_com_address_gets_its_own_limit(provider, oauth):
    provider.run("init", "--preset", "microsoft", answers=["a@hotmail.co.uk", "n", "", "", "app", ""])
    assert provider.settings().send_limit == "250/day,25/minute" and "/consumers/" in oauth.links[-1]["path"]
