"""Providers' servers and quotas, from their published figures. Limits leave room for the owner's own mail."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    imap: str
    smtp: str
    send_limit: str
    provider_name: str = ""
    token_url: str = ""
    needs_oauth: bool = False


_GOOGLE = ("imaps://imap.gmail.com:993", "smtps://smtp.gmail.com:465")
_GOOGLE_TOKENS = "https://oauth2.googleapis.com/token"
PRESETS = {
    "gmail": Preset(*_GOOGLE, "450/day", "mx.google.com", _GOOGLE_TOKENS),
    "workspace": Preset(*_GOOGLE, "1800/day", "mx.google.com", _GOOGLE_TOKENS),
    "microsoft": Preset(
        "imaps://outlook.office365.com:993",
        "smtp://smtp.office365.com:587",
        "9000/day,25/minute",
        "microsoft",
        "https://login.microsoftonline.com/common/oauth2/v2.0/token",
        needs_oauth=True,
    ),
    "fastmail": Preset(
        "imaps://imap.fastmail.com:993", "smtps://smtp.fastmail.com:465", "1800/day", "messagingengine.com"
    ),
}
