"""A game against Nagel's solitaire system."""

from referee.desk.games import invitations
from referee.desk.intake.commands import Rank, command
from referee.desk.request import MailRefused, Request
from referee.desk.upfront import challenge_terms
from referee.rules.model.terms import BadTerms
from referee.rules.variants.nagel import with_nagel


@command(
    "challenge nagel scenario A german vs american",
    r"challenge:? (?:solo,? )?nagel(?:'s(?: defender| system)?)?[,:]?(?: (?!.*@)(.*))?",
    Rank.OPENING,
    narrow=True,
)
def challenge_nagel(request: Request, what: str) -> None:
    try:
        terms = with_nagel(challenge_terms.read_offer(request, what)[0], seat=1)
    except BadTerms as bad:
        raise MailRefused("nagel.cannot", why=str(bad)) from None
    request.notice("nagel.nagel")
    invitations.invite(request, invitations.offer(request.context, terms, [request.letter.sender, ""], days=0))
