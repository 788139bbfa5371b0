"""What the costliest mail within the limits costs the desk, against an ordinary one; and the largest answer.

Run `python -m bench.costly_mail [WORD]` to see each mail, or those with that word in their name. It fails if one is
past a target. docs/performance.md gives the method.
"""

import gc
import random
import resource
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from email.message import EmailMessage
from functools import cache
from itertools import cycle, islice, pairwise, permutations
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from bench.replies import answer
from referee import limits
from referee.desk.intake.sizes import WORD
from referee.mail.parse.read import read_letter
from referee.store import outbox
from tests.desk.post import REFEREE, TERMS, Mail, Player, Post, begin, play

MEMORY = 1_000_000_000  # bytes of address space
MOST_TIMES, MOST_KB = 10, 300  # the targets
ORDINARY = 16
AGAIN, TIMES = 30, 3  # the costliest are timed anew, so many times each
APART = "attached"  # their cost grows with the file, so they are reported apart
PHOTO = 4_000_000  # bytes, as from a phone
PROSE = "Well I was thinking about what happened in the woods on day %d and it was quite a fight"
ORDER = "A: fire at B with fire %d then rally my second group and move C forward to the woods"


class Cost(NamedTuple):
    seconds: float
    ordinary: float  # seconds for an ordinary mail, at the same time
    size: int  # bytes in the largest answer

    @property
    def times(self) -> float:
        return self.seconds / self.ordinary


def _lines(pattern: str, count: int = limits.MAX_OWN_LINES) -> str:
    return "\n".join(pattern.replace("%d", str(number)) for number in range(count))


def _long(start: str, piece: str, end: str = "", length: int = limits.MAX_COMMAND) -> str:
    """As many lines of this length as a mail may hold, each a little different."""
    count, room = limits.MAX_OWN_TEXT // length, length - len(start + end) - 4
    return _lines(f"{start}{piece * (room // len(piece))}%d{end}", min(count, limits.MAX_COMMANDS))


def _within_limits(text: str) -> str:
    """As much of it as is read, and not refused for its length alone."""
    beyond = next(islice(WORD.finditer(text), limits.MAX_OWN_WORDS, None), None)
    return text[: beyond.start()] if beyond else text


def mails() -> Iterator[tuple[str, str]]:
    yield from ((name, _within_limits(text)) for name, text in _own_texts())
    quoted = limits.MAX_LINES - 10
    yield "too many lines", _lines(PROSE[:40] + "%d", quoted)
    yield "a long quote", "status\n\nOn Monday, the referee wrote:\n" + _lines("> " + PROSE[:40] + "%d", quoted)
    header = "status\n\n-----Original Message-----\nFrom: a@b.test\nSent: Monday\nTo: b@b.test\nSubject: x\n\n"
    yield "a long quote without marks", header + _lines(ORDER[:40] + "%d", quoted)
    yield "a long footer", "status\n\n-- \n" + _lines(PROSE[:40] + "%d", quoted)


def _own_texts() -> Iterator[tuple[str, str]]:
    most = limits.MAX_COMMANDS
    made_up = ("".join(letters) for letters in permutations("fireadst", 6))
    yield "prose", _lines(PROSE)
    yield "wrapped prose", _lines(PROSE.lower()[:70] + " the")
    yield "short lines", _lines("go on %d")
    yield "near misses", _lines("challeng%d rati%dngs of the day")
    yield "made-up words", "\n".join(" ".join(islice(made_up, 14)) for _ in range(limits.MAX_OWN_LINES))
    yield "sentences", _long("", "No. ", length=limits.MAX_LINE)[: 4 * limits.MAX_OWN_PHRASES]
    yield "yes and no", _lines("yes ok sure yes ok sure yes ok sure yes ok x%d")
    yield "orders in words", _lines(ORDER)
    yield "a wrapped order in words", _lines("then fire at B with the rifles and card %d and rally them all with the")
    yield "a few orders in words", _lines(ORDER, 8)
    phrases = limits.MAX_GAME_PHRASES  # past which it is refused unread; the first line below has three
    for count in phrases // 3, phrases // 2, phrases, 2 * phrases:
        yield f"{count} orders in words", _lines("let B shoot at A with my fire %d, and then rally them", count)
        yield f"{count} pieces of orders", _lines("and the fire %d at B", count)
    yield "exact orders", _lines("A: fire at B with #%d", 60)
    yield "conditions", _lines("if A is pinned: discard #%d", 60)
    yield "standing orders", _lines("standing conceal at %d for B", 60)
    yield "two long lines", _long("", "fire at the woods ", length=limits.MAX_LINE)
    yield "one long word", _long("", "a", length=limits.MAX_LINE)
    yield "dots", _long("a", ". ", "a", limits.MAX_LINE)
    for start in "challenge ", "ladder challenge ", "seek ", "roll 2d6 to ", "dice with ", "seal to ", "rule ":
        for name, piece in ("words", "scenario a "), ("addresses", "a@b.c, "), ("letters", "a"):
            for length in limits.MAX_COMMAND, limits.MAX_LINE:
                yield f"{start}and {name} to {length}", _long(start, piece, length=length)
    yield "many challenges", _lines("challenge b%d@players.test scenario A german vs")
    yield "a challenge above prose", f"challenge solo {TERMS}\n" + _lines("no marsh", limits.MAX_OWN_LINES - 1)
    yield "house rules", _lines("house rules no marsh, urrah,")
    yield "talk", _long("say ", "what a fine day ", length=limits.MAX_SAYING)
    yield "rolls", _lines("roll 100d1000 to b%d@players.test", limits.MAX_SLIPS // 2)
    crowd = " ".join(f"{letter}%d@players.test" for letter in "bcdefghij")
    yield "rolls for crowds", _lines(f"roll 100d1000 to {crowd}", limits.MAX_SLIPS // 10)
    yield "rolls for one crowd", _lines(f"roll 100d1000 to {crowd.replace('%d', '')}", 20)
    for line in "rule 20", "rule %d", "prices german", "history 40", "scenarios", "campaign berlin", "help", "ladder":
        yield f"{line}, many times", _lines(line, most)
    yield "audit turn, early", _lines("audit turn %d", limits.MAX_ACCOUNTS)
    yield "solo games", _lines(f"challenge solo {TERMS}", limits.MAX_NEW_GAMES)


def _large(writer: Player, to: str) -> Iterator[tuple[str, EmailMessage]]:
    """Mails that are large for what comes with their text."""
    for name, size in ("attached: a photo", PHOTO), ("attached: 25 MB of photos", 25_000_000):
        message = writer.draft("status", to=to)
        message.add_attachment(random.Random(0).randbytes(size), "image", "jpeg", filename="table.jpg")
        yield name, message
    message, count = writer.draft("", to=to), min(limits.MAX_TAGS // 4, limits.MAX_LINES) - 10
    quote = _lines(f'<div style="{"margin:0;" * 14}top:%d"><b>{PROSE[:40]}%d</b></div>', count)
    message.set_content(f"<p>status</p><p>On Monday, the referee wrote:</p><blockquote>{quote}</blockquote>", "html")
    yield "large HTML", message


@cache
def _caches() -> list[Any]:
    """Those that remember something of a line, so that a mail's second reading would seem cheaper than its first."""
    caches = [each for each in gc.get_objects() if isinstance(each, type(_caches))]
    readers = ("referee.desk.intake", "referee.orders", "referee.play", "referee.reader", "referee.mail")
    return [each for each in caches if each.__module__.startswith(readers) and (each.cache_info().maxsize or 0) > 100]


def _cost(post: Post, raw: bytes) -> tuple[float, int]:
    """The processor time for a mail, and its largest answer without attachments. Nothing of it is kept."""
    began = time.process_time()
    letter = read_letter(raw)
    with post.database.transaction(post.desk.lane(letter)) as tx:
        post.desk.handle(tx, letter, raw, post.now)
        seconds, sizes = time.process_time() - began, [0]
        while mail := outbox.first(tx.session):
            outbox.remove(tx.session, mail)
            sent = Mail(tx.keys.open(mail.raw, "outgoing", mail.recipient), mail.low)
            sizes.append(len(sent.raw) - sum(len(part.as_bytes()) for part in sent.message.iter_attachments()))
        tx.session.rollback()
    return seconds, max(sizes)


def _first_cost(post: Post, raw: bytes) -> tuple[float, int]:
    for each in _caches():
        each.cache_clear()
    gc.collect()  # or this mail would pay for the garbage of those before it
    return _cost(post, raw)


def _compared(post: Post, raws: dict[str, bytes], usual: Sequence[tuple[Post, bytes]]) -> dict[str, Cost]:
    """Time each mail once, which also loads all that it needs; then the costliest again, between ordinary ones."""
    first = {name: _first_cost(post, raw) for name, raw in raws.items()}
    turns, ordinary, seconds = pairwise(cycle(usual)), [], {name: [cost[0]] for name, cost in first.items()}
    costliest = sorted(raws, key=lambda name: -first[name][0])[:AGAIN]
    for _ in range(max(TIMES, len(usual) // max(len(costliest), 1)) if raws else 0):
        for name in costliest:
            before, turn = next(turns)
            _first_cost(*before)  # the caches then hold what a daemon's would
            ordinary.append(_cost(*turn)[0])
            seconds[name].append(_first_cost(post, raws[name])[0])
    return {name: Cost(median(each[1:] or each), median(ordinary), first[name][1]) for name, each in seconds.items()}


def _ordinary_turns(folder: Path, stack: ExitStack) -> list[tuple[Post, bytes]]:
    """Each with a copy of the store as it was when that turn was due."""
    post, found = stack.enter_context(closing(Post(folder / "played"))), []
    players = post.player("ann"), post.player("ben")
    begin(*players)
    for turn in range(1, 1 + ORDINARY):
        mover = play(*players, until_turn=turn, orders=_suggested)
        post.close()
        copy = stack.enter_context(closing(Post(shutil.copytree(post.state, folder / str(turn)))))
        copy.now, raw = post.now, mover.draft(_suggested(mover), to=mover.report["Reply-To"]).as_bytes()
        _cost(copy, raw)
        found.append((copy, raw))
    return found


def _suggested(player: Player) -> str:
    return answer(player.report.raw)


def _measure(word: str) -> dict[str, Cost]:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        usual, post = _ordinary_turns(Path(folder), stack), stack.enter_context(closing(Post(Path(folder, "last"))))
        players, stranger = (post.player("ann"), post.player("ben")), post.player("eve")
        begin(*players)
        mover = play(*players, until_turn=1 + ORDINARY, orders=_suggested)
        writers = {
            "a stranger": (stranger, REFEREE),
            "a player": (mover, mover.ask("games")["Reply-To"]),
            "in a game": (mover, mover.report["Reply-To"]),
        }
        raws = {
            f"{name}: {who}": writer.draft(text, to=to).as_bytes()
            for name, text in mails()
            for who, (writer, to) in writers.items()
            if word in name
        }
        raws |= {name: message.as_bytes() for name, message in _large(*writers["in a game"]) if word in name}
        _caches()
        gc.collect()
        gc.freeze()  # both as `referee serve` does
        gc.set_threshold(20_000)
        found = _compared(post, raws, usual)
        if word in (name := "audit turn, at the game's end"):
            play(*players, orders=_suggested)
            last, raws = int(mover.report["X-Referee-Turn"]), {}
            for count in 1, limits.MAX_ACCOUNTS:
                text = "\n".join(f"audit turn {last - back}" for back in range(count))
                raws[f"{name}: {count} of {last} turns"] = mover.draft(text, to=mover.report["Reply-To"]).as_bytes()
            found |= _compared(post, raws, usual)
    return found


def measure(word: str = "", shown: int = 5) -> tuple[float, float]:
    """The ratio, and the largest answer in KB. It runs in a process of its own, which has the cap on memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        found = pool.submit(_measure, word).result()
    if not found:
        sys.exit(f'No mail has "{word}" in its name.')
    ordinary = median(each.ordinary for each in found.values())
    print(f"An ordinary mail takes {ordinary * 1000:.0f} ms. The costliest of {len(found)}:")
    ranked = sorted(found, key=lambda name: -found[name].times)
    counted = [name for name in ranked if not name.startswith(APART)]
    for name in counted[:shown] + [name for name in ranked if name not in counted]:
        cost = found[name]
        print(f"  {name:64}{cost.times:6.1f} times{cost.size / 1000:6.0f} KB{'   apart' * (name not in counted)}")
    return max((found[name].times for name in counted), default=0), max(each.size for each in found.values()) / 1000


def main(word: str) -> None:
    times, largest = measure(word, shown=45)
    print(f"Ratio {times:.1f}; largest answer {largest:.0f} KB")
    if times > MOST_TIMES or largest > MOST_KB:
        sys.exit(f"FAILED: no mail may cost more than {MOST_TIMES} ordinary ones, or bring more than {MOST_KB} KB.")


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]))
