"""Memos: mail from the referee to itself, about what reading the players' mail again would not repeat.

A restore catches up from the mailbox. But a claim on time hangs on when reports left and how long the referee
was down, and the host's commands come by no mail at all. So each leaves a memo there, signed in its subject.
The store that writes a memo counts it as seen; only one restored from before it will act on it.
"""

import hmac
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.reply import MailRefused
from referee.mail.message import Letter, OutgoingMail
from referee.store import inbox
from referee.store.keys import RootKeys

_OPENING = "Referee memo 1:"  # the number is its format
_SUBJECT = re.compile(rf"{_OPENING} (.+) ([0-9a-f]{{32}})$")


@dataclass(frozen=True)
class Memo:
    when: datetime
    action: str
    about: tuple[str, ...]  # words that only its action reads

    @property
    def text(self) -> str:
        return " ".join([self.when.isoformat(), self.action, *self.about])


def _signature(text: str, keys: RootKeys) -> str:
    return keys.derive("memo", text).hex()[:32]


def is_new(context: Context, memo: Memo) -> bool:
    """True once for each memo."""
    return inbox.first_sight(context.tx, f"memo {memo.text}")


def write(context: Context, action: str, *about: object) -> None:
    """Post a memo. Call it before posting the mail that tells of the action, so that the memo leaves first."""
    memo = Memo(context.now, action, tuple(map(str, about)))
    if is_new(context, memo):
        signature, address = _signature(memo.text, context.tx.keys), context.config.address
        subject, message_id = f"{_OPENING} {memo.text} {signature}", f"<{signature}@{address.partition('@')[2]}>"
        text = context.words("incidents.memo")
        mailer.post(context, OutgoingMail(address, subject, text, message_id, headers={"X-Referee-Status": "info"}))


def repeat(context: Context, memo: Memo) -> None:
    """Do again what was done after the backup from which this store was restored."""
    if is_new(context, memo):
        for hook in context.services.hooks.on_restore:
            if hook.name == memo.action:
                hook.repeat(context, *memo.about)


def try_repeat(context: Context, action: Callable[[], object]) -> None:
    """Lost mail may have left nothing for a memo's action to act on. Then it is refused, and none of it is done."""
    with suppress(MailRefused), context.all_or_nothing():
        action()


def read(letter: Letter, keys: RootKeys) -> Memo | None:
    found = _SUBJECT.match(letter.subject)
    if not found or not hmac.compare_digest(found[2], _signature(found[1], keys)):
        return None
    when, action, *about = found[1].split()
    return Memo(datetime.fromisoformat(when), action, tuple(about))
