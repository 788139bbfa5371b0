"""OAuth2 for XOAUTH2: signing in once, and then renewing access tokens."""

import asyncio
import re
import secrets
import ssl
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from referee.mail.transport.account import MailError

MARGIN = 120  # seconds before its expiry at which a token is renewed
REDIRECT = "http://localhost"  # nothing listens there: the host pastes the address, so his browser can be anywhere
_CURES = {
    "AADSTS50194": "The app is for one tenant only: sign in with that tenant's id in place of `common`.",
    "invalid_client": "Check the client id and secret.",
    "invalid_grant": "Run `referee init --sign-in` to grant access again. Google ends a grant after 7 days "
    "while the app's status is Testing: publish it.",
}


@dataclass(frozen=True)
class OAuthClient:
    """An app that the host has registered with his provider."""

    token_url: str
    client_id: str
    secret: str = field(repr=False)

    @contextmanager
    def session(self, **options: Any) -> Iterator[Any]:
        """Authlib's session, with its failures worded for the host."""
        from authlib.common.errors import AuthlibBaseError  # slow to import, and most hosts have a password
        from authlib.integrations.requests_client import OAuth2Session

        method = "client_secret_post" if self.secret else "none"
        trusted = ssl.get_default_verify_paths()  # the authorities that IMAP and SMTP trust
        try:
            with OAuth2Session(
                self.client_id, self.secret, token_endpoint_auth_method=method, default_timeout=20, **options
            ) as session:
                session.verify = trusted.cafile or trusted.capath or True
                yield session
        except AuthlibBaseError as error:
            raise _refused(str(error.error), str(error.description)) from None
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise MailError(f"No token came from oauth_token_url ({type(error).__name__}).") from None

    def sign_in(self, url: str, scope: str, extra: Mapping[str, str], visit: Callable[[str], str]) -> str:
        """Returns a refresh token. `visit` shows the host a link, and returns the address that it led him to."""
        verifier = secrets.token_urlsafe(48)
        with self.session(scope=scope, redirect_uri=REDIRECT, code_challenge_method="S256") as session:
            link, state = session.create_authorization_url(url, code_verifier=verifier, **extra)
            landed = "".join(visit(link).split()).partition("#")[0]
            answer = dict(parse_qsl(landed.partition("?")[2]))
            if "error" in answer:
                raise _refused(answer["error"], answer.get("error_description", ""))
            if "code" not in answer or answer.get("state") != state:
                raise MailError(f"That is not the whole address that this link led to. It begins {REDIRECT}/?")
            token = session.fetch_token(
                self.token_url, code=answer["code"], code_verifier=verifier, verify=session.verify
            )
        if not token.get("refresh_token"):
            raise MailError("The provider gave no refresh token. Allow the app offline access.")
        return str(token["refresh_token"])


def _refused(code: str, description: str) -> MailError:
    cure = next((cure for sign, cure in _CURES.items() if sign in f"{code} {description}"), "")
    named = code if re.fullmatch(r"\w{1,40}", code) else "no reason"
    return MailError(f"The OAuth2 server gave no token ({named}). {cure}".strip())


class Tokens:
    """`keep` is given each new refresh token: some providers replace it at every use."""

    def __init__(self, client: OAuthClient, refresh_token: str, keep: Callable[[str], None]) -> None:
        self._client = client
        self._refresh_token = refresh_token
        self._keep = keep
        self._token = ""
        self._good_until = 0.0
        self._renewing = asyncio.Lock()

    async def get(self) -> str:
        async with self._renewing:
            if time.time() >= self._good_until:
                await asyncio.to_thread(self._renew)
            return self._token

    def discard(self) -> None:
        """A server refused the token, whatever its expiry says."""
        self._good_until = 0.0

    def _renew(self) -> None:
        with self._client.session() as session:
            answer = session.refresh_token(self._client.token_url, self._refresh_token, verify=session.verify)
            self._token = answer["access_token"]
            self._good_until = time.time() + float(answer.get("expires_in", 3600)) - MARGIN
        if (new := answer.get("refresh_token")) and new != self._refresh_token:
            self._refresh_token = new
            self._keep(new)
