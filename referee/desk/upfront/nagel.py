"""A game against Nagel's solitaire system."""

from referee.desk.games import challenges, invitations
from referee.desk.intake.commands import Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.upfront import challenge_terms
from referee.rules.model.terms import BadTerms
from referee.rules.variants.nagel import with_nagel


@command(
    "challenge nagel scenario A german vs american",
    r"challenge:? (?:solo,? )?nagel(?:'s(?: defender| system)?)?[,:]?(?: (?!.*@)(.*))?",
    Rank.OPENING,
)
def challenge_nagel(request: Request, what: str) -> None:
    context, (words, _) = request.context, challenges.read_words(request, what)
    try:
        terms = with_nagel(challenge_terms.read_game_terms(context, words), seat=1)
    except BadTerms as bad:
        raise MailRefused("nagel.cannot", why=str(bad)) from None
    request.reply.notice("nagel.nagel")
    offer = challenge_terms.offer_of(terms, context.words("invitations.about", terms=terms))
    invitations.invite(request, invitations.offer_game(context, offer, [request.letter.sender, ""], days=0))
