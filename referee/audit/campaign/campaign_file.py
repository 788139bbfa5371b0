"""A campaign's audit file: its own log, and the audit file of each game that it has finished."""

from collections.abc import Sequence

from referee.audit.log.encoding import AuditError, canonical, check_plain, field, fields
from referee.audit.log.file import load

FORMAT = "upfront-campaign"
VERSION = 1
ROOM = 6_500_000  # bytes for the games, so that a mail of 10 MB holds the file; a game has 0.3 to 1 MB
_OWN_DEPTH = 4  # of the objects and lists around an entry


def export(log: bytes, games: Sequence[bytes | None]) -> bytes:
    """The file's bytes. A game that does not fit is left out, since its own last mail carried it."""
    held, room = [], ROOM
    for game in games:
        fits = game if game and len(game) <= room else b"null"
        held.append(fits.strip())
        room -= len(fits)
    opening = f'{{"format":"{FORMAT}","version":{VERSION},\n"log":'.encode()
    return b"".join([opening, log.strip(), b',\n"games":[\n', b",\n".join(held), b"\n]}\n"])


def parse(data: bytes) -> tuple[bytes, list[bytes | None]]:
    """The log and the games, each as an audit file that is still to be verified."""
    top = fields(load(data), {"format", "version", "log", "games"}, "the file")
    if top.get("format") != FORMAT:
        raise AuditError(f'this is not a campaign\'s audit file: its "format" is not "{FORMAT}"')
    if field(top, "version", int) != VERSION:
        raise AuditError(f'its "version" is not {VERSION}: a newer release of the referee may read it')
    check_plain(top, 1 - _OWN_DEPTH)
    games = [None if game is None else canonical(game).encode() for game in field(top, "games", list)]
    return canonical(field(top, "log", dict)).encode(), games
