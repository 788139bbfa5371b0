"""The `share hand` command, by which a player shows his cards to his allies."""

from referee.desk.games import outgoing
from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.upfront.lookups.table import settled_match
from referee.rules.cardplay.hand import card_name


@command("share hand", r"share (?:my )?hand(?: with (?:my )?ally)?", in_game=True, binding=True, everyday=True)
def share_hand(request: Request) -> None:
    seat, match = settled_match(request)
    game = match.table.game
    side = game.sides[seat.number]
    allies = [other for other in seat.others if other.number in side.allies]
    if not allies:
        raise MailRefused("chat.no_ally")
    if cut_off := [other.name for other in allies if other.number in seat.game.play.out_of_contact(seat.number)]:
        raise MailRefused("chat.no_contact", names=cut_off)
    cards = [f"{card_name(game, side, card)} #{card}" for card in sorted(side.hand)]
    for ally in allies:
        outgoing.tell(ally, [request.context.words("chat.hand_shared", name=seat.name, cards=cards, turn=match.turn)])
    request.reply.notice("chat.shared", names=[ally.name for ally in allies])
