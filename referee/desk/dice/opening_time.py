"""When a round of envelopes opens, in its first depositor's words."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from referee.desk.reply import MailRefused
from referee.text_files import with_plain_i

LONGEST_WAIT = timedelta(days=366)
_ALL = r"when (?:all|both|every(?:one|body))(?: (?:have|has|are|is))?(?: (?:sealed|deposited|in))?"
_WORD = r"(?:on|at) (?:my|the owner's) word|when i say(?: so)?"
_BEGINS = re.compile(
    r"(?i)(?:^|[,;]? )(?:(?:to |and )?open(?:s|ing)? (?=(?:when|at|on|in|after|by)\b|\d)"
    rf"|until |(?={_ALL}|at \d{{4}}-))"
)
_MOMENT = re.compile(
    r"(?:at |on )?(\d{4}-\d\d-\d\d)(?:t|,? |,? at )(\d\d?)(:\d\d(?::\d\d)?) ?(?:utc|gmt|z)? ?([+-]\d\d:?\d\d)?"
)
_WAIT = re.compile(r"(?:in|after) (\d{1,6}) (second|minute|hour|day|week)s?")


def split_rule(heading: str) -> tuple[str, str | None]:
    """What stands before the rule, and the rule if there is one."""
    found = _BEGINS.search(heading)
    return (heading[: found.start()], heading[found.end() :]) if found else (heading, None)


def read_rule(text: str, now: datetime) -> tuple[bool, datetime | None]:
    """Whether they open when all have deposited, and at what time."""
    when_all, at = False, None
    for part in re.split(",? or ", with_plain_i(text).lower().strip(" .")):
        if re.fullmatch(_ALL, part):
            when_all = True
        elif not re.fullmatch(_WORD, part):
            if at or not (at := _moment(part, now)):
                raise MailRefused("envelopes.bad_rule", rule=text, soon=now + timedelta(days=7))
            if not now < at <= now + LONGEST_WAIT:
                raise MailRefused("envelopes.bad_time", now=now, days=LONGEST_WAIT.days, soon=now + timedelta(days=7))
    return when_all, at


def _moment(text: str, now: datetime) -> datetime | None:
    with suppress(ValueError, OverflowError):
        if wait := _WAIT.fullmatch(text):
            return (now + timedelta(**{f"{wait[2]}s": int(wait[1])})).replace(microsecond=0)
        if found := _MOMENT.fullmatch(text):
            day, hour, minutes, zone = found.groups("Z")
            return datetime.fromisoformat(f"{day}T{hour:0>2}{minutes}{zone}").astimezone(UTC)
    return None
