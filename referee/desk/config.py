"""The host's settings, as far as the desk needs them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from referee.club.ladder_settings import LadderSettings
from referee.store.people import Person


@dataclass(frozen=True)
class HostConfig:
    address: str
    name: str = "Up Front referee"
    alias: str = ""
    host: str = ""
    reply_tags: bool = True  # whether mail to name+tag@ arrives
    limited: bool = True
    members_only: bool | None = False  # None: from the time that a list of members is imported
    authentic: Callable[[bytes, str, datetime], bool] | None = None  # whether a mail comes from its sender's domain
    scenarios: Path | None = None  # the folder of the host's own scenario files
    corrections: Path | None = None  # the file of his corrections to the figures
    house_rules: str = ""  # for a challenge that names none
    ladder: LadderSettings = field(default_factory=LadderSettings)
    login: str = ""  # the name with which the referee signs in to its mailbox
    site_url: str = ""  # where the host publishes the club's site
    quotas: tuple[tuple[timedelta, int], ...] = ()  # the most mails that the provider takes in each period
    closes_with_list: bool = False  # `members_only` was None, and has been worked out

    def is_ours(self, address: str) -> bool:
        name, _, domain = address.partition("@")
        owns = (own.partition("@") for own in (self.address, self.alias) if own)
        ours = any(domain == at and (name == own or name.startswith(f"{own}+")) for own, _, at in owns)
        return ours and address != self.host

    def owns_mailbox(self, address: str) -> bool:
        """Whether his mail comes to the referee's own mailbox, so that he can read all that it sends and gets."""
        login = self.login if "@" in self.login else f"{self.login}@{self.address.partition('@')[2]}"
        return bool(address) and _account(address) in (_account(self.address), _account(login))

    def admits(self, person: Person) -> bool:
        return not self.members_only or person.member or person.deputy or person.address == self.host


def _account(address: str) -> tuple[str, str]:
    name, _, domain = address.lower().partition("@")
    name = name.partition("+")[0]
    return (name.replace(".", ""), "gmail.com") if domain in ("gmail.com", "googlemail.com") else (name, domain)
