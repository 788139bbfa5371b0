"""Table talk: the only words of a player's that reach another."""

from referee.desk import copies, mailing
from referee.desk.commands import command
from referee.desk.holding import approach
from referee.desk.marks import marks_in
from referee.desk.visit import Refused, Visit

LONGEST = 2000


def checked(visit: Visit, text: str) -> str:
    """Raises Refused if it may show his hand or his mark."""
    seat, keys = visit.seat, visit.errand.tx.keys
    if len(text) > LONGEST:
        raise Refused("talk.too_long", longest=LONGEST)
    if any(marks_in(text, keys, visit.letter.sender)) or (seat and seat.mark.secret(keys) in copies.squash(text)):
        raise Refused("talk.holds_mark")
    if seat and copies.quotes_report(seat, text):
        raise Refused("talk.holds_report", text=text)
    return text


@command("say TEXT", r"say(?:[:,] ?| )(.+)", in_game=True, free_text=True, everyday=True)
def say(visit: Visit, words: str) -> None:
    """All that he says in one mail goes out in one."""
    seat = visit.seated
    said = [checked(visit, text) for text in (words, *(request.words[0] for request in visit.take("say")))]
    for text in said:
        seat.game.note("say", seat=seat.number, text=text)
    copies.note_own(seat, said)
    for other in seat.others:
        if not other.state.accepted or (seat.game.log.tip.over and visit.errand.person(other.address).stopped):
            approach(visit, other.address)
        mailing.tell(other, [visit.errand.words("talk.said", name=seat.name, said=said)])
    visit.notice("talk.passed_on", names=[other.name for other in seat.others], said=said)
