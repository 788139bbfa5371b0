"""Where a mail server is, and how to log in to it."""

import re
import socket
import ssl
from dataclasses import dataclass, field
from typing import Literal, Self
from urllib.parse import unquote

PORTS = {"imaps": 993, "imap": 143, "smtps": 465, "smtp": 587}
# Looser than a URL: people paste addresses and passwords without escaping them.
_URL = re.compile(
    r"(?P<scheme>\w+)://(?:(?P<user>[^:]*)(?::(?P<password>.*))?@)?"
    r"(?P<host>[\w.-]+|\[[0-9a-fA-F:]+\])(?::(?P<port>[0-9]{1,5}))?/?"
)


class MailError(Exception):
    """A server cannot be used just now. The message is for the host, and holds nothing secret."""


class LoginRefused(MailError):
    """The server will refuse the same login again, and may ban a client that keeps trying it."""


@dataclass(frozen=True)
class Account:
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    security: Literal["tls", "starttls", "none"]  # no URL gives "none": that is for the embedded server

    @classmethod
    def parse(cls, url: str, protocol: str) -> Self:
        found = _URL.fullmatch(url.strip())
        if not found or found["scheme"] not in (protocol, f"{protocol}s") or int(found["port"] or 0) > 65535:
            raise ValueError(
                f"should look like {protocol}s://user:password@host:port, or {protocol}://... for STARTTLS"
            )
        user, password = unquote(found["user"] or ""), unquote(found["password"] or "")
        if re.search(r"[\x00-\x1f]", user + password):
            raise ValueError("has a control character in its user name or password")
        port = int(found["port"] or PORTS[found["scheme"]])
        security: Literal["tls", "starttls"] = "starttls" if found["scheme"] == protocol else "tls"
        return cls(found["host"].strip("[]"), port, user, password, security)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    def trouble(self, error: BaseException) -> MailError:
        """A failed connection, with its likely cure."""
        cause: BaseException | None = error
        while cause:
            if isinstance(cause, ssl.SSLCertVerificationError):
                return MailError(
                    f"The certificate of {self} is not trusted ({cause.verify_message}). "
                    "Check the server's name, or name your own authority in SSL_CERT_FILE."
                )
            if isinstance(cause, ssl.SSLError):
                return MailError(f"TLS failed with {self}. For a STARTTLS port, use imap:// or smtp://.")
            if isinstance(cause, socket.gaierror):
                return MailError(f"The name {self.host} was not found. Check its spelling, and the network.")
            if isinstance(cause, ConnectionRefusedError):
                return MailError(f"Nothing answers at {self}. Check the port, and that the server is up.")
            cause = cause.__cause__
        if isinstance(error, TimeoutError):
            return MailError(f"{self} did not answer in time. For a TLS port, use imaps:// or smtps://.")
        return MailError(f"The connection to {self} failed ({type(error).__name__}).")

    def refused_login(self, answer: str, *, by_token: bool) -> MailError:
        """`answer` is the server's, and is not passed on."""
        if re.search(r"^4\d\d |\[(?:UNAVAILABLE|LIMIT|INUSE|SERVERBUG)\]|too many simultaneous", answer, re.I):
            return MailError(f"{self} takes no login of {self.user} just now. This passes by itself.")
        if "5.7.139" in answer and "basic authentication" in answer.lower():
            return LoginRefused(f"{self} takes no passwords. Run `referee init --sign-in --oauth`.")
        if "5.7.139" in answer:
            return LoginRefused(
                f"{self} has SMTP AUTH turned off for {self.user}. In the Microsoft 365 admin centre, turn on "
                "Authenticated SMTP for this mailbox, and check that no security policy forbids it."
            )
        if by_token:  # the next try has a new token
            return MailError(
                f"{self} refused the login of {self.user}. Check that the OAuth2 grant is for this account, "
                "with access to both IMAP and SMTP."
            )
        return LoginRefused(
            f"{self} refused the login of {self.user}. Check the password; "
            "most providers want an app password, not the one for their website."
        )

    def no_starttls(self) -> MailError:
        return MailError(f"{self} offers no STARTTLS, so no password was sent. Use its TLS port.")
