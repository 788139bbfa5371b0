"""What clients write above a quote: "On ..., X wrote:", a rule with a title, or From and Subject lines.

A header is dropped only as far as it is surely the client's. Where it cannot be parted from the
writer's own words it is marked unsure, so that an order caught in it refuses the mail.
"""

import re
from enum import Enum, auto
from itertools import pairwise, takewhile


class Kind(Enum):
    TEXT = auto()
    HEADER = auto()
    UNSURE = auto()  # part of a header, perhaps with words of the writer's


Line = tuple[Kind, str]

_FROM = "From|Von|De|Da|Van|Fra|Från|Od|От|Від|Lähettäjä|Feladó|Kimden|Από|差出人|发件人|寄件者|보낸 사람"
_OTHER_LABELS = (
    "Sent|Date|To|Cc|CC|Subject|Reply-To|Importance|Gesendet|Datum|An|Betreff|Envoyé|À|Pour|Objet|Sujet|"
    "Enviado|Enviado el|Enviada em|Fecha|Para|Asunto|Assunto|Inviato|Data|Oggetto|Verzonden|Aan|Onderwerp|"
    "Sendt|Dato|Til|Emne|Skickat|Till|Ämne|Wysłano|Do|Temat|Odesláno|Komu|Předmět|Отправлено|Дата|Кому|Тема|"
    "Lähetetty|Vastaanottaja|Aihe|送信日時|宛先|件名|发送时间|收件人|主题|보낸 날짜|받는 사람|제목"
)
_SENDER = re.compile(rf"\*{{0,2}}(?:{_FROM}) ?:")
_LABEL = re.compile(rf"\*{{0,2}}(?:{_FROM}|{_OTHER_LABELS}) ?:")
_ANY_LABEL = re.compile(r"\*{0,2}[^\W\d]{2}[^:\d]{0,20}:")
_TITLE = re.compile(
    r"(?<!-)-{2,}+ ?(?:original|forwarded|reply message|ursprüngliche|weitergeleitete|message d'origine|"
    r"message transféré|mensaje|mensagem|messaggio|oorspronkelijk|doorgestuurd|oprindelig|opprinnelig|"
    r"ursprungligt|videresendt|alkuperäinen|wiadomość|původní|исходное|пересылаемое|原始邮件|元のメッセージ)"
    r"[^\W\d]{0,12}(?: [^\W\d]{1,15}){0,2} ?-{2,}+|Begin forwarded message:",
    re.IGNORECASE,
)
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|kirjoitti|napisał|pisze|"
    r"napsal|írta|yazdı|έγραψε|написал|пишет|quoting|zitat von)|写道|寫道|書きました|작성|כתב",
    re.IGNORECASE,
)
_NAME = r"[^\W\d]{1,12}+"
_DATE = (
    r"(?:\d{1,4}[./-] ?\d{1,2}[./-] ?\d{2,4}|\d{4} ?[年년]|\d{4}\. [^\W\d]{3,12}\.? \d"
    rf"|\d{{1,2}}(?:\.|st|nd|rd|th)?[ -](?:de )?{_NAME}\.?,?[ -](?:de )?(?:19|20)\d\d)"
)
_MONTH_FIRST = rf"{_NAME}\.? \d{{1,2}}(?:st|nd|rd|th)?,? (?:19|20)\d\d"
_LEAD = r"(?:On|At|Am|Le|El|Il giorno|Il|Op|Den|På|Em|No dia|W dniu|Dnia|Dne|Στις|在)"
_WEEKDAY = re.compile(r"(?![Ss]ay)[^\W\d]{2,3}[.,]{0,2} |(?:tirs|tors)\. ")
# A lead needs no space before it: some phones glue it to the writer's last word.
_DATED = re.compile(
    rf"(?P<lead>{_LEAD} (?!{_LEAD} )(?:{_NAME}(?:-feira)?\.?,? (?:den |d\. )?)?(?:{_DATE}|{_MONTH_FIRST}))"
    rf"|(?:\b[^\W\da-zA-Z]{{2}}, )?(?<!\d){_DATE}"
)
_TIME_OR_ADDRESS = re.compile(r"\d[:.h]\d\d|\w@\w")
_BRACKETED = re.compile(r"(?:<|\[mailto:)[^\s<>@]{1,200}+@")
_ADDRESS_END = re.compile(r"@[^\s<>@]++>")
_COLON = re.compile(r":(?!\d|//)(?<!mailto:)")
_WRAPPED_ADDRESS = re.compile(r"<( *+\n)?([^\s<>@]++@[^\s<>]++)(?: *+\n(?=>))?")
_REACH = 400  # characters: no header is longer
_MAX_WRAPS = 3


def mend_addresses(text: str) -> str:
    """Rejoin an address wrapped at its brackets, whose `>` would pass for a quote mark."""
    return _WRAPPED_ADDRESS.sub(r"<\2", text)


def find_headers(lines: list[str], before_quote: bool) -> list[Line]:
    """Label a run of lines that have no quote marks. A line may be cut in two."""
    lines = [piece for number in range(len(lines)) for piece in _cut(lines, number)]
    last = max((number for number, line in enumerate(lines) if line), default=0)
    found: list[Line] = []
    fields_end = 0
    for number, line in enumerate(lines):
        if number >= fields_end:
            fields_end = number + _count_fields(lines[number : number + 12])
        if number < fields_end or _TITLE.fullmatch(line):
            sure = _LABEL.match(line) or _TITLE.fullmatch(line) or _is_recipient(lines, number)
            found.append((Kind.HEADER if sure else Kind.UNSURE, line))
        else:
            found.append((Kind.TEXT, line))
            if line.endswith((":", "wrote")):
                _mark_attribution(found, before_quote and number == last)
    return found


def _cut(lines: list[str], number: int) -> list[str]:
    """Part a header from text that a client has run onto the same line."""
    line = lines[number]
    if ("--" in line or "message:" in line.lower()) and (title := _TITLE.search(line)):
        pieces = [line[: title.start()], title[0], line[title.end() :]]
    elif ":" not in line:
        return [line]
    elif (start := _run_on_fields(line, lines[number + 1 : number + 4])) or (start := _run_on_quote(line)):
        pieces = [line[:start], line[start:]]
    else:
        return [line]
    return [piece.strip() for piece in pieces if piece.strip()]


def _run_on_fields(line: str, below: list[str]) -> int:
    if sender := _SENDER.search(line):
        rest = " ".join([line[sender.end() : sender.end() + _REACH], *(text[:_REACH] for text in below)])
        if _LABEL.search(rest) and _TIME_OR_ADDRESS.search(rest):
            return sender.start()
    return 0


def _run_on_quote(line: str) -> int:
    dated = _TIME_OR_ADDRESS.search(line) and _WROTE.search(line) and _DATED.search(line)
    wrote = dated and _WROTE.search(line, dated.end(), dated.end() + _REACH)
    colon = wrote and _COLON.search(line, wrote.end(), wrote.end() + _REACH)
    if dated and colon and _TIME_OR_ADDRESS.search(line, dated.end(), colon.end()):
        return colon.end()
    return 0


def _count_fields(lines: list[str]) -> int:
    """How many of these lines are a block of From, Sent, To and Subject; 0 if they begin no such block."""
    first = lines[0]
    if not _ANY_LABEL.match(first):
        return 0
    gaps = (n for n, (line, below) in enumerate(pairwise(lines)) if not line and not _LABEL.match(below))
    block = lines[: next(gaps, len(lines))]  # some clients leave a gap after every field
    if not _LABEL.match(first):  # perhaps a language that is not listed
        labelled = len(block) > 2 and all(_ANY_LABEL.match(line) for line in block[:3])
        return len(block) if labelled and _BRACKETED.search(first) else 0
    known = [number for number, line in enumerate(block) if _LABEL.match(line)]
    if not any(_SENDER.match(block[number]) for number in known):
        return 0
    if len(known) > 1:
        return known[-1] + 1
    return int(bool(_BRACKETED.search(first) or _LABEL.search(first, 3)))


def _is_recipient(lines: list[str], number: int) -> bool:
    """In Italian and French the To line begins "A:", as an order to group A does."""
    below = "".join(lines[number + 1 : number + 2])
    return lines[number].startswith(("A:", "A :", "*A:")) and bool(_LABEL.match(below))


def _mark_attribution(found: list[Line], before_quote: bool) -> None:
    """If the last lines say who wrote what follows, label them."""
    tail = takewhile(lambda line: line[0] is Kind.TEXT and line[1], reversed(found[-_MAX_WRAPS - 1 :]))
    window = [line for _, line in tail][::-1]
    found[-len(window) :] = _dated(window, before_quote) or _undated(window, before_quote)


def _dated(window: list[str], before_quote: bool) -> list[Line]:
    """The lines labelled, if they end in an attribution with a date."""
    text = "\n".join(window)
    flat = " ".join(window)
    dates = list(_DATED.finditer(flat, max(0, len(flat) - _REACH)))
    if not dates:
        return []
    last_line = text.rfind("\n", 0, dates[-1].start()) + 1
    date = next((d for d in reversed(dates) if d["lead"] and d.end() > last_line), dates[-1])
    *above, own = text[: date.start()].split("\n")
    first, *rest = text[date.start() :].split("\n")
    if not date["lead"] and _WEEKDAY.fullmatch(own):
        own = ""
    timed = bool(_TIME_OR_ADDRESS.search(flat, date.end()))
    if before_quote + timed + bool(_WROTE.search(own + flat[date.start() :])) < 2:
        return []
    if own.lower().startswith("say ") and not timed:
        return []
    if not date["lead"] and (_WROTE.search(own) or _BRACKETED.search(own)):  # the name comes first
        size = len(above) - bool(above and _WROTE.match(own) and _BRACKETED.search(above[-1]))
        return _label(Kind.TEXT, window[:size]) + _label(Kind.UNSURE, window[size:])
    if own and not date["lead"] and not _TIME_OR_ADDRESS.search(first, len(date[0])):
        return []  # a date of the writer's own
    ends = [(Kind.HEADER if _ADDRESS_END.search(x) or _WROTE.match(x) else Kind.UNSURE, x) for x in rest]
    return [*_label(Kind.TEXT, [*above, own] if own else above), (Kind.HEADER, first), *ends]


def _undated(window: list[str], before_quote: bool) -> list[Line]:
    """The lines labelled. Without a date, nothing shows where on its line an attribution starts."""
    last = window[-1]
    wrapped = bool(len(window) > 1 and _WROTE.match(last) and _BRACKETED.search(window[-2]))
    named, wrote = wrapped or bool(_BRACKETED.search(last)), bool(_WROTE.search(last))
    header = before_quote + wrote + named >= 2 or (wrote and re.match(f"{_LEAD} ", last))
    size = len(window) - (1 + wrapped if header else 0)
    return _label(Kind.TEXT, window[:size]) + _label(Kind.UNSURE, window[size:])


def _label(kind: Kind, lines: list[str]) -> list[Line]:
    return [(kind, line) for line in lines]
