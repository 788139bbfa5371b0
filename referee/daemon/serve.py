"""Starting and stopping the whole daemon."""

import asyncio
import gc
import logging
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from referee.daemon.account.alarm import HostAlarm
from referee.daemon.account.dkim_keys import known_key
from referee.daemon.backup import saver
from referee.daemon.backup.catch_up import catch_up
from referee.daemon.desk_protocol import DeskProtocol
from referee.daemon.error_text import log_stray, start_logging
from referee.daemon.fetcher import Fetcher
from referee.daemon.monitor import monitoring
from referee.daemon.runtime import Runtime
from referee.daemon.scheduler import Scheduler
from referee.daemon.sender import Sender
from referee.daemon.settings import CORRECTIONS_FILE, Settings, SettingsError
from referee.daemon.worker import Worker
from referee.mail.parse import sender_auth
from referee.mail.transport.account import Account
from referee.store import key_values
from referee.store.database import Database
from referee.store.keys import RootKeys
from referee.store.locks import alone

if TYPE_CHECKING:
    from referee import desk

log = logging.getLogger(__name__)

LOCAL_MAIL_FILE = "local-mail.db"
_NOT_LOCAL = dict.fromkeys(("oauth_token_url", "oauth_client_id", "oauth_refresh_token"), "")
MakeDesk = Callable[[Path, Settings, RootKeys], DeskProtocol]


def real_desk(state: Path, settings: Settings, keys: RootKeys) -> "desk.Desk":
    """The one place where the desk is built. It is imported late, since most host's commands do without it."""
    from referee import desk

    def authentic(raw: bytes, sender: str, arrived: datetime) -> bool:
        if settings.sender_check == "provider":
            return sender_auth.vouched(raw, sender, settings.provider_name)
        signed = sender_auth.signed(raw, sender, arrived, known_key)
        return signed or sender_auth.same_tenant(raw, sender, settings.provider_name)

    config = desk.HostConfig(
        settings.address,
        settings.name,
        settings.alias,
        settings.host_address,
        reply_tags=settings.reply_tags,
        limited=bool(settings.limits),
        members_only={"open": False, "members": True}.get(settings.access),
        authentic=None if settings.sender_check == "off" else authentic,
        scenarios=state / "scenarios",
        corrections=state / CORRECTIONS_FILE,
        house_rules=settings.house_rules,
        ladder=settings.ladder,
        site_url=settings.site_url,
        quotas=tuple(settings.limits.items()),
        login=Account.parse(settings.imap_url.get_secret_value(), "imap").user if settings.imap_url else "",
    )
    return desk.Desk(config, keys, state / "templates")


@asynccontextmanager
async def running(
    state: Path,
    local: tuple[int, int] | None = None,
    make_desk: MakeDesk = real_desk,
    on_halt: Callable[[], None] = lambda: None,
) -> AsyncIterator[tuple[Account, Account]]:
    """Run the daemon in this loop for the length of the block, which gets its IMAP and SMTP accounts.

    With `local`, an SMTP and an IMAP port (0 for any), the embedded server runs too. If the daemon halts by itself, it
    calls `on_halt`, and the end of the block raises the reason.
    """
    async with AsyncExitStack() as stack:
        if local:
            from referee.mail.local_server.server import ADDRESS, local_server  # slow to import

            load = partial(Settings.load, state, address=ADDRESS, send_limit="none", **_NOT_LOCAL)
        else:
            load = partial(Settings.load, state)
        settings = load()
        database = Database.open(state, settings.database_url.get_secret_value(), create=bool(local))
        stack.enter_context(closing(database))
        if not database.shared:
            stack.enter_context(alone(database.engine))
        _keep_to_one_mailbox(database, bool(local))

        def new_runtime() -> Runtime:
            current = load()
            return Runtime(state, current, database, make_desk(state, current, database.keys))

        if local:
            kept = state / LOCAL_MAIL_FILE, database.keys.derive("embedded server")
            server = await stack.enter_async_context(local_server(*local, kept))
            imap, smtp = server.imap(), server.smtp()
        else:
            imap, smtp = settings.accounts()
        await catch_up(state, settings, database, imap, new_runtime)
        runtime = stack.enter_context(closing(new_runtime()))
        if runtime.settings.metrics_port:
            stack.enter_context(monitoring(runtime))
        work = asyncio.create_task(_work(state, runtime, imap, smtp))
        halting = asyncio.create_task(_halt_when_asked(runtime, work, on_halt))
        log.info("Refereeing as %s, with IMAP at %s and SMTP at %s.", settings.address, imap, smtp)
        try:
            yield imap, smtp
        finally:
            halting.cancel()
            if not work.cancelling():
                work.cancel()
            await asyncio.wait([work, halting])
        if runtime.halt_reason:
            raise runtime.halt_reason


async def _halt_when_asked(runtime: Runtime, work: asyncio.Task[None], on_halt: Callable[[], None]) -> None:
    await runtime.halted.wait()
    work.cancel()
    on_halt()


def _keep_to_one_mailbox(database: Database, local: bool) -> None:
    """The embedded server would refuse every real player's mail for good."""
    with database.transaction() as tx:
        if not local:
            key_values.put(tx.session, "real mailbox", "yes")
        elif key_values.get(tx.session, "real mailbox"):
            raise SettingsError("This state folder serves a real mailbox. For --local, name another with --state.")


async def _work(state: Path, runtime: Runtime, imap: Account, smtp: Account) -> None:
    leader_parts = {
        "fetcher": Fetcher(runtime, imap).run,
        "sender": Sender(runtime, smtp).run,
        saver.PART: saver.Saver(state, runtime, imap).run,
        "clock": Scheduler(runtime).run,
        "alarm": HostAlarm(runtime, imap).run,
    }
    parts = {"worker": Worker(runtime).run}
    if runtime.database.shared:
        from referee.daemon.leader import stand_for_leader  # needs the optional driver

        lead = partial(runtime.run_parts, leader_parts)
        parts["link to the other workers"] = partial(stand_for_leader, runtime, lead)
    else:
        parts |= leader_parts
    await runtime.run_parts(parts)


def serve(state: Path, local: tuple[int, int] | None = None, make_desk: MakeDesk = real_desk) -> None:
    """Run until SIGTERM or SIGINT. The mail in hand and the mail in flight are finished first."""

    async def main() -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        loop.set_exception_handler(log_stray)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with running(state, local, make_desk, stop.set):
            gc.freeze()  # the desk has been imported by now
            await stop.wait()
        log.info("Stopped.")

    start_logging()
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:  # psycopg cannot use Windows' default loop
        runner.run(main())
