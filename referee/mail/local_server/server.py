"""A mail server for one machine: SMTP and IMAP on 127.0.0.1, without TLS.

Any `name@local.test` exists and takes any password; `name+tag@local.test` is the same mailbox. Mail for
any other domain is refused, so nothing leaves.
"""

import asyncio
import logging
import socket
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import make_msgid
from pathlib import Path
from typing import Any
from weakref import WeakSet

from aiosmtpd.smtp import SMTP, AuthResult, Envelope
from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import Config, Identity, Login
from pymap.backend.dict.filter import FilterSet
from pymap.imap import IMAPServer
from pymap.parsing.message import AppendMessage
from pymap.user import UserMetadata
from pysasl.creds.server import ServerCredentials
from pysasl.hashing import Cleartext

from referee.mail.local_server.spool import Spool
from referee.mail.parse.headers import Headers
from referee.mail.transport.account import Account, MailError

HOST = "127.0.0.1"
DOMAIN = "local.test"
ADDRESS = f"referee@{DOMAIN}"
SIZE_LIMIT = 64 * 1024 * 1024

for _name in ("mail.log", "pymap"):  # they log whole conversations
    logging.getLogger(_name).setLevel(logging.ERROR)


def _owner(address: str) -> str:
    return address.lower().partition("@")[0].partition("+")[0]


class _Config(Config):
    @property
    def greeting(self) -> bytes:
        return b"Referee's embedded server"  # pymap's own waits for a DNS look-up


class _AnyLogin(Login):
    def __init__(self, spool: Spool) -> None:
        config = _Config(
            Namespace(proxy_protocol=None),
            host=HOST,
            port=0,
            tls_enabled=False,
            reject_dnsbl=False,
            hash_context=Cleartext(),
            demo_data=False,
            demo_user="",
            demo_password="",
        )
        super().__init__(config)
        self._spool = spool

    async def authenticate(self, credentials: ServerCredentials) -> Identity:
        name = _owner(credentials.authcid)
        self.users_dict[name] = UserMetadata(self.config, name)
        self.config.set_cache[name] = (self._spool.folders(name), FilterSet())
        return Identity(name, self, None, frozenset())

    async def authorize(self, authenticated: Any, authzid: str) -> Identity:
        return Identity(authenticated.name, self, None, frozenset())


class _Delivery:
    def __init__(self, spool: Spool) -> None:
        self._spool = spool

    async def handle_RCPT(self, _: SMTP, __: object, envelope: Envelope, address: str, ___: object) -> str:
        if address.lower().rpartition("@")[2] != DOMAIN or not _owner(address):
            return f"550 5.1.2 This server has only addresses at {DOMAIN}"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _: SMTP, __: object, envelope: Envelope) -> str:
        sender = (envelope.mail_from or "").strip("<>")
        content = envelope.original_content or b""
        # As any provider does. Without an id, a script's second "auto" would pass for its first, delivered twice.
        if not Headers(content).get("message-id"):
            content = f"Message-ID: {make_msgid(domain=DOMAIN)}\r\n".encode() + content
        for address in envelope.rcpt_tos:
            trace = f"Return-Path: <{sender}>\r\nDelivered-To: {address}\r\n".encode(errors="replace")
            inbox = await self._spool.folders(_owner(address)).get_mailbox("INBOX")
            mail = AppendMessage(trace + content, datetime.now(UTC))
            await inbox.append(mail, recent=True)
        return "250 OK"

    async def handle_exception(self, error: Exception) -> str:
        return f"451 4.3.0 Not stored ({type(error).__name__}); try again"


class _Smtp(SMTP):
    line_length_limit = SIZE_LIMIT  # real servers take long lines, and scripts send them


@dataclass(frozen=True)
class LocalServer:
    smtp_port: int
    imap_port: int

    def smtp(self, address: str = ADDRESS) -> Account:
        return Account(HOST, self.smtp_port, address, "any", "none")

    def imap(self, address: str = ADDRESS) -> Account:
        return Account(HOST, self.imap_port, address, "any", "none")


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise MailError(f"Cannot listen on {HOST}:{port} ({error.strerror}). Choose another port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@asynccontextmanager
async def local_server(
    smtp_port: int = 0, imap_port: int = 0, kept: tuple[Path, bytes] | None = None
) -> AsyncIterator[LocalServer]:
    """Serve in the running loop. Port 0 is any free one. `kept` is a file for the mail, and its key."""
    async with AsyncExitStack() as stack:
        smtp_socket = stack.enter_context(_listen(smtp_port))
        imap_socket = stack.enter_context(_listen(imap_port))
        spool = stack.enter_context(closing(Spool(kept)))
        login = _AnyLogin(spool)
        imap = IMAPServer(login, login.config)
        sessions: dict[asyncio.Task[Any] | None, asyncio.StreamWriter] = {}

        async def imap_session(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            sessions[asyncio.current_task()] = writer
            try:
                with suppress(OSError, asyncio.CancelledError):
                    await imap(reader, writer, SocketInfoLocal(writer.transport))
            finally:
                del sessions[asyncio.current_task()]

        def smtp_session() -> SMTP:
            session = _Smtp(
                _Delivery(spool),
                hostname=DOMAIN,
                data_size_limit=SIZE_LIMIT,
                enable_SMTPUTF8=True,
                auth_require_tls=False,
                authenticator=lambda *_: AuthResult(success=True),
            )
            submissions.add(session)
            return session

        submissions: WeakSet[SMTP] = WeakSet()
        servers = [
            await asyncio.get_running_loop().create_server(smtp_session, sock=smtp_socket),
            await asyncio.start_server(imap_session, sock=imap_socket),
        ]
        try:
            yield LocalServer(smtp_socket.getsockname()[1], imap_socket.getsockname()[1])
        finally:
            for end in (*servers, *sessions.values(), *(session.transport for session in submissions)):
                if end:
                    end.close()
            if sessions:
                await asyncio.wait([task for task in sessions if task], timeout=2)
