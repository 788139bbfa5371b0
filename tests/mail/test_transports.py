import asyncio
import json
import threading
from base64 import b64decode
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

import pytest
from aiosmtpd.smtp import SMTP, AuthResult

from referee.mail.local_server.server import ADDRESS, local_server
from referee.mail.transport import imap as imap_module
from referee.mail.transport.account import Account, MailError
from referee.mail.transport.imap import find_folder, open_imap
from referee.mail.transport.oauth import OAuthClient, Tokens
from referee.mail.transport.smtp import Smtp

LONG_AGO = date(2020, 1, 1)


async def test_no_password_is_sent_where_starttls_is_missing():
    async with local_server() as server:
        with pytest.raises(MailError, match="offers no STARTTLS"):
            await Smtp(replace(server.smtp(), security="starttls"), ADDRESS).connect()
        with pytest.raises(MailError, match="offers no STARTTLS"):
            await open_imap(replace(server.imap(), security="starttls")).__aenter__()


async def test_idle_wakes_for_mail_whether_it_came_before_or_during():
    async with local_server() as server, open_imap(server.imap()) as imap, asyncio.timeout(30):
        with closing(Smtp(server.smtp(), ADDRESS)) as smtp:
            await imap.select("INBOX")
            assert await imap.after(0, LONG_AGO) == []
            await smtp.send(ADDRESS, b"Subject: (one\r\n\r\n")
            await imap.wait(600)
            assert await imap.after(0, LONG_AGO) == [1]
            assert await imap.after(1, LONG_AGO) == []
            await asyncio.gather(imap.wait(600), smtp.send(ADDRESS, b"Subject: two\r\n\r\n"))
            assert list(await imap.summaries([1, 2])) == [1, 2]


@asynccontextmanager
async def scripted(**answers):
    """An IMAP server that says OK to everything, after whatever `answers` does for that command."""

    async def session(reader, writer):
        writer.write(b"* OK ready\r\n")
        while line := await reader.readline():
            tag, name, *words = line.decode().split()
            if name == "CAPABILITY":
                writer.write(b"* CAPABILITY IMAP4rev1 IDLE\r\n")
            elif name == "SELECT":
                writer.write(b"* OK [UIDVALIDITY 7] fine\r\n")
            result = await answers[name](reader, writer, words) if name in answers else "OK"
            writer.write(f"{tag} {result} done\r\n".encode())
        writer.close()

    async with await asyncio.start_server(session, "127.0.0.1", 0) as server:
        yield Account("127.0.0.1", server.sockets[0].getsockname()[1], "ann", "", "none")


@pytest.mark.parametrize("cut", [True, False])
async def test_a_connection_that_is_cut_or_goes_silent_in_idle_fails(monkeypatch, cut):
    async def idle(reader, writer, _):
        writer.write(b"+ idling\r\n")
        if cut:
            writer.close()
        await reader.read()

    async with scripted(IDLE=idle) as account, open_imap(account) as imap, asyncio.timeout(20):
        await imap.select("INBOX")
        monkeypatch.setattr(imap_module, "DEADLINE", 600 if cut else 0.05)
        with pytest.raises(MailError, match="failed" if cut else "did not answer"):
            await imap.wait(0.01)


async def test_a_long_list_of_folders_is_read():
    async def listing(_, writer, __):
        writer.write(b"".join(b'* LIST () "/" f%d\r\n' % n for n in range(3000)))
        writer.write(b'* LIST (\\HasNoChildren \\Junk) "/" "[Mail]/\\"Bulk\\""\r\n* LIST () "." {10}\r\nINBOX.Sent\r\n')
        return "OK"

    async with scripted(LIST=listing) as account, open_imap(account) as imap:
        folders = await imap.folders()
    assert (find_folder(folders, "\\junk"), find_folder(folders, "\\sent")) == ('[Mail]/"Bulk"', "INBOX.Sent")


@pytest.fixture
def grant():
    """A token server that replaces the refresh token at every use. Its nth access token is `access<n>`."""
    kept = ["refresh0"]

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
            good = form["refresh_token"] == kept[-1:]
            tokens = {"access_token": f"access{len(kept)}", "refresh_token": f"refresh{len(kept)}"}
            self.send_response(200 if good else 400)
            self.end_headers()
            self.wfile.write(json.dumps(tokens if good else {"error": "invalid_grant"}).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield Tokens(OAuthClient(f"http://127.0.0.1:{server.server_port}/", "id", ""), "refresh0", kept.append), kept
        server.shutdown()


async def test_imap_renews_a_token_that_was_refused(grant):
    async def authenticate(reader, writer, words):
        if b64decode(words[1]) == b"user=ann\1auth=Bearer access2\1\1":
            return "OK"
        writer.write(b"+ e30=\r\n")
        await reader.readline()
        return "NO"

    tokens, kept = grant
    async with scripted(AUTHENTICATE=authenticate) as account:
        with pytest.raises(MailError, match="refused the login"):
            await open_imap(account, tokens).__aenter__()
        for _ in range(2):
            async with open_imap(account, tokens):
                assert kept == ["refresh0", "refresh1", "refresh2"]


async def test_smtp_renews_a_token_that_was_refused(grant):
    class Handler:
        async def auth_XOAUTH2(self, _, words):
            return AuthResult(success=b"Bearer access2" in b64decode(words[1]), handled=False)

    def session():
        return SMTP(Handler(), hostname="relay.test", auth_require_tls=False)

    tokens, kept = grant
    async with await asyncio.get_running_loop().create_server(session, "127.0.0.1", 0) as server:
        account = Account("127.0.0.1", server.sockets[0].getsockname()[1], "ann", "", "none")
        with closing(Smtp(account, ADDRESS, tokens)) as smtp:
            with pytest.raises(MailError, match="refused the login"):
                await smtp.connect()
            await smtp.send("bob@a.test", b"text")
    assert len(kept) == 3


async def test_a_withdrawn_grant_is_explained(grant):
    tokens, kept = grant
    kept.append("another")
    with pytest.raises(MailError, match=r"invalid_grant.*grant access again"):
        await tokens.get()
