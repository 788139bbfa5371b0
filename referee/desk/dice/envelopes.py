"""Sealed envelopes. A round holds one from each of its people, and all of them open by the same rule.

Beginning a round is like a roll: everyone must be reachable. After that nobody's `stop` or cap can keep another
from depositing or opening. Each slip holds the whole round, so whoever misses a mail learns it all from the next.
"""

import re
from datetime import datetime

from sqlmodel import Session

from referee.audit.dice import slips
from referee.desk.context import Context
from referee.desk.dice import plots
from referee.desk.dice.extract_envelope import SEAL
from referee.desk.dice.opening_time import read_rule, split_rule
from referee.desk.dice.recipients import check_dice_allowed, invitation, outside_games, record_consent
from referee.desk.dice.sealed_round import SealedRound, check_may_begin, enclosed_text, people_and_title
from referee.desk.dice.slot_round import SlotRound
from referee.desk.dice.stored_round import NAME, SlipMail, fresh_name, send_later, topic_of, written
from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store import dice, downtime

EXAMPLE = "seal to bob@example.org for my set-up:\n  (your text)\n  end seal"


class EnvelopeRound(SealedRound):
    @property
    def heading(self) -> slips.Envelopes:
        assert isinstance(self.state.heading, slips.Envelopes)
        return self.state.heading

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

    def note(
        self, reader: str, first: int, follows: slips.SlipPlace | None = None, unsent: list[str] | None = None
    ) -> SlipMail:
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
    context, sender = request.context, request.letter.sender
    text = enclosed_text(request, words, MailRefused("envelopes.bad_form", example=EXAMPLE))
    send_later(request, open_due(context))
    found = _round(request, words.removesuffix(":").strip())
    if found.row.kind == "plots":
        plots.deposit(request, SlotRound.load(context, found.row), text)
        return
    if sender in found.depositors:
        raise MailRefused("envelopes.second", name=found.row.id)
    if found.heading.at and found.heading.at <= written(context.now):  # not yet opened, since the date is in doubt
        raise MailRefused("envelopes.time_passed", name=found.row.id)
    first, heard = found.row.count + 1, found.last_heard(sender)
    record_consent(request, found.people)
    found.deposit(sender, text)
    found.tell(request, first, heard)


def _round(request: Request, words: str) -> EnvelopeRound:
    context = request.context
    if named := re.fullmatch(r"(?i)in (?:envelopes? )?(\w{1,20})", words):
        found = EnvelopeRound.named(request, slips.SEALED_KINDS, named[1])
        if found.row.kind == "parts":
            raise MailRefused("slots.one_owner", name=found.row.id)
        if found.row.kind == "envelopes" and not found.row.topic:
            raise MailRefused("envelopes.closed", name=found.row.id)
        return found
    before, rule = split_rule(words)
    people, title = people_and_title(request, before, EXAMPLE)
    when_all, at = (False, None) if rule is None else read_rule(rule, context.now)
    topic = topic_of(context, "envelopes", people, title)
    name, secret = fresh_name(context, topic)
    heading = slips.Envelopes(
        kind="envelopes", id=name, people=people, title=title, when_all=when_all, at=written(at) if at else None
    )
    if running := EnvelopeRound.about(context, topic):
        if (running.heading.when_all, running.heading.at) != (heading.when_all, heading.at):
            raise MailRefused("envelopes.other_rule", heading=running.heading)
        return running
    check_may_begin(request, people)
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
        rounds = [EnvelopeRound.named(request, slips.SEALED_KINDS, name)]
        if rounds[0].row.kind != "envelopes":
            SlotRound.load(context, rounds[0].row).open_whole(request)
            return
    else:
        rounds = [EnvelopeRound.load(context, row) for row in dice.shared_by(context.tx.session, sender, "envelopes")]
    his = [each for each in rounds if sender in each.state.texts]
    if len(his) != 1:
        raise MailRefused("envelopes.which", headings=[each.heading for each in his], name=name)
    first = his[0].row.count + 1
    his[0].open([sender], "word", context.now)
    his[0].tell(request, first, {})
