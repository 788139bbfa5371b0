"""Table talk: the only words of a player's that reach another."""

from referee.desk.games import outgoing
from referee.desk.intake import quote_check
from referee.desk.intake.commands import command
from referee.desk.intake.confirmations import approach
from referee.desk.intake.reply_tokens import marks_in
from referee.desk.request import MailRefused, Request

LONGEST = 2000


def checked(visit: Request, text: str) -> str:
    """Raises Refused if it may show his hand or his mark."""
    seat, keys = visit.seat, visit.errand.tx.keys
    if len(text) > LONGEST:
        raise MailRefused("talk.too_long", longest=LONGEST)
    if any(marks_in(text, keys, visit.letter.sender)) or (seat and seat.mark.secret(keys) in quote_check.squash(text)):
        raise MailRefused("talk.holds_mark")
    if seat and quote_check.quotes_report(seat, text):
        raise MailRefused("talk.holds_report", text=text)
    return text


@command("say TEXT", r"say(?:[:,] ?| )(.+)", in_game=True, free_text=True, everyday=True)
def say(visit: Request, words: str) -> None:
    """All that he says in one mail goes out in one."""
    seat = visit.seated
    said = [checked(visit, text) for text in (words, *(request.words[0] for request in visit.take("say")))]
    for text in said:
        seat.game.note("say", seat=seat.number, text=text)
    quote_check.note_own(seat, said)
    for other in seat.others:
        if not other.state.accepted or (seat.game.log.tip.over and visit.errand.person(other.address).stopped):
            approach(visit, other.address)
        outgoing.tell(other, [visit.errand.words("talk.said", name=seat.name, said=said)])
    visit.notice("talk.passed_on", names=[other.name for other in seat.others], said=said)
