"""One SMTP connection, kept open, and what each kind of refusal means."""

import asyncio
import ssl

import aiosmtplib

from referee.mail.refusals import Cause, cause_of
from referee.mail.transport.account import Account, MailError
from referee.mail.transport.oauth import Tokens

DEADLINE = 60.0


class NotNow(Exception):
    """This mail may be taken later. Others need not wait."""


class Never(Exception):
    """This mail will never be taken."""


class NotHisFault(Exception):
    """The server refused a mail because of our account or the mail itself, and not because of its recipient."""

    def __init__(self, code: int, cause: Cause) -> None:
        super().__init__(f"SMTP {code}: {cause.value}")
        self.lasting, self.cause = code >= 500, cause


class Smtp:
    def __init__(self, account: Account, sender: str, tokens: Tokens | None = None) -> None:
        self._account = account
        self._sender = sender
        self._tokens = tokens
        self._client: aiosmtplib.SMTP | None = None

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client = None

    async def connect(self) -> aiosmtplib.SMTP:
        self.close()
        account = self._account
        client = self._client = aiosmtplib.SMTP(
            hostname=account.host,
            port=account.port,
            use_tls=account.security == "tls",
            start_tls=False,
            tls_context=None if account.security == "none" else ssl.create_default_context(),
            local_hostname=self._sender.rpartition("@")[2],
            timeout=DEADLINE,
        )
        try:
            await client.connect()
            await client.ehlo()
            await self._secure_and_log_in(client)
        except (aiosmtplib.SMTPException, OSError) as error:
            self.close()
            raise account.trouble(error) from None
        except MailError:
            self.close()
            raise
        return client

    async def _secure_and_log_in(self, client: aiosmtplib.SMTP) -> None:
        account = self._account
        if account.security == "starttls":
            if not client.supports_extension("starttls"):
                raise account.no_starttls()
            await client.starttls()
            await client.ehlo()
        try:
            if self._tokens:
                await client.auth_xoauth2(account.user, await self._tokens.get())
            elif account.user:
                await client.login(account.user, account.password)
        except aiosmtplib.SMTPAuthenticationError as error:
            if self._tokens:
                self._tokens.discard()
            raise account.refused_login(f"{error.code} {error.message}", by_token=bool(self._tokens)) from None

    async def send(self, recipient: str, raw: bytes) -> None:
        """Raises `NotNow`, `Never` or `NotHisFault` about this mail, and `MailError` when nothing can be sent."""
        if self._client and self._client.is_connected:
            try:
                return await self._submit(self._client, recipient, raw)
            except (OSError, MailError):
                pass  # a kept connection may be stale, or its token expired: only a new one's failure counts
        try:
            await self._submit(await self.connect(), recipient, raw)
        except OSError:
            raise NotNow("the connection broke") from None

    async def _submit(self, client: aiosmtplib.SMTP, recipient: str, raw: bytes) -> None:
        options = [] if recipient.isascii() else ["SMTPUTF8"]
        try:
            async with asyncio.timeout(3 * DEADLINE):
                await client.sendmail(self._sender, [recipient], raw, mail_options=options)
        except aiosmtplib.SMTPRecipientsRefused as error:
            raise self._meaning(error.recipients[0]) from None
        except aiosmtplib.SMTPResponseException as error:
            raise self._meaning(error) from None
        except (ValueError, aiosmtplib.SMTPNotSupported):
            self.close()
            raise Never("an address that this server cannot take") from None
        except OSError:
            self.close()
            raise

    def _meaning(self, refusal: aiosmtplib.SMTPResponseException) -> Exception:
        """Only the code is passed on: the server's words may quote the mail."""
        code = refusal.code
        if (isinstance(refusal, aiosmtplib.SMTPSenderRefused) and code != 552) or code == 530:  # 552: too large
            self.close()
            return MailError(
                f"{self._account} takes no mail from {self._sender} just now (SMTP {code}). "
                "Check that the account may send as that address, and that its quota is not spent."
            )
        if isinstance(refusal, aiosmtplib.SMTPRecipientRefused):
            cause = cause_of(refusal.message, Cause.RECIPIENT)
        else:  # the recipient was accepted, or not yet named
            cause = cause_of(refusal.message, Cause.CONTENT if code == 552 else Cause.UNCLEAR)
        if cause is Cause.RECIPIENT:
            return (Never if code >= 500 else NotNow)(f"SMTP {code}")
        return NotHisFault(code, cause)
