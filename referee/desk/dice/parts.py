"""An envelope in parts. Another player asks for the part that applies, and everyone is told what he asked."""

import re

from referee.audit.dice import slips
from referee.desk.dice.extract_envelope import IN_PARTS, SEAL
from referee.desk.dice.labels import read_labels, read_parts
from referee.desk.dice.recipients import check_dice_allowed, checked_text, outside_games
from referee.desk.dice.sealed_round import LONGEST, enclosed_text, people_and_title
from referee.desk.dice.slot_round import SlotRound, split_limit
from referee.desk.dice.stored_round import NAME, topic_of, written
from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store import dice

EXAMPLE = "seal in parts to bob@example.org for my defence:\n  if Kursk: fall back\n  otherwise: hold\n  end seal"


@command("seal in parts to ADDRESS:", rf"{SEAL}(?=.*{IN_PARTS})(.*)", free_text=True, everyday=True)
def seal_parts(request: Request, words: str) -> None:
    context, sender = request.context, request.letter.sender
    parts = read_parts(enclosed_text(request, words, MailRefused("slots.bad_form", example=EXAMPLE)))
    checked_text(request, "".join(parts.values()), LONGEST)  # a text counts once for each of its labels
    words, most = split_limit(re.sub(f"(?i){IN_PARTS}", "", words, count=1).removesuffix(":"), slips.PART_SLOTS)
    people, title = people_and_title(request, words.strip(", "), EXAMPLE)
    topic = topic_of(context, "parts", [sender, *people], title)
    if running := SlotRound.about(context, topic):
        raise MailRefused("slots.second_parts", name=running.row.id)
    found = SlotRound.start(request, topic, "parts", people, title, most or 1)
    heard = found.last_heard(sender)
    found.deposit(request, parts)
    found.tell(request, 1, heard)


@command(
    "open part LABEL in ID",
    r"(?:open|unseal|reveal) (my |the |his |her )?part\b:? ?(.*)",
    applies=outside_games,
    everyday=True,
)
def open_part(request: Request, whose: str, words: str) -> None:
    """No refusal here may depend on what the envelope holds, since a refused mail is not counted."""
    check_dice_allowed(request)
    sender = request.letter.sender
    found, words = _round(request, whose.lower() == "my ", checked_text(request, words))
    labels, owner = read_labels(words), found.depositors[0]
    if len(labels) != 1 or labels == [slips.OTHERWISE]:
        raise MailRefused("slots.one_label", name=found.row.id)
    if not found.state.slots or any(each.asked == labels[0] for each in found.questions):
        raise MailRefused("slots.asked_before", name=found.row.id, label=labels[0])
    if sender == owner and sum(each.by == owner for each in found.questions) >= slips.PART_SLOTS:
        raise MailRefused("slots.open_the_rest", name=found.row.id, most=slips.PART_SLOTS)
    if sender != owner and not found.row.topic:
        raise MailRefused("slots.no_more_parts", heading=found.heading, owner=owner, lost=found.questions_left > 0)
    if sender != owner and found.questions_left == 1:
        found.row.topic = None
    slots = {slot.label: slot for slot in found.slots(owner)}
    applies = slots.get(labels[0]) or slots.get(slips.OTHERWISE)
    number, time, opened = found.row.count + 1, written(request.context.now), [applies] if applies else []
    found.add(slips.PartOpening(kind="part", number=number, by=sender, time=time, asked=labels[0], slots=opened))
    found.tell(request, number, {})


def _round(request: Request, own: bool, words: str) -> tuple[SlotRound, str]:
    """The envelope that he means, and his words without its id. It is never his own unless he says so."""
    context, sender = request.context, request.letter.sender
    if named := re.fullmatch(rf"(?i)(.*?),? ?\bin (?:parts |envelope )?({NAME})", words):
        return SlotRound.named(request, ["parts"], named[2]), named[1]
    rounds = [SlotRound.load(context, row) for row in dice.shared_by(context.tx.session, sender, "parts")]
    sealed = [each for each in rounds if each.state.slots and (sender in each.state.slots) == own]
    meant = sealed if own else [each for each in sealed if each.row.topic] or sealed[:1]
    if not meant:
        raise MailRefused("slots.no_parts", own=own)
    if meant[1:]:
        raise MailRefused("slots.which", headings=[each.heading for each in meant], example=f"open part {words} in")
    return meant[0], words
