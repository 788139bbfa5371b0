"""Two plots, or an envelope in parts: a text that is sealed in slots, each of which can be opened alone.

Every deposit is padded to a number of slots that is public beforehand. Each slot has a salt of its own, and the
commitments are sorted. So they show neither how many places or parts there are, nor their order or length.
"""

import re
from collections.abc import Mapping
from typing import Self

from referee.audit.dice import slips
from referee.desk.dice.opening_time import split_rule
from referee.desk.dice.recipients import check_dice_allowed, invitation, outside_games, record_consent
from referee.desk.dice.sealed_round import SealedRound, check_may_begin
from referee.desk.dice.stored_round import NAME, SlipMail, fresh_name, written
from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store import dice
from referee.text_files import with_plain_i

_LIMIT = re.compile(
    r"(?i)([,;])? \(?(?:with |open )?(?:up to|at most|max(?:imum)?(?: of)?|no more than) (\S{1,9}?)"
    r"(?(1)(?: \w{1,12})?| (?:places?|hex(?:es)?|squares?|areas?|parts?))(?: each| may be opened)?\)?(?=$|,? for:? )"
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class SlotRound(SealedRound):
    @classmethod
    def start(
        cls, request: Request, topic: bytes, kind: slips.SlotKind, people: list[str], title: str, most: int
    ) -> Self:
        check_may_begin(request, people)
        name, secret = fresh_name(request.context, topic)
        heading = slips.Slotted(kind=kind, id=name, people=people, title=title, most=most)
        return cls.begin(request.context, topic, heading, secret)

    @property
    def heading(self) -> slips.Slotted:
        assert isinstance(self.state.heading, slips.Slotted)
        return self.state.heading

    @property
    def questions(self) -> list[slips.PartOpening]:
        return [entry for entry in self.page().entries if isinstance(entry, slips.PartOpening)]

    @property
    def questions_left(self) -> int:
        """How many more parts the others may ask for."""
        owners = self.depositors
        return self.heading.most - sum(each.by not in owners for each in self.questions)

    def slots(self, owner: str) -> list[slips.SealedSlot]:
        """All his slots, in the order of their labels, and then the empty ones."""
        filled = sorted(self.state.slots[owner].items())
        padded = filled + [("", "")] * (self.heading.size - len(filled))
        derive = self.context.tx.keys.derive
        return [
            slips.SealedSlot(
                owner=owner, salt=derive("slot salt", self.state.secret, owner, at).hex(), label=label, text=text
            )
            for at, (label, text) in enumerate(padded)
        ]

    def deposit(self, request: Request, texts: Mapping[str, str]) -> None:
        owner = request.letter.sender
        record_consent(request, self.people)
        self.state.slots[owner] = dict(texts)
        commitments = sorted(slot.commitment(self.row.id) for slot in self.slots(owner))
        number, time = self.row.count + 1, written(self.context.now)
        self.add(slips.SlotDeposit(kind="slots", number=number, by=owner, time=time, commitments=commitments))

    def open_whole(self, request: Request) -> None:
        owner, number, time = request.letter.sender, self.row.count + 1, written(self.context.now)
        if owner not in self.state.slots:
            raise MailRefused("slots.none_sealed", kind=self.row.kind, name=self.row.id)
        slots = self.slots(owner)
        del self.state.slots[owner]
        self.row.topic = None
        self.add(slips.SlotOpening(kind="whole", number=number, by=owner, time=time, slots=slots))
        self.tell(request, number, {})

    def note(
        self, reader: str, first: int, follows: slips.SlipPlace | None = None, unsent: list[str] | None = None
    ) -> SlipMail:
        context, page, depositors = self.context, self.page(), self.depositors
        text = context.words(
            "slots.news", page=page, first=first, reader=reader, own=self.state.slots.get(reader), follows=follows,
            running=bool(self.row.topic), left=self.questions_left, unsent=unsent,
        )  # fmt: skip
        unasked = [] if reader in depositors else invitation(context, reader, depositors[0])
        return SlipMail(reader, context.words("slots.subject", page=page), [text, *unasked], [page], follows)


def split_limit(words: str, highest: int) -> tuple[str, int | None]:
    """A first line without its `up to 5 places`, and that number. A time to open is refused."""
    if (rule := split_rule(_LIMIT.sub("", words))[1]) is not None:
        raise MailRefused("slots.no_rule", rule=rule)
    if not (found := _LIMIT.search(words)):
        return words, None
    figure = with_plain_i(found[2]).lower()
    most = int(figure) if figure.isdecimal() else _NUMBERS.index(figure) + 1 if figure in _NUMBERS else 0
    if not 1 <= most <= highest:
        raise MailRefused("slots.bad_limit", words=found[0].strip(",; "), highest=highest)
    return words[: found.start()] + words[found.end() :], most


@command(
    "open plot ID",
    rf"(?:open|unseal|reveal) (?:my |the )?(?:whole )?(plot|(?:all )?(?:my |the )?parts)(?: (?:in |of )?({NAME}))?",
    applies=outside_games,
    everyday=True,
)
def open_whole(request: Request, what: str, name: str) -> None:
    check_dice_allowed(request)
    context, sender, kind = request.context, request.letter.sender, "plots" if what.lower() == "plot" else "parts"
    if name:
        SlotRound.named(request, [kind], name).open_whole(request)
        return
    rounds = [SlotRound.load(context, row) for row in dice.shared_by(context.tx.session, sender, kind)]
    his = [each for each in rounds if sender in each.state.slots]
    if not his:
        raise MailRefused("slots.none_sealed", kind=kind, name="")
    if his[1:]:
        raise MailRefused("slots.which", headings=[each.heading for each in his], example=f"open {what.lower()}")
    his[0].open_whole(request)
