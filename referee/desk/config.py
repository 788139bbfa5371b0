"""The host's settings, as far as the desk needs them."""

from collections.abc import Callable
from dataclasses import dataclass, field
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
    members_only: bool = False
    authentic: Callable[[bytes, str], bool] | None = None  # whether a mail comes from its sender's domain
    scenarios: Path | None = None  # the folder of the host's own scenario files
    corrections: Path | None = None  # the file of his corrections to the figures
    house_rules: str = ""  # for a challenge that names none
    ladder: LadderSettings = field(default_factory=LadderSettings)

    def is_ours(self, address: str) -> bool:
        name, _, domain = address.partition("@")
        owns = (own.partition("@") for own in (self.address, self.alias) if own)
        ours = any(domain == at and (name == own or name.startswith(f"{own}+")) for own, _, at in owns)
        return ours and address != self.host

    def admits(self, person: Person) -> bool:
        return not self.members_only or person.member or person.address == self.host
