"""Finding the mail that a restored store knows nothing of, although a referee may have answered it.

A mail is filed only once it has been saved. So filed mail that the store does not know shows that the store is not the
latest. Then the mail in the inbox may have been answered too, unless the server says that no client has seen it.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from sqlmodel import select

from referee.daemon.fetcher import HANDLED, INBOX, own_folder
from referee.daemon.mailbox_filter import Ownership, written_by_referee
from referee.daemon.runtime import Runtime, now
from referee.limits import MAX_BYTES
from referee.mail.message import Letter
from referee.mail.parse.read import read_envelope, read_letter
from referee.mail.transport.imap import BATCH, Imap, ImapRefused, Summary, find_folder
from referee.store import inbox, job_queue, key_values
from referee.store.database import Tx
from referee.store.inbox import Incoming

_SLACK = timedelta(days=2)  # a server's days are in its own zone


@dataclass(frozen=True)
class LostMail:
    letters: list[Letter]
    games: list[str] | None  # further games that may have gone on; None if the mailbox cannot show which have


def _has_gaps(uids: Sequence[int]) -> bool:
    return any(later - earlier > 1 for earlier, later in pairwise(uids))


def _ended_games(header: bytes) -> bool:
    """Release 0.1.0 mailed itself a memo of each host's command. These two end games that the memo does not name."""
    words = read_envelope(header).subject.split()
    return words[:2] == ["Referee", "memo"] and bool({"forget", "settle"} & set(words))


class _Search:
    def __init__(self, runtime: Runtime, imap: Imap, tx: Tx) -> None:
        self._runtime, self._imap = runtime, imap
        self.cursors, self.jobs = inbox.cursors(tx.session), [job.game for job in job_queue.waiting(tx.session)]
        self.began = key_values.moment(tx.session, key_values.BEGAN) or now()
        stored = tx.session.exec(select(Incoming).execution_options(yield_per=1))
        letters = [(mail.aside, read_letter(inbox.read(tx, mail))) for mail in stored]
        self.waiting = [letter for aside, letter in letters if not aside]
        self._stored = {letter.fingerprint for _, letter in letters}

    async def new_mail(self, folder: str, since: datetime) -> AsyncIterator[Summary]:
        """The folder's mail beyond the store's cursor; or from `since`, if the folder has been renumbered."""
        imap = self._imap
        await imap.select(folder)
        validity, last = self.cursors.get(folder, (imap.validity, 0))
        last, since = (last, self.began) if validity == imap.validity else (0, since)
        uids = await imap.after(last, (since - _SLACK).date())
        for start in range(0, len(uids), BATCH):
            for mail in (await imap.summaries(uids[start : start + BATCH])).values():
                if mail.arrived >= self.began:
                    yield mail

    async def unknown(self, mails: Sequence[Summary]) -> list[Letter]:
        found = []
        for mail in mails:
            whole = await self._imap.contents([mail.uid], mail.size) if mail.size <= MAX_BYTES else {}
            letter = read_letter(whole.get(mail.uid, mail.header))
            if not (letter.automatic or letter.fingerprint in self._stored or await self._was_seen(letter)):
                found.append(letter)
        return found

    async def _was_seen(self, letter: Letter) -> bool:
        return await self._runtime.write(lambda tx: inbox.was_seen(tx, letter.fingerprint))

    async def unfiled(self, folder: str, ours: Callable[[bytes], bool]) -> list[Letter]:
        await self._imap.select(folder)
        untouched: list[int] = []
        with suppress(ImapRefused):
            untouched = await self._imap.matching("RECENT")
        mails = [mail async for mail in self.new_mail(folder, self.began)]
        return await self.unknown([mail for mail in mails if mail.uid not in untouched and ours(mail.header)])

    async def may_be_deleted(self, handled: str) -> bool:
        """Whether filed mail may be gone. A gap shows that only on a server whose earlier UIDs have none."""
        validity, newest = await self._imap.status(handled)
        known, last = self.cursors.get(handled, (validity, 0))
        await self._imap.select(handled)
        uids = await self._imap.matching("ALL")
        later, earlier = [uid for uid in uids if uid > last], [uid for uid in uids if uid <= last]
        return known != validity or (_has_gaps([last, *later, newest + 1]) and not _has_gaps(earlier))


async def find_lost_mail(runtime: Runtime, imap: Imap, taken: datetime, exact: bool) -> LostMail | None:
    """None if the mailbox's copy says that the store is `exact`, and the filed mail agrees."""
    settings, search = runtime.settings, await runtime.write(lambda tx: _Search(runtime, imap, tx))
    folders = await imap.folders()
    handled = await own_folder(imap, folders, HANDLED)
    filed = [mail async for mail in search.new_mail(handled, taken)] if handled else []
    letters = await search.unknown([mail for mail in filed if not written_by_referee(mail.header)])
    if exact and not letters:
        return None
    blind = (
        not handled
        or await search.may_be_deleted(handled)
        or now() - taken >= timedelta(settings.keep_days - 1 or 1)
        or any(written_by_referee(mail.header) and _ended_games(mail.header) for mail in filed)
    )
    ours = Ownership(settings, "", runtime.desk)
    unfiled = [*search.waiting, *await search.unfiled(INBOX, ours.in_inbox)]
    if spam := find_folder(folders, "\\junk"):
        unfiled += await search.unfiled(spam, ours.in_spam)
    # Mail that proves no sender can only have been asked to confirm, so it is safe to handle again.
    letters += [letter for letter in unfiled if settings.sender_check != "off" or runtime.desk.has_token(letter)]
    return LostMail(letters, None if blind else search.jobs)
