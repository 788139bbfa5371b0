"""Sealed envelopes. A round holds one from each of its people, and all of them open by the same rule.

Beginning a round is like a roll: everyone must be reachable. After that nobody's `stop` or cap can keep another
from depositing or opening. Each slip holds the whole round, so whoever misses a mail learns it all from the next.
"""

import re
from contextlib import suppress
from datetime import datetime

from sqlmodel import Session

from referee.audit.dice import slips
from referee.desk.context import Context
from referee.desk.dice.extract_envelope import SEAL
from referee.desk.dice.opening_time import read_rule, split_rule
from referee.desk.dice.recipients import (
    check_dice_allowed,
    check_may_send,
    checked_text,
    invitation,
    outside_games,
    people_named,
    record_consent,
    refuses_dice,
)
from referee.desk.dice.stored_round import NAME, DiceRound, SlipMail, fresh_name, send_later, topic_of, written
from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store import dice, downtime

LONGEST = 10_000
EXAMPLE = "seal to bob@example.org for my set-up:\n  (your text)\n  end seal"


class EnvelopeRound(DiceRound):
    @property
    def heading(self) -> slips.Envelopes:
        assert isinstance(self.state.heading, slips.Envelopes)
        return self.state.heading

    @property
    def depositors(self) -> list[str]:
        return [entry.by for entry in self.page().entries if isinstance(entry, slips.Deposit)]

    def _salt(self, owner: str, text: str) -> str:
        return self.context.tx.keys.derive("envelope salt", self.state.secret, owner, text).hex()

    def deposit(self, owner: str, text: str) -> None:
        now, number = self.context.now, self.row.count + 1
        commitment = slips.envelope_commitment(self.row.id, owner, self._salt(owner, text), text)
        self.state.texts[owner] = text
        self.add(slips.Deposit(kind="deposit", number=number, by=owner, time=written(now), commitment=commitment))
        if self.heading.when_all and len(self.depositors) == len(self.people):
            self.open(list(self.state.texts), "all", now)

    def open(self, owners: list[str], why: slips.Why, when: datetime) -> None:
        for owner in owners:
            text, number = self.state.texts.pop(owner), self.row.count + 1
            salt, time = self._salt(owner, text), written(when)
            self.add(slips.Opening(kind="opening", number=number, by=owner, time=time, why=why, salt=salt, text=text))
        if not self.state.texts:
            self.row.topic = self.row.due = None

    def takes_mail(self, reader: str) -> bool:
        """Whether he is sent this round's mail. If he has deposited, he is even after his `stop`."""
        context, depositors = self.context, self.depositors
        return (
            not context.person(reader).blocked
            if reader in depositors
            else not refuses_dice(context, reader, depositors[0])
        )

    def note(
        self, reader: str, first: int, follows: slips.SlipPlace | None = None, unsent: list[str] | None = None
    ) -> SlipMail:
        """The mail that tells a reader of the entries from `first` on."""
        context, page, depositors = self.context, self.page(), self.depositors
        text = context.words(
            "envelopes.news", page=page, first=first, reader=reader, own=self.state.texts.get(reader),
            sealed=list(self.state.texts), follows=follows, unsent=unsent,
            awaited=[each for each in self.people if each not in depositors and self.row.topic],
        )  # fmt: skip
        unasked = [] if reader in depositors else invitation(context, reader, depositors[0])
        return SlipMail(reader, context.words("envelopes.subject", page=page), [text, *unasked], [page], follows)


def open_due(context: Context) -> list[SlipMail]:
    """Open the envelopes whose time has come. Call it before reading a round, since the tick may come later."""
    notes, session = [], context.tx.session
    for row in () if downtime.date_in_doubt(session, context.now) else dice.due(session, context.now):
        found, first = EnvelopeRound.load(context, row), row.count + 1
        assert row.due
        found.open(list(found.state.texts), "time", row.due)
        notes += [found.note(reader, first) for reader in found.people if found.takes_mail(reader)]
    return notes


def any_due(session: Session, now: datetime) -> bool:
    return bool(dice.due(session, now))


def send_due(context: Context) -> None:
    for note in open_due(context):
        note.send(context)


@command(
    "seal in ID:",
    rf"{SEAL}((?::| (?:to|in|for|with)\b| \S*@).*|)",
    applies=outside_games,
    free_text=True,
    everyday=True,
)
@command(
    "seal to ADDRESS for TITLE:", rf"{SEAL} ((?:to:? .*@.*|in (?:envelopes? )?{NAME}:))", free_text=True, everyday=True
)
def seal(request: Request, words: str) -> None:
    check_dice_allowed(request)
    context, sender = request.context, request.letter.sender
    if request.take("seal"):
        raise MailRefused("envelopes.one_a_mail")
    if not (words.endswith(":") and request.enclosed and request.enclosed[0].strip()):
        raise MailRefused("envelopes.bad_form", example=EXAMPLE)
    text = checked_text(request, request.enclosed[0], LONGEST)
    send_later(request, open_due(context))
    found = _round(request, words.removesuffix(":").strip())
    if sender in found.depositors:
        raise MailRefused("envelopes.second", name=found.row.id)
    if found.heading.at and found.heading.at <= written(context.now):  # not yet opened, since the date is in doubt
        raise MailRefused("envelopes.time_passed", name=found.row.id)
    first, heard = found.row.count + 1, found.last_heard(sender)
    record_consent(request, found.people)
    found.deposit(sender, text)
    _tell(request, found, first, heard)


def _round(request: Request, words: str) -> EnvelopeRound:
    context = request.context
    if named := re.fullmatch(r"(?i)in (?:envelopes? )?(\w{1,20})", words):
        found = EnvelopeRound.named(request, "envelopes", named[1])
        if not found.row.topic:
            raise MailRefused("envelopes.closed", name=found.row.id)
        return found
    before, rule = split_rule(words)
    whom, title, *_ = [*re.split(r"(?i) for:? ", before, maxsplit=1), ""]
    people = people_named(request, re.sub(r"(?i)^(?:to:?|with) ", "", whom), EXAMPLE)
    when_all, at = (False, None) if rule is None else read_rule(rule, context.now)
    topic = topic_of(context, "envelopes", people, checked_text(request, title))
    name, secret = fresh_name(context, topic)
    heading = slips.Envelopes(
        kind="envelopes", id=name, people=people, title=title, when_all=when_all, at=written(at) if at else None
    )
    if running := EnvelopeRound.about(context, topic):
        if (running.heading.when_all, running.heading.at) != (heading.when_all, heading.at):
            raise MailRefused("envelopes.other_rule", heading=running.heading)
        return running
    if any(map(context.config.owns_mailbox, people)):
        raise MailRefused("envelopes.own_mailbox")
    for address in people:
        if address != request.letter.sender:
            check_may_send(request, address)
    found = EnvelopeRound.begin(context, topic, heading, secret)
    found.row.due = at
    return found


@command("open ID", rf"(?:open|unseal) ({NAME})", applies=outside_games, everyday=True)
@command("open envelope ID", r"(?:open|unseal) (?:(?:my |the )?envelopes?)(?: (?:in )?(\S{1,20}))?", everyday=True)
def open_(request: Request, name: str) -> None:
    check_dice_allowed(request)
    context, sender = request.context, request.letter.sender
    send_later(request, open_due(context))
    if name:
        rounds = [EnvelopeRound.named(request, "envelopes", name)]
    else:
        rounds = [EnvelopeRound.load(context, row) for row in dice.shared_by(context.tx.session, sender, "envelopes")]
    his = [each for each in rounds if sender in each.state.texts]
    if len(his) != 1:
        raise MailRefused("envelopes.which", headings=[each.heading for each in his], name=name)
    first = his[0].row.count + 1
    his[0].open([sender], "word", context.now)
    _tell(request, his[0], first, {})


def _tell(request: Request, found: EnvelopeRound, first: int, heard: dict[str, slips.SlipPlace]) -> None:
    """Mail a round's news. Its first and last mail are free of the caps, since beginning it was counted."""
    sender = request.letter.sender
    free = found.people if first == 1 or not found.state.texts else found.depositors
    told = [each for each in found.people if each in free and found.takes_mail(each)]
    for reader in found.people:
        if reader not in free and found.takes_mail(reader):
            with suppress(MailRefused):
                check_may_send(request, reader)
                told.append(reader)
    unsent = [each for each in found.people if each not in told]
    send_later(request, [found.note(each, first, heard.get(each), unsent if each == sender else None) for each in told])
    request.reply.progress = True
