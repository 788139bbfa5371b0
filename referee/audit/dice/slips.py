"""A slip: the signed file that comes with every roll and envelope. docs/developers/slip-format.md gives its format."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, Final, Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pydantic import ConfigDict, Field, StringConstraints, ValidationError

from referee.audit.dice import rolls, secret_dice
from referee.audit.log.encoding import AuditError, quoted
from referee.audit.log.file import MAX_BYTES
from referee.stored import StoredModel, key

FORMAT, VERSION = "referee-slip", 1
SUFFIX = ".slip.json"

Hash = Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]
Name = Annotated[str, StringConstraints(pattern="^[a-z0-9]{1,20}$")]
Address = Annotated[str, StringConstraints(pattern="^[!-~]{3,400}$")]
Time = Annotated[str, StringConstraints(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}:[0-9]{2} UTC$")]
Number = Annotated[int, Field(ge=1, le=rolls.LENGTH)]
Why = Literal["word", "all", "time"]
SlotKind = Literal["plots", "parts"]
MOST_SLOTS, PART_SLOTS = 100, 50
OTHERWISE = "*"  # the label of the part that applies when no other does
TIME = "%Y-%m-%d %H:%M:%S UTC"


class SlipPart(StoredModel):
    model_config = ConfigDict(strict=True, frozen=True)


class Numbered(SlipPart):
    number: Annotated[Number, key("number")]
    by: Annotated[Address, key("by")]
    time: Annotated[Time, key("time")]


class Roll(Numbered):
    kind: Annotated[Literal["roll"], key("kind")]
    dice: Annotated[str, key("dice")]
    purpose: Annotated[str, key("purpose")]
    link: Annotated[Hash, key("link")]
    faces: Annotated[list[int], key("faces")]
    total: Annotated[int, key("total")]

    @property
    def result(self) -> str:
        return _result(self.dice, self.faces)


class RollProof(SlipPart):
    link: Annotated[Hash, key("link")]
    path: Annotated[list[Hash], Field(min_length=secret_dice.DEPTH, max_length=secret_dice.DEPTH), key("path")]
    faces: Annotated[list[int], key("faces")]
    total: Annotated[int, key("total")]


class SecretRoll(Numbered):
    """It has its proof only in its roller's slips, until he reveals it."""

    kind: Annotated[Literal["secret roll"], key("kind")]
    dice: Annotated[str, key("dice")]
    purpose: Annotated[str, key("purpose")]
    revealed: Annotated[Time | None, key("revealed")]
    proof: Annotated[RollProof | None, key("proof")]

    @property
    def result(self) -> str:
        return _result(self.dice, self.proof.faces) if self.proof else f"{self.dice}, in secret"


def _result(dice: str, faces: list[int]) -> str:
    throw = rolls.read_throw(dice)
    assert throw
    return throw.result(faces)


class Deposit(Numbered):
    kind: Annotated[Literal["deposit"], key("kind")]
    commitment: Annotated[Hash, key("commitment")]


class Opening(Numbered):
    """`by` is the envelope's owner."""

    kind: Annotated[Literal["opening"], key("kind")]
    why: Annotated[Why, key("why")]
    salt: Annotated[Hash, key("salt")]
    text: Annotated[str, key("text")]


class SealedSlot(SlipPart):
    """One place of a plot, or one part of an envelope. Padding has an empty label."""

    owner: Annotated[Address, key("owner")]
    salt: Annotated[Hash, key("salt")]
    label: Annotated[str, key("label")]
    text: Annotated[str, key("text")]

    def commitment(self, name: str) -> str:
        return rolls.digest("slot", name, self.owner, self.salt, self.label, self.text)


class SlotDeposit(Numbered):
    kind: Annotated[Literal["slots"], key("kind")]
    commitments: Annotated[list[Hash], key("commitments")]


class OpenSlots(Numbered):
    slots: Annotated[list[SealedSlot], key("slots")]

    @property
    def texts(self) -> dict[str, str]:
        return {slot.label: slot.text for slot in self.slots if slot.label}


class SlotOpening(OpenSlots):
    """Where two plots meet, or the whole of one deposit."""

    kind: Annotated[Literal["meeting", "whole"], key("kind")]


class PartOpening(OpenSlots):
    """`by` is who asked."""

    kind: Annotated[Literal["part"], key("kind")]
    asked: Annotated[str, key("asked")]


class Dice(SlipPart):
    kind: Annotated[Literal["dice", "secret dice"], key("kind")]
    id: Annotated[Name, key("id")]
    people: Annotated[list[Address], key("people")]
    commitment: Annotated[Hash, key("commitment")]


class Envelopes(SlipPart):
    kind: Annotated[Literal["envelopes"], key("kind")]
    id: Annotated[Name, key("id")]
    people: Annotated[list[Address], key("people")]
    title: Annotated[str, key("title")]
    when_all: Annotated[bool, key("when_all")]
    at: Annotated[Time | None, key("at")]


class Slotted(SlipPart):
    kind: Annotated[SlotKind, key("kind")]
    id: Annotated[Name, key("id")]
    people: Annotated[list[Address], key("people")]
    title: Annotated[str, key("title")]
    most: Annotated[int, Field(ge=1, le=MOST_SLOTS), key("most")]  # places in a plot, or parts that others may ask for

    @property
    def size(self) -> int:
        """The slots in a deposit."""
        return self.most if self.kind == "plots" else PART_SLOTS


Entry = Annotated[
    Roll | SecretRoll | Deposit | Opening | SlotDeposit | SlotOpening | PartOpening, Field(discriminator="kind")
]
Heading = Annotated[Dice | Envelopes | Slotted, Field(discriminator="kind")]
ENTRY_KINDS = {
    "dice": ("roll",),
    "secret dice": ("secret roll",),
    "envelopes": ("deposit", "opening"),
    "plots": ("slots", "meeting", "whole"),
    "parts": ("slots", "part", "whole"),
}
DICE_KINDS: Final = ("dice", "secret dice")
SEALED_KINDS: Final = ("envelopes", "plots", "parts")


class SlipPage(SlipPart):
    """Some entries of one sequence of dice, or of one round of envelopes."""

    heading: Annotated[Heading, key("heading")]
    entries: Annotated[list[Entry], key("entries")]


class SlipPlace(SlipPart):
    kind: Annotated[Literal["dice", "secret dice", "envelopes", "plots", "parts"], key("kind")]
    id: Annotated[Name, key("id")]
    number: Annotated[Number, key("number")]


class Slip(SlipPart):
    format: Annotated[str, key("format")]
    version: Annotated[int, key("version")]
    key: Annotated[Hash, key("key")]
    reader: Annotated[Address, key("reader")]
    follows: Annotated[SlipPlace | None, key("follows")]  # the same person's last roll or deposit that named the reader
    pages: Annotated[list[SlipPage], Field(min_length=1), key("pages")]


class _Signed(Slip):
    signature: Annotated[str, StringConstraints(pattern="^[0-9a-f]{128}$"), key("signature")]


def envelope_commitment(name: str, owner: str, salt: str, text: str) -> str:
    return rolls.digest("envelope", name, owner, salt, text)


def public_key(signing_key: bytes) -> str:
    return Ed25519PrivateKey.from_private_bytes(signing_key).public_key().public_bytes_raw().hex()


def sign(signing_key: bytes, reader: str, pages: Sequence[SlipPage], follows: SlipPlace | None = None) -> bytes:
    key = public_key(signing_key)
    body = Slip(format=FORMAT, version=VERSION, key=key, reader=reader, follows=follows, pages=list(pages)).model_dump()
    signature = Ed25519PrivateKey.from_private_bytes(signing_key).sign(rolls.message("slip", body))
    return json.dumps(body | {"signature": signature.hex()}, indent=1).encode() + b"\n"


def read(data: bytes) -> Slip:
    """Raises AuditError unless it is signed by its key, and each of its rolls is the one committed to."""
    slip = _parse(data)
    try:
        signed = rolls.message("slip", slip.model_dump(exclude={"signature"}))
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(slip.key)).verify(bytes.fromhex(slip.signature), signed)
    except (InvalidSignature, ValueError):
        raise AuditError("the slip was changed after it was signed") from None
    for page in slip.pages:
        _check_page(page, slip.reader)
    return slip


def _parse(data: bytes) -> _Signed:
    if len(data) > MAX_BYTES:
        raise AuditError(f"this is not a slip: it is larger than {MAX_BYTES // 2**20} MiB")
    try:
        document = json.loads(data, object_pairs_hook=_once_each)
    except (ValueError, RecursionError):
        raise AuditError("the slip is cut short or is not JSON") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise AuditError(f'this is not a slip: its "format" is not "{FORMAT}"')
    if document.get("version") != VERSION:
        raise AuditError(f'its "version" is not {VERSION}: a newer release of the referee may read it')
    try:
        return _Signed.model_validate(document)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"][-4:]))
        raise AuditError(f"the slip is damaged at {quoted(where)}") from None


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise AuditError("the slip gives a key twice")
    return found


def _check_page(page: SlipPage, reader: str) -> None:
    heading = page.heading
    if not {reader, *(entry.by for entry in page.entries)} <= set(heading.people):
        raise AuditError(f"{heading.kind} {heading.id}: the slip names someone who has no part in them")
    number, link = 0, heading.commitment if isinstance(heading, Dice) else ""
    for entry in page.entries:
        if entry.number <= number or entry.kind not in ENTRY_KINDS[heading.kind]:
            raise AuditError(f"{heading.kind} {heading.id}: entry {entry.number} is out of place")
        where = f"roll {entry.number} of {heading.kind} {heading.id}"
        if isinstance(entry, Roll):
            _check_roll(where, entry.dice, entry, rolls.hashed(entry.link, entry.number - number) == link)
            link = entry.link
        elif isinstance(entry, SecretRoll):
            if bool(entry.proof) != bool(entry.revealed or entry.by == reader):
                raise AuditError(f"{where} is withheld, or shown to the wrong person")
            if proof := entry.proof:
                _check_roll(where, entry.dice, proof, secret_dice.root_of(entry.number, proof.link, proof.path) == link)
        elif entry.number != number + 1:  # a round is always given from its beginning
            raise AuditError(f"{heading.kind} {heading.id}: entry {number + 1} is missing")
        number = entry.number
    if isinstance(heading, Envelopes):
        _check_envelopes(heading, page.entries)
    elif isinstance(heading, Slotted) and (fault := _fault_in_slots(heading, page.entries)):
        raise AuditError(f"{heading.kind} {heading.id}: {fault}")


def _check_roll(where: str, dice: str, shown: Roll | RollProof, committed: bool) -> None:
    if not committed:
        raise AuditError(f"{where} is not the one that was committed to")
    throw = rolls.read_throw(dice)
    if not throw or throw.faces(shown.link) != shown.faces or throw.total(shown.faces) != shown.total:
        raise AuditError(f"{where} does not show what its link gives")


def _check_envelopes(heading: Envelopes, entries: Sequence[Entry]) -> None:
    deposited: set[str] = set()
    sealed: dict[str, str] = {}
    for entry in entries:
        whose = f"envelopes {heading.id}: the envelope of {entry.by}"
        late = bool(heading.at and entry.time >= heading.at)
        if isinstance(entry, Deposit):
            if entry.by in deposited or late:
                raise AuditError(f"{whose} was deposited {'too late' if late else 'twice'}")
            deposited.add(entry.by)
            sealed[entry.by] = entry.commitment
        elif isinstance(entry, Opening):
            if sealed.pop(entry.by, "") != envelope_commitment(heading.id, entry.by, entry.salt, entry.text):
                raise AuditError(f"{whose} does not hold what was committed to")
            all_in = heading.when_all and deposited == set(heading.people)
            if not {"word": True, "all": all_in, "time": late}[entry.why]:
                raise AuditError(f"{whose} was opened too soon")


def _fault_in_slots(heading: Slotted, entries: Sequence[Entry]) -> str:
    sealed: dict[str, list[str]] = {}
    whole: dict[str, dict[str, str]] = {}
    for entry in entries:
        if isinstance(entry, SlotDeposit):
            if entry.by in sealed or entry.number != len(sealed) + 1 or (sealed and heading.kind == "parts"):
                return f"the deposit of {entry.by} is one too many, or too late"
            if not len(set(entry.commitments)) == len(entry.commitments) == heading.size:
                return f"the deposit of {entry.by} has the wrong number of slots"
            sealed[entry.by] = entry.commitments
        elif isinstance(entry, OpenSlots):
            opened = [slot.commitment(heading.id) for slot in entry.slots]
            if any(each not in sealed.get(slot.owner, ()) for slot, each in zip(entry.slots, opened, strict=True)):
                return f"entry {entry.number} does not hold what was committed to"
            if entry.kind == "whole":
                once_each = len(entry.texts) == sum(bool(slot.label) for slot in entry.slots)
                if sorted(opened) != sorted(sealed.get(entry.by, [""])) or not once_each:
                    return f"entry {entry.number} is not the whole deposit of {entry.by}, with each label once"
                whole[entry.by] = entry.texts
    if heading.kind == "plots":
        return _fault_in_meeting(heading, entries, list(sealed), list(whole.values()))
    questions = [entry for entry in entries if isinstance(entry, PartOpening)]
    if sum(each.by not in sealed for each in questions) > heading.most or (questions and not sealed):
        return "more parts were opened than its owner allowed"
    for each in questions:
        known = next(iter(whole.values()), each.texts)
        if [slot.label for slot in each.slots] != [label for label in (each.asked, OTHERWISE) if label in known][:1]:
            return f"entry {each.number} does not open the part that applies"
    return ""


def _fault_in_meeting(
    heading: Slotted, entries: Sequence[Entry], owners: list[str], whole: list[dict[str, str]]
) -> str:
    meetings = [entry for entry in entries if isinstance(entry, SlotOpening) and entry.kind == "meeting"]
    if len(heading.people) != 2 or [each.number for each in meetings] != ([3] if owners[1:] else []):
        return "two plots must be compared once, as soon as both are in"
    for meeting in meetings:
        places = whole[0].keys() & whole[1].keys() if whole[1:] else meeting.texts.keys()
        due = [(owner, place) for owner in owners for place in places]
        if sorted((slot.owner, slot.label) for slot in meeting.slots) != sorted(due):
            return "the plots do not meet where the referee said"
    return ""
