"""A player's slips, from files and saved mail, checked against each other for changes and gaps."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from referee.audit import AuditError
from referee.audit.dice import slips
from referee.audit.log.encoding import quoted
from referee.mail.parse.headers import Headers
from referee.saved_mail.folder import contents, saved_files
from referee.text_files import decode

ASK = 'Reply "rolls" or "envelopes" to any roll or envelope for the whole record'


@dataclass
class Run:
    """All that the slips tell of one sequence of dice, or one round of envelopes."""

    heading: slips.Heading
    entries: dict[int, slips.Entry] = field(default_factory=dict)
    announced: bool = False  # a slip gave its commitment before any roll


@dataclass
class SlipHistory:
    key: str
    readers: set[str] = field(default_factory=set)
    runs: dict[str, Run] = field(default_factory=dict)
    mentioned: list[slips.SlipPlace] = field(default_factory=list)

    def add(self, slip: slips.Slip) -> None:
        if slip.key != self.key:
            raise AuditError("these slips are signed with two keys: if you use two referees, check each by itself")
        self.readers.add(slip.reader)
        self.mentioned += [slip.follows] if slip.follows else []
        for page in slip.pages:
            name = f"{page.heading.kind} {page.heading.id}"
            run = self.runs.setdefault(name, Run(page.heading))
            if run.heading != page.heading:
                raise AuditError(f"the referee signed two histories of {name}, which differ from the start")
            run.announced = run.announced or not page.entries
            for entry in page.entries:
                held = run.entries.setdefault(entry.number, entry)
                if _as_rolled(held) != _as_rolled(entry):
                    raise AuditError(f"the referee signed two histories of {name}, which differ at {entry.number}")
                if isinstance(entry, slips.SecretRoll) and entry.proof:
                    run.entries[entry.number] = entry

    def missing(self) -> list[str]:
        """What the slips show to have been sent, and is not among them."""
        last = {name: max(run.entries, default=0) for name, run in self.runs.items()}
        for place in self.mentioned:
            name = f"{place.kind} {place.id}"
            last[name] = max(last.get(name, 0), place.number)
        found = []
        for name, highest in last.items():
            held = self.runs[name].entries if name in self.runs else {}
            if lacking := [number for number in range(1, highest + 1) if number not in held]:
                word = ("roll", "rolls") if name.startswith(slips.DICE_KINDS) else ("entry", "entries")
                found.append(f"{word[len(lacking) > 1]} {_spans(lacking)} of {name}")
        return found

    def listing(self) -> Iterator[str]:
        for name, run in self.runs.items():
            title = f", for {_shown(run.heading.title)}" if not isinstance(run.heading, slips.Dice) else ""
            yield f"\n{name.capitalize()}{title}, among {', '.join(run.heading.people)}:"
            for number, entry in sorted(run.entries.items()):
                yield f"  {number}. {entry.time}, {entry.by}"
                yield from (f"     {line}" for line in _told(entry))

    def remarks(self) -> list[str]:
        headings = (run.heading for run in self.runs.values() if isinstance(run.heading, slips.Dice))
        dice = Counter((", ".join(heading.people), heading.kind) for heading in headings)
        found = [
            f"{people} have {count} sequences of {kind}. A new one is due only when the last is used up, "
            "or the referee has told you of lost mail or an erased person."
            for (people, kind), count in dice.items()
            if count > 1
        ]
        for name, run in self.runs.items():
            sealed, seen = {}, False
            for _, entry in sorted(run.entries.items()):
                if isinstance(entry, slips.Deposit):
                    sealed[entry.by] = True
                    found += [f"In {name}, {entry.by} deposited after an envelope had been opened."] * seen
                elif isinstance(entry, slips.Opening):
                    sealed[entry.by], seen = False, True
            found += [f"In {name}, the envelope of {owner} is still sealed." for owner in sealed if sealed[owner]]
        return found

    def proved(self) -> list[str]:
        entries = (entry for run in self.runs.values() for entry in run.entries.values())
        kinds = Counter[str](each.kind for each in entries if not isinstance(each, slips.SecretRoll) or each.proof)
        claims = {
            "roll": "Each roll ({}) is the one that the commitment fixed for its number.",
            "deposit": "Each envelope ({}) is its owner's only one in its round, and came in time.",
            "opening": "Each opened envelope ({}) holds what was deposited, and was opened by its rule.",
            "secret roll": "Each secret roll that is shown ({}) is the one that the commitment fixed for its number.",
            "meeting": "In each comparison ({}), both plots held the places where they are said to meet.",
            "part": "Each part that was asked for ({}) was within the limit, and any text is as it was sealed.",
            "whole": "Each plot or envelope in parts that was opened whole ({}) is as it was sealed.",
        }
        found = [f"The referee signed all of this, for {', '.join(sorted(self.readers))}."]
        found += [claim.format(kinds[kind]) for kind, claim in claims.items() if kinds[kind]]
        return found + ([] if self.missing() else ["Nothing is missing, up to the last of these."])

    def unproved(self) -> list[str]:
        found = [f"What is not in this one slip: {lack}. Check the folder of all your mail." for lack in self.missing()]
        found += [
            f"That {name} were committed to before their first roll was asked for: "
            f'only a "{run.heading.kind} with" mail shows that.'
            for name, run in self.runs.items()
            if isinstance(run.heading, slips.Dice) and not run.announced
        ]
        for name, run in self.runs.items():
            kinds = Counter(entry.kind for entry in run.entries.values())
            if kinds["whole"] < kinds["slots"] and (kinds["meeting"] or kinds["part"]):
                found.append(f"That no meeting or part of {name} was left out. Opening them whole shows that.")
        return [
            *found,
            f"That nothing came after the last of these. {ASK}.",
            "That the host kept coming rolls and sealed texts to himself, and answered every mail.",
        ]


def check(paths: Sequence[Path]) -> SlipHistory:
    """Raises AuditError unless all holds. One slip is checked by itself; a folder or several must also be complete."""
    try:
        found = [slip for path in paths for where, data in saved_files(path) for slip in _slips(where, data, paths)]
    except OSError as error:
        raise AuditError(f"the file cannot be read: {error.strerror}") from None
    if not found:
        raise AuditError(f"no roll or envelope is there: save the mail as .eml files or mbox, or its {slips.SUFFIX}")
    record = SlipHistory(found[0].key)
    for slip in found:
        record.add(slip)
    if (found[1:] or any(path.is_dir() for path in paths)) and (missing := record.missing()):
        raise AuditError(f"missing: {'; '.join(missing)}. {ASK}")
    return record


def _slips(path: Path, data: bytes, named: Sequence[Path]) -> list[slips.Slip]:
    """The slips in a file or folder. Other files in a folder are passed over."""
    try:
        if decode(data[:100]).lstrip().startswith("{") or path.name.endswith(slips.SUFFIX):
            ours = path in named or path.name.endswith(slips.SUFFIX) or slips.FORMAT.encode() in data
            return [slips.read(data)] if ours else []
        text, files = contents(data, slips.SUFFIX)
        found = [slips.read(file) for file in files]
        if Headers(data).get("x-referee-status"):
            for slip in found:
                _check_words(text, slip)
        return found
    except AuditError as error:
        raise AuditError(f"{quoted(path.name)}: {error}") from None


def _check_words(text: str, slip: slips.Slip) -> None:
    """Check that the mail's text gives the results that its slip has signed."""
    results = {e.result for page in slip.pages for e in page.entries if isinstance(e, slips.Roll | slips.SecretRoll)}
    said = {" ".join(line.split()) for line in re.findall(r"(?m)^[ \xa0]*[\d+-]+d[\dd+-]+: [][\d\s+-]+= -?\d+", text)}
    if not said <= results:
        raise AuditError("the mail shows another roll than its slip does")


def _as_rolled(entry: slips.Entry) -> slips.Entry:
    """An entry without what revealing it adds."""
    return entry.model_copy(update={"revealed": None, "proof": None}) if isinstance(entry, slips.SecretRoll) else entry


def _told(entry: slips.Entry) -> list[str]:
    if isinstance(entry, slips.SlotDeposit):
        return [f"sealed {len(entry.commitments)} slots, of which any may be empty"]
    if isinstance(entry, slips.SlotOpening | slips.PartOpening):
        if isinstance(entry, slips.PartOpening):
            what = f"asked for {_shown(entry.asked)}"
        else:
            what = "the plots meet at" if entry.kind == "meeting" else "opened all"
        texts = (("otherwise" if label == slips.OTHERWISE else label, text) for label, text in entry.texts.items())
        lines = [line for label, text in texts for line in (f"{label}: {text}" if text else label).split("\n")]
        return [f"{what}:{'' if lines else ' none'}", *(f"| {_harmless(line)}" for line in lines)]
    if isinstance(entry, slips.Roll | slips.SecretRoll):
        return [entry.result + (f", for {_shown(entry.purpose)}" if entry.purpose else "")]
    if isinstance(entry, slips.Deposit):
        return [f"deposited {entry.commitment}"]
    why = {"word": "on his word", "all": "when all had deposited", "time": "at the set time"}[entry.why]
    return [f"opened {why}:", *(f"| {_harmless(line)}" for line in entry.text.split("\n"))]


def _harmless(text: str) -> str:
    """The text, made safe to print in a terminal."""
    return "".join(each if each.isprintable() or each in "\t\xa0" else ascii(each)[1:-1] for each in text)


def _shown(text: str) -> str:
    return f'"{_harmless(text)}"'


def _spans(numbers: list[int]) -> str:
    """The numbers as ranges, such as `2, 5-7`."""
    held = set(numbers)
    ends = zip((n for n in numbers if n - 1 not in held), (n for n in numbers if n + 1 not in held), strict=True)
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in ends)
