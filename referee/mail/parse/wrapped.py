"""Text that a mail program has put inside a file: Outlook's winmail.dat, and signed S/MIME."""

from contextlib import suppress

from asn1crypto.cms import ContentInfo
from tnefparse.tnef import TNEF, TNEFObject

from referee import limits
from referee.limits import UnreadableMail
from referee.mail.parse import mime
from referee.mail.parse.mime import MimePart
from referee.text_files import decode

ENCRYPTED = "Your mail is encrypted, and the referee has no key for it. Turn encryption off, and send it again."
SMIME = ("application/pkcs7-mime", "application/x-pkcs7-mime")
TNEF_START = TNEF.TNEF_SIGNATURE.to_bytes(4, "little")


def tnef_text(content: bytes) -> str:
    """Only the outer records are read, since the library's full parser loops for hours on a false count."""
    rest, charset = memoryview(content)[6:], ""
    for _ in range(limits.MAX_LINES):
        if len(rest) < TNEF.MIN_OBJ_SIZE:
            break
        record = TNEFObject(rest)
        if record.name == TNEF.ATTOEMCODEPAGE:
            charset = f"windows-{int.from_bytes(record.data[:4], 'little')}"
        elif record.name == TNEF.ATTBODY and len(record.data) <= limits.MAX_MARKUP:
            return decode(bytes(record.data).rstrip(b"\0"), charset)
        rest = rest[record.length :]
    raise UnreadableMail(
        "Your text came as Outlook's Rich Text, inside winmail.dat, which the referee cannot read. "
        "Reply again, choosing HTML or Plain Text under Format Text."
    )


def signed_mail(part: MimePart) -> MimePart:
    """The mail inside an S/MIME file. Its signature is not checked: the sender is proved in other ways."""
    inner = None
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        wrapper = ContentInfo.load(part.content)
        if "enveloped" in wrapper["content_type"].native:
            raise UnreadableMail(ENCRYPTED)
        if wrapper["content_type"].native == "signed_data":
            inner = wrapper["content"]["encap_content_info"]["content"].native
    if not isinstance(inner, bytes):
        raise UnreadableMail("Your mail came as an S/MIME file that cannot be opened. Send it again, unsigned.")
    return mime.parse(inner)
