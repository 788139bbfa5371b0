"""`hint`: what the automatic player would do. In a rated game every player must first allow hints."""

from referee.desk.games import outgoing, resign_draw
from referee.desk.intake.commands import Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.upfront.lookups.table import note_if_early, settled_match
from referee.play.hint import suggest


@command(
    "hint",
    r"(?:(?:give me|(?:can|could|may) i (?:have|get)|i need) an? |any )?hints?(?:,? please)?\??"
    r"|what (?:would you|should i) (?:do|play)(?: now| here)?\??",
    in_game=True,
    everyday=True,
    look_up=True,
)
def hint(request: Request) -> None:
    seat, match = settled_match(request)
    game = seat.game
    rated = len(game.people) == len(game.seats)
    if rated and not all(each.state.allows_hints for each in game.people if not each.state.out):
        raise MailRefused("lookups.hints_off", allowed=seat.state.allows_hints)
    if match.waiting_for != seat.number:
        raise MailRefused("lookups.not_his_move")
    note_if_early(request)
    request.reply.notice("lookups.hint", lines=suggest(match.table, match.seen_by(seat.number)))


@command("allow hints", r"(?:i )?(?:allow|agree to) hints", Rank.OPENING, in_game=True, everyday=True)
def allow_hints(request: Request) -> None:
    seat = resign_draw.in_play(request)
    again, seat.state.allows_hints = seat.state.allows_hints, True
    awaited = [other.name for other in seat.others if not (other.state.allows_hints or other.state.out)]
    if not again:
        outgoing.tell_others(seat, "lookups.allows_hints", awaited=awaited)
    request.reply.notice("lookups.allows_hints", name="", awaited=awaited)


@command("refuse hints", r"(?:i )?refuse hints", Rank.OPENING, in_game=True, everyday=True)
def refuse_hints(request: Request) -> None:
    seat = resign_draw.in_play(request)
    seat.state.allows_hints = False
    if any(other.state.allows_hints for other in seat.others):
        outgoing.tell_others(seat, "lookups.refuses_hints")
    for other in seat.others:
        other.state.allows_hints = False
    request.reply.notice("lookups.refuses_hints", name="")
