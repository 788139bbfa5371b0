"""Reading the places of a plot, and the parts of an envelope. What could be read in two ways is refused."""

import re
import unicodedata

from referee.audit.dice.slips import OTHERWISE, PART_SLOTS
from referee.desk.dice.unwrap import goes_on
from referee.desk.reply import MailRefused

LONGEST_LABEL = 60
_PIECE = re.compile(r"(?<![^\s(,])-\d+|\d+|[^\W\d_]+")
_BETWEEN = re.compile(r"(?i)\([^()]{0,60}\)|([,;\u2192>]|\s(?:and|or|then)\s)")
_HEX = r"(?:[a-z]{1,2}-?\d{1,4}|\d{4})"
_RUN_TOGETHER = re.compile(rf"(?i){_HEX}(?:[ -]+{_HEX})+\.?")
_BARE_PAIR = re.compile(r"-?\d{1,3},-?\d{1,3}")
_CONDITION = re.compile(
    r"(?i)^\W*(?:(?:if|when|on|for) )?(?:(?:he |she |you )?attack(?:s|ed)? (?:at |in |on )?)?| is attacked\W*$"
)
_OTHERWISE = re.compile(r"(?i)\W*(?:otherwise|else|any(?:thing|where) else)\W*")
_LABELLED = re.compile(r"(.*?)(?:(?<!\d):|:(?!\d))(.*)")
_LACKS_COLON = re.compile(r"(?i)\W*(?:if|otherwise|else)\b")
_SECOND_PART = re.compile(r"(?i)\b(?:if|otherwise|else)\b[^:]{0,80}:(?!\d)")
_SPAN = re.compile(r"(?i)(.*?)\b(\d{1,3}) to (\d{1,3})")


def spelled(words: str) -> str:
    """One spelling for all the ways to type a name: `c-4`, `C 4` and `c4.` are all `C4`."""
    pieces = " ".join(_PIECE.findall(unicodedata.normalize("NFKC", words).upper()))
    label = re.sub(r"\b([^\W\d_]{1,2}) (?=\d)", r"\1", pieces)
    if len(label) > LONGEST_LABEL:
        raise MailRefused("slots.long_label", words=words, longest=LONGEST_LABEL)
    return label


def _items(line: str) -> list[str]:
    """The items of a list. A comma in brackets separates nothing."""
    parted = _BETWEEN.sub(lambda found: "\n" if found[1] else found[0], line)
    return [item.strip() for item in parted.split("\n") if _PIECE.search(item)]


def read_plot(text: str) -> list[str]:
    places: list[str] = []
    for line in (" ".join(each.split()) for each in text.splitlines()):
        items = _items(line)
        if unsure := line if _BARE_PAIR.fullmatch(line) else next(filter(_RUN_TOGETHER.fullmatch, items), ""):
            raise MailRefused("slots.one_or_more", words=unsure)
        places += map(spelled, items)
    return list(dict.fromkeys(places))


def read_labels(words: str) -> list[str]:
    """The labels before a part's colon: `if Kursk or Orel`, `if Kursk 1 to 3`, `otherwise`."""
    if _OTHERWISE.fullmatch(words):
        return [OTHERWISE]
    labels = []
    for item in _items(_CONDITION.sub("", " ".join(words.split()))):
        if (span := _SPAN.fullmatch(item)) and int(span[2]) <= int(span[3]):
            labels += [spelled(f"{span[1]} {number}") for number in range(int(span[2]), int(span[3]) + 1)]
        else:
            labels.append(spelled(item))
        if len(labels) > PART_SLOTS:
            raise MailRefused("slots.too_many_parts", most=PART_SLOTS)
    return labels


def read_parts(text: str) -> dict[str, str]:
    """Each label with its text. A line that might begin a part is never joined to the one above, and opened with it."""
    parts: list[tuple[list[str], list[str]]] = []
    above, is_block = "", False
    for line in filter(None, map(str.strip, text.splitlines())):
        if found := _LABELLED.fullmatch(line):
            if not (labels := read_labels(found[1])) or _SECOND_PART.search(found[2]):
                raise MailRefused("slots.bad_part", line=line)
            is_block = not found[2].strip()
            parts.append((labels, [] if is_block else [found[2].strip()]))
        elif parts and not _LACKS_COLON.match(line) and (is_block or (goes_on(above, line) and line[0].islower())):
            parts[-1][1].append(line)
        else:
            raise MailRefused("slots.bad_part", line=line)
        above = line
    texts: dict[str, str] = {}
    for labels, lines in parts:
        for label in labels:
            if label in texts or not lines:
                raise MailRefused("slots.part_twice" if lines else "slots.empty_part", label=label)
            texts[label] = "\n".join(lines)
    if len(texts) > PART_SLOTS:
        raise MailRefused("slots.too_many_parts", most=PART_SLOTS)
    return texts
