"""What envelopes, plots and envelopes in parts have in common: taking a text, beginning a round, and its mail."""

import re
from collections.abc import Mapping, Sequence

from referee.audit.dice import slips
from referee.desk.dice.recipients import (
    check_dice_allowed,
    check_may_send,
    checked_text,
    may_send,
    people_named,
    refuses_dice,
)
from referee.desk.dice.stored_round import DiceRound, SlipMail, send_asked
from referee.desk.reply import MailRefused
from referee.desk.request import Request

LONGEST = 10_000


class SealedRound(DiceRound):
    @property
    def depositors(self) -> list[str]:
        return [entry.by for entry in self.page().entries if isinstance(entry, slips.Deposit | slips.SlotDeposit)]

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
        raise NotImplementedError

    def tell(self, request: Request, first: int, heard: Mapping[str, slips.SlipPlace]) -> None:
        """Mail a round's news. Its first and last mail are free of the caps, since beginning it was counted."""
        sender, is_over = request.letter.sender, not (self.state.texts or self.state.slots)
        free = self.people if first == 1 or is_over else self.depositors
        told = [
            each
            for each in self.people
            if each == sender or (self.takes_mail(each) and (each in free or may_send(request, each)))
        ]
        unsent = [each for each in self.people if each not in told]
        notes = [self.note(each, first, heard.get(each), unsent if each == sender else None) for each in told]
        send_asked(request, notes)
        request.reply.progress = True


def enclosed_text(request: Request, words: str, refusal: MailRefused) -> str:
    """The text below a first line that ends in these words. Raises `refusal` if its start or end is in doubt."""
    check_dice_allowed(request)
    if request.take("seal"):
        raise MailRefused("envelopes.one_a_mail")
    if not (words.endswith(":") and request.enclosed and request.enclosed[0].strip()):
        raise refusal
    return checked_text(request, request.enclosed[0], LONGEST)


def people_and_title(request: Request, words: str, example: str) -> tuple[list[str], str]:
    whom, title, *_ = [*re.split(r"(?i) for:? ", words, maxsplit=1), ""]
    people = people_named(request, re.sub(r"(?i)^(?:to:?|with|against) ", "", whom), example)
    return people, checked_text(request, title)


def check_may_begin(request: Request, people: Sequence[str]) -> None:
    if any(map(request.context.config.owns_mailbox, people)):
        raise MailRefused("envelopes.own_mailbox")
    for address in people:
        if address != request.letter.sender:
            check_may_send(request, address)
