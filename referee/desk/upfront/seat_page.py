"""A seat's table page: its data, and the file that `page` attaches."""

from collections.abc import Sequence

from referee.desk.games import outgoing
from referee.desk.games.stored_game import Seat, StoredGame
from referee.desk.upfront.stored_match import stored_match
from referee.mail.message import Attachment
from referee.pages.seat_data import SeatMail, seat_data
from referee.pages.table_page import table_page
from referee.play import Match
from referee.rules.model.events import Event, Facts


def page_data(seat: Seat, match: Match, events: Sequence[Event]) -> Facts:
    game = seat.game
    mail = SeatMail(game.id, [each.name for each in game.seats], events, *outgoing.link_target(seat))
    return seat_data(match, seat.number, mail, game.context.words.templates)


def current_data(seat: Seat, since: int | None = None) -> Facts | None:
    """As of his latest report; None while there is no table. With `since`, the story begins at that event."""
    stored = stored_match(seat.game)
    if not stored or not stored.match or stored.designing:
        return None
    return page_data(seat, stored.match, seat.game.events(seat.number, seat.state.shown[0] if since is None else since))


def page_files(game: StoredGame, seat: int) -> list[Attachment]:
    if not (data := current_data(game.seats[seat])):
        return []
    return [Attachment(f"{game.id}.table.html", "text/html; charset=utf-8", table_page(data).encode())]
