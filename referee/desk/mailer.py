"""Addressing outgoing mail, and putting it in the outbox once the work that wrote it is done."""

from collections.abc import Sequence
from dataclasses import replace

from referee import limits
from referee.desk.context import Context, UnsentMail
from referee.desk.intake.reply_tokens import PERSONAL, ReplyToken, spell
from referee.desk.people import personal_tokens
from referee.mail.compose import compose
from referee.mail.message import Attachment, OutgoingMail
from referee.pages import check

LONGEST_LOCAL_PART = 64  # RFC 5321


def reply_address(context: Context, token: str, report: int = 0) -> str:
    """Without a +tag, a reply is known by the token in its subject and in the Message-ID that it answers."""
    plain = context.config.address
    tagged = plain.replace("@", f"+{token}-{report}@" if report else f"+{token}@")
    return tagged if context.config.reply_tags and tagged.index("@") <= LONGEST_LOCAL_PART else plain


def message_id(context: Context, token: str, report: int = 0) -> str:
    return f"<{token}-{report}.{spell(context.fresh(), 10)}@{context.config.address.partition('@')[2]}>"


def in_reply_to(context: Context, address: str) -> tuple[str, ...]:
    """The Message-ID of the mail in hand, if it came from this address."""
    return (context.message_id,) if context.sender == address and context.message_id else ()


def post(context: Context, mail: OutgoingMail, *, tag: str = "", low: bool = False, lane: str = "") -> None:
    """Add a mail to those that `send` will queue. `Tx.queue` explains the options."""
    context.unsent.append(UnsentMail(mail, context.now, tag, low, lane))


def write(
    context: Context,
    address: str,
    status: str,
    paragraphs: Sequence[str],
    files: Sequence[Attachment] = (),
    subject: str = "",
    *,
    low: bool = False,
) -> str:
    """Post a mail that belongs to no game. Returns its ticket, which any reply will carry."""
    ticket = spell(context.fresh())
    token = ReplyToken(ticket, PERSONAL, personal_tokens.renewals(context, address)).text(context.tx.keys, address)
    body = context.words.plain("\n\n".join(paragraphs))
    mail = OutgoingMail(
        address,
        f"{subject or context.words('intake.subject', status=status)} [{token}]",
        body.text,
        message_id(context, token),
        body.html if context.person(address).html else "",
        reply_address(context, token),
        in_reply_to(context, address),
        {"X-Referee-Status": status},
        tuple(files),
    )
    post(context, mail, low=low)
    return ticket


def offer_check_page(context: Context) -> tuple[str, list[Attachment]]:
    """A paragraph that leads to the check page, and the page itself unless the club's site has it."""
    if site := context.config.site_url:
        return context.words("help.check_page", link=f"{site.rstrip('/')}/{check.FILE_NAME}", file=""), []
    page = Attachment(check.FILE_NAME, "text/html; charset=utf-8", check.check_page().encode())
    return context.words("help.check_page", link="", file=page.name), [page]


def send(context: Context) -> None:
    """Put the posted mail in the outbox, in the same transaction as the changes that it tells of."""
    for each in context.unsent:
        raw = compose(each.mail, context.config.address, context.config.name, each.date)
        attached = sum(len(file.content) for file in each.mail.attachments) * 4 // 3
        if len(raw) - attached > limits.MAX_ANSWER:  # the text part says all that the HTML does
            raw = compose(replace(each.mail, html=""), context.config.address, context.config.name, each.date)
        context.tx.queue(each.mail.to, raw, tag=each.tag, low=each.low, lane=each.lane)
    context.unsent.clear()
