"""Providers' servers and quotas, from their published figures. Limits leave room for the owner's own mail."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class SignIn:
    """A provider's OAuth2 endpoints. `{tenant}` in them is asked for."""

    authorize_url: str
    token_url: str
    scope: str
    extra: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Preset:
    imap: str
    smtp: str
    send_limit: str
    provider_name: str = ""
    sign_in: SignIn | None = None
    needs_oauth: bool = False
    most_tags: int = 2  # how many `+` an address may have and still arrive


def _microsoft(tenant: str) -> SignIn:
    base = f"https://login.microsoftonline.com/{tenant}/oauth2/v2.0"
    scope = "offline_access https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send"
    return SignIn(f"{base}/authorize", f"{base}/token", scope)


_GMAIL = ("imaps://imap.gmail.com:993", "smtps://smtp.gmail.com:465")
_GOOGLE = SignIn(
    "https://accounts.google.com/o/oauth2/v2/auth",
    "https://oauth2.googleapis.com/token",
    "https://mail.google.com/",
    {"access_type": "offline", "prompt": "consent"},  # or it gives no refresh token
)
_EXCHANGE = "imaps://outlook.office365.com:993"
PRESETS = {
    "gmail": Preset(*_GMAIL, "450/day", "mx.google.com", _GOOGLE),
    "workspace": Preset(*_GMAIL, "1800/day", "mx.google.com", _GOOGLE),
    "microsoft": Preset(
        _EXCHANGE,
        "smtp://smtp.office365.com:587",
        "9000/day,25/minute",
        "microsoft",
        _microsoft("{tenant}"),
        needs_oauth=True,
        most_tags=1,
    ),
    "outlook": Preset(
        _EXCHANGE,
        "smtp://smtp-mail.outlook.com:587",
        "250/day,25/minute",
        "microsoft",
        _microsoft("consumers"),
        needs_oauth=True,
        most_tags=1,
    ),
    "fastmail": Preset(
        "imaps://imap.fastmail.com:993", "smtps://smtp.fastmail.com:465", "1800/day", "messagingengine.com"
    ),
    "icloud": Preset("imaps://imap.mail.me.com:993", "smtp://smtp.mail.me.com:587", "900/day", "icloud.com"),
    "yahoo": Preset(
        "imaps://imap.mail.yahoo.com:993", "smtps://smtp.mail.yahoo.com:465", "450/day", "yahoo.com", most_tags=0
    ),
}
CONSUMER_DOMAINS = ("outlook", "hotmail", "live", "msn")  # Outlook.com's, under any ending
