"""The questions of `referee init`. Each answer is tried at once, and only a wrong one is asked again."""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import typer

from referee.daemon.account.probe import probe, tagged
from referee.daemon.providers import CONSUMER_DOMAINS, PRESETS, Preset
from referee.daemon.settings import Settings, SettingsError, parse_limits, plain_address
from referee.mail.transport.account import Account, LoginRefused, MailError
from referee.mail.transport.imap import open_imap
from referee.mail.transport.oauth import OAuthClient
from referee.mail.transport.smtp import Smtp
from referee.store.files import private_file

ANSWERS_FILE = "init-answers.json"
PATIENCE = 30.0  # seconds to wait for a test mail
_NAMES = ", ".join([*PRESETS, "other"])
_IN_FOURS = re.compile(r"[a-z0-9]{4}(?:\s+[a-z0-9]{4}){3}", re.IGNORECASE)  # as providers show an app password
_NO_OAUTH = dict.fromkeys(("oauth_token_url", "oauth_client_id", "oauth_client_secret", "oauth_refresh_token"), "")


def _provider(text: str) -> str:
    if text.lower() not in (*PRESETS, "other"):
        raise ValueError(f"should be one of {_NAMES}")
    return text.lower()


def _https(text: str) -> str:
    if not text.startswith("https://"):
        raise ValueError("should begin with https://")
    return text


def _limit(text: str) -> str:
    parse_limits(text)
    return text


def _server(account: Account, protocol: str) -> str:
    host = f"[{account.host}]" if ":" in account.host else account.host
    return f"{protocol}{'s' * (account.security == 'tls')}://{host}:{account.port}"


def _secret(question: str, default: str | None = None) -> str:
    return str(typer.prompt(question, default=default, hide_input=True, show_default=False))


def _visit(link: str) -> str:
    typer.echo(f"Open this link in a browser on any machine, and sign in:\n\n{link}\n")
    typer.echo("The browser will then fail to open a page at localhost. That is as it should be.")
    return str(typer.prompt("Paste that page's whole address"))


class Interview:
    """Answers that are not secret are kept in a file, and offered again if `init` was broken off."""

    def __init__(self, state: Path, oauth: bool) -> None:
        self._state, self._oauth = state, oauth
        self._values: dict[str, object] = {}
        self._client_secret = ""
        self._answers: dict[str, str] = {}
        with suppress(FileNotFoundError, ValueError):
            self._answers = json.loads((state / ANSWERS_FILE).read_bytes())

    def set_up(self, provider: str) -> Settings:
        if provider and provider.lower() not in (*PRESETS, "other"):
            raise typer.BadParameter(f"the presets are {_NAMES}")
        provider = provider.lower() or self._ask("provider", f"Mail provider ({_NAMES})", check=_provider)
        account = self._ask("account", "The mailbox's address", check=plain_address)
        if provider == "microsoft" and re.search(rf"@(?:{'|'.join(CONSUMER_DOMAINS)})(?:\.\w{{2,3}})+$", account):
            typer.echo("That is an Outlook.com address, so the preset `outlook` is used, with its lower limit.")
            provider = "outlook"
        if provider == "other":
            limit = self._ask("limit", "Sending limit (such as 450/day, or none)", "450/day", _limit)
            preset = self._servers(Preset("", "", limit))
        else:
            preset = PRESETS[provider]
        self._values = {"address": account, "send_limit": preset.send_limit, "provider_name": preset.provider_name}
        personal = typer.confirm("Does it also get personal mail?", default=self._answers.get("personal") == "yes")
        self._keep("personal", "yes" if personal else "no")
        if personal:
            self._values["host_address"] = account
            self._ask_address(account, account.replace("@", "+referee@") if preset.most_tags else None)
        else:
            self._values["host_address"] = self._ask_other("host", "Your own address, for warnings", "", account)
        if self._log_in(preset, account):
            self._try_addresses(preset, account, personal)
        if str(self._values["address"]).count("+") >= preset.most_tags:
            self._values["reply_tags"] = False
        return self._settings()

    def sign_in_again(self, settings: Settings) -> Settings:
        imap, smtp = settings.accounts()
        known = next((each for each in PRESETS.values() if Account.parse(each.smtp, "smtp").host == smtp.host), None)
        self._client_secret = settings.oauth_client_secret.get_secret_value()
        self._oauth |= bool(settings.oauth_token_url)
        self._answers = {"client": settings.oauth_client_id, "token URL": settings.oauth_token_url}
        if tenant := re.search(r"microsoftonline\.com/([^/]+)/", settings.oauth_token_url):
            self._answers["tenant"] = tenant[1]
        servers = _server(imap, "imap"), _server(smtp, "smtp")
        self._log_in(replace(known or Preset("", "", ""), imap=servers[0], smtp=servers[1]), imap.user)
        return self._settings()

    def _settings(self) -> Settings:
        return Settings.load(self._state, **self._values)

    def _keep(self, name: str, answer: str) -> None:
        self._answers[name] = answer
        self._state.mkdir(mode=0o700, parents=True, exist_ok=True)
        with private_file(self._state / ANSWERS_FILE) as file:
            file.write(json.dumps(self._answers).encode())

    def _ask(self, name: str, question: str, default: str | None = None, check: Callable[[str], str] = str) -> str:
        default = self._answers.get(name) or default
        while True:
            try:
                answer = check(typer.prompt(question, default=default, show_default=bool(default)).strip())
            except ValueError as error:
                typer.echo(f"That {error}.")
            else:
                self._keep(name, answer)
                return answer

    def _ask_other(self, name: str, question: str, default: str | None, account: str) -> str:
        def check(text: str) -> str:
            if plain_address(text) == account:
                raise ValueError("is the mailbox's own address. It should be another")
            return plain_address(text)

        return self._ask(name, question, default, check)

    def _ask_address(self, account: str, default: str | None) -> None:
        question = "The address for players" + ("" if default else " (an alias that reaches this mailbox)")
        self._values["address"] = self._ask_other("address", question, default, account)

    def _servers(self, preset: Preset) -> Preset:
        def ask(protocol: str, ports: str, default: str) -> str:
            def check(text: str) -> str:
                return _server(Account.parse(text if "://" in text else f"{protocol}s://{text}", protocol), protocol)

            return self._ask(protocol, f"{protocol.upper()} server ({ports} for STARTTLS)", default or None, check)

        imap = ask("imap", "imaps://host:993, or imap://host:143", preset.imap)
        return replace(preset, imap=imap, smtp=ask("smtp", "smtps://host:465, or smtp://host:587", preset.smtp))

    def _log_in(self, preset: Preset, account: str) -> bool:
        """False if the host keeps a login that does not work yet."""
        user, passwords = self._ask("login", "Login name", account), self._credentials(preset, account)
        while True:
            if not (error := self._first_fault(preset, user, passwords)):
                typer.echo("Logged in to IMAP and SMTP.")
                return True
            typer.echo(str(error))
            if not typer.confirm("Try again? (No keeps these answers as they are)", default=True):
                return False
            if not isinstance(error, LoginRefused):
                preset = self._servers(preset)
            if isinstance(error, LoginRefused) or passwords == [""]:
                user, passwords = self._ask("login", "Login name"), self._credentials(preset, account)

    def _credentials(self, preset: Preset, account: str) -> list[str]:
        """The passwords to try, the likeliest first. With OAuth2 there is only an empty one."""
        if self._oauth or preset.needs_oauth:
            self._grant(preset, account)
            return [""]
        self._values |= _NO_OAUTH
        typed = _secret("Password (an app password, if it has them)")
        tidy = "".join(typed.split()) if _IN_FOURS.fullmatch(typed.strip()) else typed.strip()
        return list(dict.fromkeys([tidy or typed, typed]))

    def _grant(self, preset: Preset, account: str) -> None:
        how, token, secret = preset.sign_in, "", self._client_secret
        while not token:
            tenant = ""
            if how and "{tenant}" in how.token_url:
                tenant = self._ask("tenant", "Tenant (its id or domain)", account.partition("@")[2], quote)
            url = how.token_url.format(tenant=tenant) if how else self._ask("token URL", "Token URL", check=_https)
            client_id = self._ask("client", "The client id of your OAuth2 app")
            secret = _secret("Client secret" + (" (Enter keeps the last)" if secret else ", if any"), secret).strip()
            client, self._client_secret = OAuthClient(url, client_id, secret), secret
            try:
                if how:
                    extra = {**how.extra, "login_hint": account}
                    token = client.sign_in(how.authorize_url.format(tenant=tenant), how.scope, extra, _visit)
                else:
                    token = _secret("Refresh token").strip()
            except MailError as error:
                typer.echo(str(error))
        self._values |= dict(zip(_NO_OAUTH, (url, client_id, secret, token), strict=True))

    def _first_fault(self, preset: Preset, user: str, passwords: list[str]) -> Exception | None:
        """Leaves in the settings the password that works, or else the likeliest."""

        def use(password: str) -> None:
            login = quote(user, safe="@") + (f":{quote(password, safe='')}" if password else "")
            self._values["imap_url"] = preset.imap.replace("://", f"://{login}@")
            self._values["smtp_url"] = preset.smtp.replace("://", f"://{login}@")

        async def log_in(settings: Settings) -> None:
            (imap, smtp), tokens = settings.accounts(), settings.tokens(self._state)
            async with open_imap(imap, tokens):
                with closing(Smtp(smtp, settings.address, tokens)) as sending:
                    await sending.connect()

        faults: list[Exception] = []
        for password in passwords:
            use(password)
            try:
                return asyncio.run(log_in(self._settings()))
            except MailError as error:
                faults.append(error)
            except SettingsError as error:  # a control character was pasted with it
                faults.append(LoginRefused(str(error)))
        use(passwords[0])
        return faults[0]

    def _try_addresses(self, preset: Preset, account: str, personal: bool) -> None:
        async def arrives(settings: Settings, to: str) -> bool:
            (imap, smtp), tokens = settings.accounts(), settings.tokens(self._state)
            async with open_imap(imap, tokens) as reading:
                with closing(Smtp(smtp, settings.address, tokens)) as sending:
                    found = await probe(self._state, settings, sending, reading, to, PATIENCE)
            typer.echo(f"A test mail to {to} {found.outcome}.")
            return bool(found.folder)

        typer.echo(f"Sending test mail. Each may take {PATIENCE:g} seconds.")
        try:
            while not asyncio.run(arrives(settings := self._settings(), settings.address)):
                if not (personal and typer.confirm("Give another address for players?", default=True)):
                    return
                self._answers.pop("address")
                self._ask_address(account, None)
            may_work = settings.address.count("+") < preset.most_tags
            if may_work and not asyncio.run(arrives(settings, tagged(settings.address))):
                typer.echo("So the referee will use no +tags, and know a reply by its subject and Message-ID.")
                self._values["reply_tags"] = False
        except MailError as error:
            typer.echo(f"No test mail could be tried. {error}")
