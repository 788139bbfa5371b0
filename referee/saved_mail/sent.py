"""Comparing the log with the mail that a player sent: nothing may be added, changed or left out.

A mail that was refused, only checked, never answered, or replaced before the game began is rightly in no log.
So his mail counts against the referee only by the referee's own answer to it, and only for lines in the exact
notation: the reader of the time may have taken any other for chatter.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from referee import audit
from referee.audit.log.encoding import quoted
from referee.audit.log.milestones import is_milestone
from referee.desk.games.invitations import LONGEST_SEED
from referee.desk.intake.commands import Command
from referee.desk.intake.plain_answers import answer_in
from referee.desk.registry import COMMANDS
from referee.mail.parse.read import seed_fields
from referee.play.parsing.script import exact_lines, is_check
from referee.saved_mail.folder import Saved, Sent
from referee.saved_mail.lines import Found, left_out, order_in

UNSENT = "which is not among the mail that you saved: if you saved all, you did not send it"
_NOTES = {  # by name, the commands that he must have written to be logged as doing each
    "resign": ["resign", "resign battle"],
    "draw offered": ["offer draw", "accept draw"],
    "void offered": ["void", "annul"],
    "go on offered": ["go on"],
    "undo asked": ["undo"],
    "undo allowed": ["allow undo"],
}


def check(verdict: audit.Verdict, saved: Saved, findings: audit.Findings) -> None:
    seats = sorted({mail.seat for mail in saved.sent if verdict.head.over or mail.seat == verdict.seat})
    for seat in seats:
        his = _SentMail(verdict, saved, seat)
        for entry in verdict.entries:
            try:
                his.follow(entry)
            except audit.AuditError as error:
                raise error.at(entry.index, entry.turn) from None
        his.check_none_dropped()
        findings.remarks += his.remarks
        findings.proved.append(
            f"Seat {seat}'s seed, offers and logged mails ({len(his.used)}) are as he sent them, "
            "and none that was answered as played is missing."
        )
    if not seats:
        findings.unchecked.append("Your seed and orders: add the mail that you sent, and use your own audit file.")


def asks(mail: Sent) -> list[tuple[Command, tuple[str, ...]]]:
    return [(request.command, request.words) for line in mail.lines for request in COMMANDS.fitting(line)]


def _versions(mail: Sent) -> Iterator[Sequence[str]]:
    """His lines as they are read now, and as release 0.1.0 read them: from the plain text, struck words and all."""
    yield mail.letter.lines
    yield seed_fields(mail.letter)[2:]


def seed_given(mail: Sent) -> str:
    words = next((words[0] for command, words in asks(mail) if command.word == "seed"), "")
    return audit.seed_of(words if len(words) <= LONGEST_SEED else "", seed_fields(mail.letter))


class _SentMail:
    def __init__(self, verdict: audit.Verdict, saved: Saved, seat: int) -> None:
        self._verdict, self._seat = verdict, seat
        self._sent = list({m.letter.fingerprint: m for m in saved.sent if m.seat == seat}.values())
        self._received = [mail for mail in saved.received if mail.seat == seat]
        self._held = self._stretches()
        self.used: list[Sent] = []
        self.remarks: list[str] = []

    def _stretches(self) -> list[range]:
        """The parts of the log in which the seat was his. Where it changed hands, the heads in his mail tell."""
        entries = self._verdict.entries
        changes = [
            e.index for e in entries if is_milestone(e.event, "substitute") and e.event.facts["seat"] == self._seat
        ]
        stretches = [range(first, end) for first, end in pairwise([0, *changes, len(entries)])]
        counts = [mail.heads[-1].count for mail in self._received if mail.heads]
        return [each for each in stretches if any(count - 1 in each for count in counts)] or stretches

    def _is_his(self, entry: audit.LogEntry) -> bool:
        return any(entry.index in each for each in self._held)

    def _may_be_inherited(self, entry: audit.LogEntry) -> bool:
        """Whether it is a substitute's first order, which is logged with any mail that the old player left waiting."""
        first = next(each.start for each in self._held if entry.index in each)
        since = (each.event for each in self._verdict.entries[first : entry.index])
        return bool(first) and not any(each.kind == "order" and each.seat == self._seat for each in since)

    def _wrote(self, *names: str) -> bool:
        return any(command.name in names for mail in self._sent for command, _ in asks(mail))

    def follow(self, entry: audit.LogEntry) -> None:
        event = entry.event
        if not self._is_his(entry):
            return
        if is_milestone(event, "substitute") and self._seat in event.facts["allowed"]:
            battle = "campaign" in self._verdict.events[0].facts["terms"]  # he may have answered the campaign's mail
            if not (battle or self._wrote("allow substitute")):
                raise audit.AuditError(f'the log has you write "allow substitute", {UNSENT}')
        if event.facts.get("seat") != self._seat or event.rule:
            return
        if event.kind == "seed" and event.private and event.private["seed"] not in map(seed_given, self._before(entry)):
            raise audit.AuditError(f"your seed is logged as {quoted(event.private['seed'])}, {UNSENT}")
        wanted = [] if event.facts.get("campaign") else _NOTES.get(event.kind, [])  # that is checked with the campaign
        plainly = event.kind in ("draw offered", "undo allowed") and any(map(self._says_yes_to_a_notice, self._sent))
        if wanted and not plainly and not self._wrote(*wanted):
            raise audit.AuditError(f'the log has you write "{wanted[0]}", {UNSENT}')
        if event.kind == "order" and event.private:
            for mail in event.private.get("mails", []):
                if not self._may_be_inherited(entry) or any(
                    each.letter.message_id == mail["id"] for each in self._sent
                ):
                    self._logged(entry, mail["id"], mail["lines"])

    def _says_yes_to_a_notice(self, mail: Sent) -> bool:
        """A draw or an undo is also agreed by a plain yes, in reply to the mail that told of the offer."""
        notices = {each.message_id for each in self._received if each.status == "info"}
        says_yes = any(answer_in([line], strict=True) == "yes" for line in mail.lines)
        return says_yes and not notices.isdisjoint(mail.letter.replies_to[:1])

    def _before(self, entry: audit.LogEntry) -> list[Sent]:
        """His mail, but for replies to reports that came after this entry."""
        later = {mail.message_id for mail in self._received if mail.heads and mail.heads[-1].count > entry.index}
        return [mail for mail in self._sent if later.isdisjoint(mail.letter.replies_to[:1])]

    def _logged(self, entry: audit.LogEntry, message_id: str, lines: Sequence[str]) -> None:
        named = [mail for mail in self._sent if message_id and mail.letter.message_id == message_id]
        if not message_id and not self.used:  # kept from before the game began, perhaps from several mails
            if stray := [line for line in lines if all(left_out([line], m.letter.lines) is None for m in self._sent)]:
                raise audit.AuditError(f"the log plays the line {quoted(stray[0])}, {UNSENT}")
            return
        # A server may have given his mail another Message-ID than his own copy has.
        fresh = [mail for mail in named or self._sent if mail not in self.used]
        rests = ((mail, left_out(lines, version)) for mail in fresh for version in _versions(mail))
        fits = (
            (mail, rest)
            for mail, rest in rests
            if rest is not None and set(self._orders(rest, "exact")) <= dict(mail.letter.overflows).keys()
        )
        found, rest = next(fits, (None, []))
        if not found:
            whose = f"the log plays the mail {quoted(message_id)}"
            if named:
                raise audit.AuditError(f"{whose} {'with other lines than you wrote' if fresh else 'a second time'}")
            raise audit.AuditError(f"{whose}, {UNSENT}")
        if named and {mail.status for mail in self._received if mail.answers == message_id} == {"refused"}:
            raise audit.AuditError(f"the log plays the mail {quoted(message_id)}, which you were told was refused")
        self.used.append(found)
        self._remark(entry, rest)

    def _orders(self, lines: Sequence[str], how: Found) -> list[str]:
        return [line for line in lines if not any(COMMANDS.fitting(line)) and order_in(line) == how]

    def _remark(self, entry: audit.LogEntry, lines: Sequence[str]) -> None:
        for line in self._orders(lines, "loose"):
            said = f"your line {quoted(line)} was not played, and today's reader takes it for an order"
            self.remarks.append(f"Entry {entry.index}, turn {entry.turn}: {said}.")

    def check_none_dropped(self) -> None:
        entries = self._verdict.entries
        begin = next((entry.index for entry in entries if is_milestone(entry.event, "begin")), len(entries))
        answers = [entry for entry in entries if entry.event.kind == "order" and entry.event.seat == self._seat]
        answers = list(filter(self._is_his, answers))
        logged = {mail.letter.message_id for mail in self.used}
        for mail in self._sent:
            count = 0 if mail.letter.message_id in logged else self._taken_at(mail)
            # It waits for his next answer to be logged with.
            if count > begin and answers and answers[-1].index >= count:
                asked = (each for each in self._received if each.message_id in mail.letter.replies_to[:1])
                entry = entries[min([count, *(head.count for each in asked for head in each.heads[-1:])]) - 1]
                why = f"your mail {quoted(mail.letter.message_id)} was answered as played, but is not in the log"
                if self._orders(mail.lines, "exact"):
                    raise audit.AuditError(why, entry.index, entry.turn)
                self._remark(entry, mail.lines)

    def _taken_at(self, mail: Sent) -> int:
        """The length of the log when the referee answered it as taken; 0 if he never did."""
        answers = [each for each in self._received if each.answers and each.answers == mail.letter.message_id]
        read = [
            each for line in mail.lines if not any(COMMANDS.fitting(line)) for each in exact_lines(line, "act") or ()
        ]
        ordered = any(each.role not in ("standing", "more") for each in read)
        if any(map(is_check, read)) or any(each.status == "refused" for each in answers):
            return 0
        taken = (each for each in answers if each.heads and (each.report or not ordered))
        return max((each.heads[-1].count for each in taken), default=0)
