"""Taking out what gateways and signing programs put into a mail's text."""

import re

from referee.mail.message import OPENING
from referee.mail.parse.characters import letters_of

_BANNER_START, _BANNER_END = "pfptBannerStart", "pfptBannerEnd"  # Proofpoint's, after a run of random letters
_SIGNED, _SIGNATURE, _SIGNATURE_END = (
    f"-----{words}-----" for words in ("BEGIN PGP SIGNED MESSAGE", "BEGIN PGP SIGNATURE", "END PGP SIGNATURE")
)
_RULED_ATTRIBUTION = re.compile(r"-{3,9} (On .{10,300} wrote) ?-{3,9}")  # Zoho's
_REACH = 40  # lines: no banner or repeat is longer
_SHORTEST_REPEAT = 40  # letters of our own mail: fewer may be an order that he copied
_MOST_BANNERS = 5


def without_additions(lines: list[str]) -> list[str]:
    lines = [_RULED_ATTRIBUTION.sub(r"\1:", line) if line.startswith("---") else line for line in _unsigned(lines)]
    for _ in range(_MOST_BANNERS):
        start = next((at for at, line in enumerate(lines) if _BANNER_START in line), len(lines))
        end = next((at for at, line in enumerate(lines[start : start + _REACH], start) if _BANNER_END in line), None)
        if end is None:
            break
        above = [*lines[:start], lines[start].partition(_BANNER_START)[0].rpartition(" ")[0]]
        lines = _without_repeat(above, lines[end + 1 :], adjoining=True) + lines[end + 1 :]
    for at in [at for at, line in enumerate(lines) if line == OPENING][:_MOST_BANNERS][::-1]:
        lines = _without_repeat(lines[:at], lines[at + 1 :], adjoining=False) + lines[at:]
    return lines


def _unsigned(lines: list[str]) -> list[str]:
    """The text of a mail that is signed with inline PGP (RFC 4880, section 7)."""
    if next(filter(None, lines), "") != _SIGNED or _SIGNATURE not in lines:
        return lines
    start, stop = lines.index(_SIGNED) + 1, lines.index(_SIGNATURE)
    end = lines.index(_SIGNATURE_END) if _SIGNATURE_END in lines else len(lines)
    return [line.removeprefix("- ") for line in lines[start:stop] if not line.startswith("Hash: ")] + lines[end + 1 :]


def _letters(line: str) -> str:
    return letters_of(line[:1000])


def _without_repeat(above: list[str], below: list[str], *, adjoining: bool) -> list[str]:
    """A gateway repeats the start of a mail above its banner, so that inboxes show that as the preview.

    With `adjoining` the banner is known and gone, so the repeat is the last thing above, and may be short.
    """
    text = "".join(map(_letters, below[:_REACH]))
    first = max(0, len(above) - _REACH)
    letters = [_letters(line) for line in above[first:]]
    for start in range(len(letters)):
        stop, length = start, 0
        while stop < len(letters) and text.startswith(letters[stop], length):
            stop, length = stop + 1, length + len(letters[stop])
        if letters[start] and (stop == len(letters) if adjoining else length >= _SHORTEST_REPEAT):
            return above[: first + start] + above[first + stop :]
    return above
