"""The host's settings: `settings.toml` in the state folder, overridden by REFEREE_* in the environment."""

import hashlib
import json
import re
import tomllib
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from referee.club.ladder_settings import LadderSettings
from referee.mail.transport.account import Account
from referee.mail.transport.oauth import OAuthClient, Tokens
from referee.store.files import private_file
from referee.text_files import decode_toml

CORRECTIONS_FILE = "corrections.toml"
SETTINGS_FILE = "settings.toml"
TOKEN_FILE = "oauth.json"
FORMAT = 1
_PERIODS = {"minute": timedelta(minutes=1), "hour": timedelta(hours=1), "day": timedelta(days=1)}


class SettingsError(Exception):
    """The message names the setting and what is wrong, but never its value."""


def plain_address(text: str) -> str:
    if text and not re.fullmatch(r"[a-z0-9._+'-]+@[a-z0-9.-]+", text.strip().lower()):
        raise ValueError("should be a plain address, such as referee@example.org")
    return text.strip().lower()


def parse_limits(text: str) -> dict[timedelta, int]:
    """`none`, or counts such as `10000/day, 30/minute`. A bare number is a day's."""
    limits = {}
    for part in [] if text.strip().lower() == "none" else text.lower().split(","):
        found = re.fullmatch(r"([1-9][0-9]{0,8})(?:/(minute|hour|day))?", part.replace(" ", ""))
        if not found:
            raise ValueError("should be none, or like 500/day, or like 10000/day,30/minute")
        limits[_PERIODS[found[2] or "day"]] = int(found[1])
    return limits


Address = Annotated[str, AfterValidator(plain_address)]


class Settings(BaseSettings, LadderSettings):
    """docs/reference/settings.md is written from the descriptions."""

    model_config = SettingsConfigDict(
        env_prefix="REFEREE_", env_ignore_empty=True, hide_input_in_errors=True, coerce_numbers_to_str=True
    )

    address: Address = Field("", description="The address that players write to.")
    alias: Address = Field("", description="A second address that is also the referee's.")
    reply_tags: bool = Field(True, description="Whether replies go to `name+mark@`.")
    name: str = Field("Up Front referee", description="The name in `From`.")
    host_address: Address = Field("", description="Your own address, for warnings and for keeping the club by mail.")
    imap_url: SecretStr = Field(
        SecretStr(""), description="`imaps://user:password@host:993`, or `imap://…:143` for STARTTLS."
    )
    smtp_url: SecretStr = Field(
        SecretStr(""), description="`smtps://user:password@host:465`, or `smtp://…:587` for STARTTLS."
    )
    database_url: SecretStr = Field(
        SecretStr(""), description="`postgresql://user:password@host/name`, in place of SQLite."
    )
    oauth_token_url: str = Field("", description="For OAuth2 in place of a password: the provider's token URL.")
    oauth_client_id: str = Field("", description="The id of your OAuth2 app.")
    oauth_client_secret: SecretStr = Field(SecretStr(""), description="Its secret, if it has one.")
    oauth_refresh_token: SecretStr = Field(SecretStr(""), description="The refresh token that the provider granted.")
    send_limit: str = Field(
        "450/day",
        description="The provider's quota, by `minute`, `hour` or `day`, such as `9000/day,25/minute`. Or `none`.",
    )
    access: Literal["auto", "open", "members"] = Field(
        "auto", description="Who may play: `open`, `members`, or `auto`, which is open until you import members."
    )
    house_rules: str = Field(
        "", description="The club's house rules, in the words of a challenge, for a challenge that names none."
    )
    sender_check: Literal["off", "provider", "dkim"] = Field(
        "off", description="`provider` trusts your provider's Authentication-Results; `dkim` checks signatures here."
    )
    provider_name: str = Field(
        "", description="The server's name in that header, such as `mx.google.com`; or `microsoft`."
    )
    keep_days: int = Field(30, ge=1, le=36500, description="How long handled mail stays in the mailbox.")
    mailbox_backup: bool = Field(
        True, description="`false` keeps no copy of the state in the mailbox, and removes the one that is there."
    )
    metrics_host: str = Field("127.0.0.1", description="The interface for `/health` and `/metrics`.")
    metrics_port: int = Field(0, ge=0, le=65535, description="Their port. With 0 they are not served.")
    heartbeat_url: SecretStr = Field(
        SecretStr(""), description="A URL that is fetched every five minutes while all is well."
    )
    site_url: str = Field(
        "", description="Where you publish the club's site. Mail then links to its table and check pages."
    )

    @field_validator("imap_url", "smtp_url")
    @classmethod
    def _server(cls, url: SecretStr, info: Any) -> SecretStr:
        if url:
            Account.parse(url.get_secret_value(), info.field_name.removesuffix("_url"))
        return url

    @field_validator("send_limit")
    @classmethod
    def _limit(cls, text: str) -> str:
        parse_limits(text)
        return text

    @field_validator("house_rules")
    @classmethod
    def _house_rules(cls, text: str) -> str:
        if text:
            from referee.orders.house import read_house  # it loads the whole game

            read_house(text)
        return text

    @model_validator(mode="after")
    def _agree(self) -> Self:
        oauth = (self.oauth_token_url, self.oauth_client_id, self.oauth_refresh_token)
        if any(oauth) and not (all(oauth) and self.oauth_token_url.startswith("https://")):
            raise ValueError("OAuth2 needs an https oauth_token_url, oauth_client_id and oauth_refresh_token")
        if self.heartbeat_url and not re.match("https?://", self.heartbeat_url.get_secret_value()):
            raise ValueError("heartbeat_url should begin with https:// or http://")
        if self.site_url and not re.fullmatch(r"https?://[^\s?#]+", self.site_url):
            raise ValueError("site_url should be the address of the site's folder, such as https://example.org/club/")
        if self.sender_check == "provider" and not self.provider_name:
            raise ValueError("sender_check = provider needs provider_name, such as mx.google.com")
        if self.address and self.address == self.host_address and not self.alias:
            tagged = self.address.replace("@", "+referee@")
            raise ValueError(f"address is also host_address. Use {tagged} as address, or set an alias")
        return self

    @classmethod
    def load(cls, state: Path, **fixed: object) -> Self:
        values = {**read_file(state / SETTINGS_FILE), **EnvSettingsSource(cls)(), **fixed}
        try:
            return cls(**values)
        except ValidationError as error:
            raise SettingsError("\n".join(map(_explain, error.errors()))) from None

    def save(self, state: Path) -> None:
        lines = [f"format = {FORMAT}"]
        for name, value in self.model_dump(exclude_defaults=True).items():
            plain = value.get_secret_value() if isinstance(value, SecretStr) else value
            lines.append(f"{name} = {json.dumps(plain, ensure_ascii=False)}")
        with private_file(state / SETTINGS_FILE) as file:
            file.write("\n".join([*lines, ""]).encode())

    @property
    def limits(self) -> dict[timedelta, int]:
        """Empty for `none`, which also lifts the desk's limits on each player's rate."""
        return parse_limits(self.send_limit)

    @property
    def ladder(self) -> LadderSettings:
        return LadderSettings(**self.model_dump(include=set(LadderSettings.model_fields)))

    def missing(self) -> list[str]:
        return [f"REFEREE_{name.upper()}" for name in ("address", "imap_url", "smtp_url") if not getattr(self, name)]

    def accounts(self) -> tuple[Account, Account]:
        """The IMAP and the SMTP account."""
        if missing := self.missing():
            raise SettingsError(f"Not set: {', '.join(missing)}. Run `referee init`, or try `serve --local`.")
        imap, smtp = self.imap_url.get_secret_value(), self.smtp_url.get_secret_value()
        return Account.parse(imap, "imap"), Account.parse(smtp, "smtp")

    def tokens(self, state: Path) -> Tokens | None:
        """A refresh token that the provider replaced is used until the host sets another."""
        granted, path = self.oauth_refresh_token.get_secret_value(), state / TOKEN_FILE
        if not granted:
            return None
        grant = hashlib.sha256(granted.encode()).hexdigest()
        kept = json.loads(path.read_bytes()) if path.exists() else {}

        def keep(token: str) -> None:
            with private_file(path) as file:
                file.write(json.dumps({"format": FORMAT, "grant": grant, "token": token}).encode())

        newest = kept["token"] if kept.get("grant") == grant else granted
        secret = self.oauth_client_secret.get_secret_value()
        return Tokens(OAuthClient(self.oauth_token_url, self.oauth_client_id, secret), newest, keep)


def read_file(path: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(decode_toml(path.read_bytes()))
    except FileNotFoundError:
        return {}
    except ValueError as error:
        place = re.search(r"line \d+", str(error))
        raise SettingsError(
            f'{path} has a fault at {place[0] if place else "its end"}. Write settings as name = "value".'
        ) from None
    if values.pop("format", FORMAT) != FORMAT:
        raise SettingsError(f"{path} was written by a newer release. Upgrade Referee.")
    return values


def add_setting(state: Path, line: str) -> None:
    """Add a line to the file, and keep the host's own lines and comments."""
    path = state / SETTINGS_FILE
    text = decode_toml(path.read_bytes()) if path.exists() else ""
    with private_file(path) as file:
        file.write(f"{text.rstrip()}\n{line}\n".encode())


def _explain(error: Mapping[str, Any]) -> str:
    reason = "is not a setting" if error["type"] == "extra_forbidden" else error["msg"]
    names = [f"{name} (REFEREE_{str(name).upper()}): " for name in error["loc"]]
    return f"{''.join(names)}{reason.removeprefix('Value error, ')}."
