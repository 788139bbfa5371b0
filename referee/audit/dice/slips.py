"""A slip: the signed file that comes with every roll and envelope. docs/dice.md gives its format."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pydantic import ConfigDict, Field, StringConstraints, ValidationError

from referee.audit.dice import rolls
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
        throw = rolls.read_throw(self.dice)
        assert throw
        return throw.result(self.faces)


class Deposit(Numbered):
    kind: Annotated[Literal["deposit"], key("kind")]
    commitment: Annotated[Hash, key("commitment")]


class Opening(Numbered):
    """`by` is the envelope's owner."""

    kind: Annotated[Literal["opening"], key("kind")]
    why: Annotated[Why, key("why")]
    salt: Annotated[Hash, key("salt")]
    text: Annotated[str, key("text")]


class Dice(SlipPart):
    kind: Annotated[Literal["dice"], key("kind")]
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


Entry = Annotated[Roll | Deposit | Opening, Field(discriminator="kind")]
Heading = Annotated[Dice | Envelopes, Field(discriminator="kind")]


class SlipPage(SlipPart):
    """Some entries of one sequence of dice, or of one round of envelopes."""

    heading: Annotated[Heading, key("heading")]
    entries: Annotated[list[Entry], key("entries")]


class SlipPlace(SlipPart):
    kind: Annotated[Literal["dice", "envelopes"], key("kind")]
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
        if entry.number <= number or isinstance(entry, Roll) != isinstance(heading, Dice):
            raise AuditError(f"{heading.kind} {heading.id}: entry {entry.number} is out of place")
        if isinstance(entry, Roll):
            where, throw = f"roll {entry.number} of dice {heading.id}", rolls.read_throw(entry.dice)
            if rolls.hashed(entry.link, entry.number - number) != link:
                raise AuditError(f"{where} is not the one that was committed to")
            if not throw or throw.faces(entry.link) != entry.faces or throw.total(entry.faces) != entry.total:
                raise AuditError(f"{where} does not show what its link gives")
            link = entry.link
        number = entry.number
    if isinstance(heading, Envelopes):
        _check_envelopes(heading, page.entries)


def _check_envelopes(heading: Envelopes, entries: Sequence[Entry]) -> None:
    """Check a round of envelopes. A slip always holds it from its beginning."""
    deposited: set[str] = set()
    sealed: dict[str, str] = {}
    for number, entry in enumerate(entries, 1):
        whose = f"envelopes {heading.id}: the envelope of {entry.by}"
        late = bool(heading.at and entry.time >= heading.at)
        if entry.number != number:
            raise AuditError(f"envelopes {heading.id}: entry {number} is missing")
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
