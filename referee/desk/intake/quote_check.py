"""Knowing our own words when they come back without quote marks.

Text is compared by its letters and digits alone, since clients rewrap it, and turn HTML into text as they please.
"""

import html
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from referee.desk.games.protocol import MailBody
from referee.desk.games.stored_game import Seat
from referee.mail.message import Letter
from referee.store import games

KEPT = 3  # new reports, and as many other mails
_MARKUP = re.compile(r"(?s)<head.*?</head>|<style.*?</style>|<[^<>]*>")
_NOT_LETTERS = re.compile(r"[\W_]+")
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
_QUOTE_WORDS, _QUOTE_LETTERS = 5, 20  # fewer match by chance
_MOST_OVERFLOWS = 1000
_OWN_LINES = 24
_CARD_WORDS = 3  # but so few beside a card's number are a line of his hand


def squash(text: str) -> str:
    most = text.casefold().encode(errors="ignore").translate(None, _PUNCTUATION).decode()  # the quick part
    return _NOT_LETTERS.sub("", most)


def keep(seat: Seat, body: MailBody, *, new_report: bool) -> None:
    tx, game = seat.game.context.tx, seat.game.id
    slot = seat.state.reports % KEPT if new_report else KEPT + seat.state.notes % KEPT
    words = f"{squash(body.text)} {squash(html.unescape(_MARKUP.sub('', body.html)))}".encode()
    sealed = tx.keys.seal(words, "copy", game, seat.number)
    games.keep_copy(tx.session, game, seat.number, slot, sealed)


def recent(seat: Seat, *, reports_only: bool = False) -> list[str]:
    """The letters and digits of the seat's recent mails: the text part and the HTML part of each."""
    tx, game = seat.game.context.tx, seat.game.id
    kept = (copy for copy in games.copies(tx.session, game, seat.number) if copy.slot < KEPT or not reports_only)
    return [part for copy in kept for part in tx.keys.open(copy.words, "copy", game, seat.number).decode().split()]


def typed_among(quote: Sequence[str], suspects: Sequence[str], sent: Sequence[str]) -> list[str] | None:
    """The suspect lines that a quote has more often than the mail it quotes; None if it quotes none of these."""
    lines = [letters for line in quote if (letters := squash(line))]
    whole = "".join(lines)

    def likeness(copy: str) -> tuple[int, int]:
        return sum(len(line) for line in lines if line in copy), -abs(len(copy) - len(whole))

    source = max(sent, key=likeness, default="")
    if 2 * likeness(source)[0] <= max(len(whole), len(source) // 2):
        return None
    return [line for line in suspects if whole.count(squash(line)) > source.count(squash(line))]


def without_overflow(letter: Letter, seat: Seat) -> Letter:
    """The mail without the ends of quoted lines, which his program wrapped and left with no quote mark."""
    sent = recent(seat) if letter.overflows else []
    lines, doubtful = list(letter.lines)[::-1], list(letter.doubtful)
    for line, whole in letter.overflows[:_MOST_OVERFLOWS]:
        if any(squash(whole) in copy for copy in sent):
            with suppress(ValueError):
                (doubtful if line in doubtful else lines).remove(line)
    return replace(letter, lines=tuple(lines[::-1]), doubtful=tuple(doubtful))


def note_own(seat: Seat, lines: Sequence[str]) -> None:
    seat.state.own_words = [*seat.state.own_words, *map(squash, lines[:_OWN_LINES])][-_OWN_LINES:]


def quotes_report(seat: Seat, text: str) -> bool:
    reports, words = recent(seat, reports_only=True), text.split()

    def runs(length: int) -> list[str]:
        return [" ".join(words[at : at + length]) for at in range(len(words) - length + 1)]

    telling = [run for run in runs(_QUOTE_WORDS) if len(squash(run)) >= _QUOTE_LETTERS]
    telling += [run for run in runs(_CARD_WORDS) if re.search(r"#\d", run) and _has_latin_letter(run)]
    not_his = (run for run in map(squash, telling) if not any(run in own for own in seat.state.own_words))
    return any(run in report for run in not_his for report in reports)


def _has_latin_letter(text: str) -> bool:
    return bool(re.search("[a-z]", unicodedata.normalize("NFKD", text.casefold())))
