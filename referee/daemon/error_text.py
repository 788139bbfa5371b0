"""Telling of an exception without its message or locals, either of which may show a hand."""

import asyncio
import logging
import traceback
from pathlib import Path
from typing import Any

from sqlalchemy.exc import DBAPIError

from referee.daemon.settings import SettingsError
from referee.mail.transport.account import MailError
from referee.store.database import is_outage
from referee.store.files import StoreError
from referee.stored import CannotOpen

EXPLAINED = (CannotOpen, MailError, SettingsError, StoreError)  # these are worded for the host


def describe(error: BaseException) -> str:
    if isinstance(error, EXPLAINED):
        return str(error)
    if is_outage(error):
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorname", "") or getattr(cause, "strerror", "") or type(cause).__name__
        return f"The database cannot be used ({code}). Check that it is running and that the disk has room."
    frames = [
        f"{'/'.join(Path(frame.f_code.co_filename).parts[-2:])}:{line} {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return " < ".join([type(error).__name__, *frames[:-9:-1]])


class _Formatter(logging.Formatter):
    def formatException(self, info: Any) -> str:
        return describe(info[1]) if info[1] else ""


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("referee").setLevel(logging.INFO)


def log_stray(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The event loop's own report would print the exception's message."""
    if error := context.get("exception"):
        logging.getLogger(__name__).warning("In the background: %s", describe(error))
