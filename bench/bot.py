"""The bare bot: it answers each mail with two, and neither reads, stores nor files any.

python -m bench.bot ADDRESS IMAP_PORT SMTP_PORT FOLDER. The folder has `waiting` and `your-move`: real reports of
the referee's, which it sends to the writer and to the address in his subject.
"""

import asyncio
import re
import ssl
import sys
from contextlib import suppress
from pathlib import Path

import aiosmtplib
from aioimaplib import aioimaplib

from referee.daemon.fetcher import QUICK_WAITS  # so that Dovecot's late notice in IDLE costs both alike


async def wait(imap: aioimaplib.IMAP4, seconds: float) -> None:
    idle = await imap.idle_start()
    with suppress(TimeoutError):
        await imap.wait_server_push(seconds)
    imap.idle_done()
    await idle


async def main(address: str, imap_port: str, smtp_port: str, folder: str) -> None:
    waiting, your_move = ((Path(folder) / name).read_bytes() for name in ("waiting", "your-move"))
    tls = ssl.create_default_context()
    imap = aioimaplib.IMAP4_SSL("127.0.0.1", int(imap_port), ssl_context=tls, timeout=60)
    await imap.wait_hello_from_server()
    await imap.login(address, "secret")
    await imap.select()
    smtp = aiosmtplib.SMTP(
        hostname="127.0.0.1", port=int(smtp_port), use_tls=True, tls_context=tls, local_hostname="game.test"
    )
    await smtp.connect()
    await smtp.login(address, "secret")
    last, waits = 0, iter(QUICK_WAITS)
    while True:
        await imap.noop()
        found = await imap.uid_search(f"UID {last + 1}:*", charset=None)
        if new := [uid for uid in found.lines[0].decode().split() if uid.isdigit() and int(uid) > last]:
            fetched = await imap.uid("fetch", ",".join(new), "(BODY.PEEK[])")
            for raw in (line for line in fetched.lines if isinstance(line, bytearray)):
                writer, other = (re.search(rb"\n%b: (\S+)" % name, raw)[1].decode() for name in (b"From", b"Subject"))
                await smtp.sendmail(address, [writer], waiting)
                await smtp.sendmail(address, [other], your_move)
            last, waits = int(new[-1]), iter(QUICK_WAITS)
        else:
            await wait(imap, next(waits, 30))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
