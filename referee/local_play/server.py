"""Serving the table page to this machine's own browser.

Any web page can make a browser send requests to a loopback port. So each request must carry the token from the
printed address, name this server in its Host header, and come from no other origin.
"""

import json
import logging
import secrets
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Annotated
from urllib.parse import parse_qs, urlsplit

from pydantic import BaseModel, Field, ValidationError

from referee import limits
from referee.local_play.solo_desk import SoloDesk, offers
from referee.pages.packing import pack
from referee.pages.table_page import table_page

LOOPBACK = "127.0.0.1"
_HTML = "text/html; charset=utf-8"
_OneLine = Annotated[str, Field(max_length=limits.MAX_FIELD, pattern=r"^[^\x00-\x1f\x85\u2028\u2029]+$")]
log = logging.getLogger(__name__)


class _Posted(BaseModel):
    """The mail that the page would have written."""

    to: _OneLine
    subject: _OneLine
    text: str


class PlayServer(ThreadingTCPServer):
    """It is no HTTPServer, since that looks up the machine's name, which can take half a minute."""

    allow_reuse_address = daemon_threads = True

    def __init__(self, desk: SoloDesk, port: int = 0) -> None:
        super().__init__((LOOPBACK, port), _PlayHandler)
        self.port: int = self.socket.getsockname()[1]
        self.desk, self.token, self.one_at_a_time = desk, secrets.token_urlsafe(24), threading.Lock()

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/?token={self.token}"

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that goes away in mid-answer is no error, and a traceback could show a hand."""


class _PlayHandler(BaseHTTPRequestHandler):
    server: PlayServer
    timeout = 30

    def do_GET(self) -> None:
        desk = self.server.desk
        pages = {"/": lambda: table_page(desk.data(), live={"offers": offers()}).encode(), "/replay": desk.replay}
        if self._admitted():
            self._serve(pages.get(urlsplit(self.path).path), _HTML)

    def do_POST(self) -> None:
        if not self._admitted():
            return
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or len(length) > 9 or int(length) > limits.MAX_OWN_TEXT:
            self._answer(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, b"Those orders are too long.")
            return
        try:
            mail, desk = _Posted.model_validate_json(self.rfile.read(int(length))), self.server.desk
        except ValidationError:
            self._answer(HTTPStatus.BAD_REQUEST, b"That is not what the page sends. Load the page again.")
            return
        act = {
            "/orders": lambda: desk.orders(mail.to, mail.subject, mail.text),
            "/set-up": lambda: desk.set_up(mail.to, mail.subject, mail.text),
            "/new": lambda: desk.begin(mail.text),
        }.get(urlsplit(self.path).path)
        self._serve(act and (lambda: self._outcome(act())), "application/json")

    def _outcome(self, notice: str) -> bytes:
        data = self.server.desk.data()
        return json.dumps({"notice": notice, "packed": pack(data) if data else ""}).encode()

    def _admitted(self) -> bool:
        hosts = [f"{name}:{self.server.port}" for name in (LOOPBACK, "localhost")]
        host, origin = self.headers.get("Host"), self.headers.get("Origin")
        token = "".join(parse_qs(self.path.partition("?")[2]).get("token", ()))
        known = secrets.compare_digest(token.encode(errors="replace"), self.server.token.encode())
        if not (admitted := known and host in hosts and origin in (None, f"http://{host}")):
            self._answer(HTTPStatus.FORBIDDEN, b'Open the address that "referee play" printed when it last started.')
        return admitted

    def _serve(self, work: Callable[[], bytes] | None, content_type: str) -> None:
        if not work:
            self._answer(HTTPStatus.NOT_FOUND, b"There is no such page.")
            return
        try:
            with self.server.one_at_a_time:
                body = work()
        except Exception as error:
            log.error("A request failed with %s", type(error).__name__)
            self._answer(HTTPStatus.INTERNAL_SERVER_ERROR, b"The referee failed. Load the page again.")
        else:
            self._answer(HTTPStatus.OK, body, content_type)

    def _answer(self, status: HTTPStatus, body: bytes, content_type: str = "text/plain; charset=utf-8") -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("X-Frame-Options", "DENY")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Nothing is logged, since each address holds the token."""
