"""OAuth2 access tokens for XOAUTH2, renewed from a refresh token."""

import asyncio
import json
import re
import time
from collections.abc import Callable
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

from referee.mail.transport.account import MailError

MARGIN = 120  # seconds before its expiry at which a token is renewed


class Tokens:
    """`keep` is given each new refresh token: some providers replace it at every use."""

    def __init__(
        self, url: str, client_id: str, client_secret: str, refresh_token: str, keep: Callable[[str], None]
    ) -> None:
        self._url = url
        self._form = {"grant_type": "refresh_token", "client_id": client_id, "refresh_token": refresh_token}
        if client_secret:
            self._form["client_secret"] = client_secret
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
        try:
            with urlopen(self._url, urlencode(self._form).encode(), timeout=20) as response:
                answer: dict[str, Any] = json.load(response)
            self._token = answer["access_token"]
            self._good_until = time.time() + float(answer.get("expires_in", 3600)) - MARGIN
        except HTTPError as error:
            code = re.search(rb'"error"\s*:\s*"(\w{1,40})"', error.read(4096))
            raise MailError(
                f"The OAuth2 server gave no token ({code[1].decode() if code else error.code}). "
                "If this lasts, grant access again and set the new oauth_refresh_token."
            ) from None
        except (OSError, HTTPException, ValueError, LookupError, TypeError) as error:
            raise MailError(f"No token came from oauth_token_url ({type(error).__name__}).") from None
        if (new := answer.get("refresh_token")) and new != self._form["refresh_token"]:
            self._form["refresh_token"] = new
            self._keep(new)
