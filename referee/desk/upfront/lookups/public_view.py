"""What a watcher is shown: the events with no private part, and the sides as they lie open on the table."""

from referee.desk.games.stored_game import StoredGame
from referee.desk.upfront.stored_match import match_of
from referee.reports.narration import card_settings
from referee.rules.view import public_sides


def public_view(game: StoredGame, first_turn: int) -> str:
    """The story from that turn on, and the table. While the sides or forces are being settled, there is neither."""
    words, match, names = game.context.words, match_of(game), [seat.name for seat in game.seats]
    chapters, sides = [], []
    if match and not (terms := match.table.game.terms).design:
        events = [event.seen_by(None) for event in game.all_events(turn=first_turn)]
        nations, troops = [army.nation for army in terms.armies], [army.troops for army in terms.armies]
        setting = card_settings(terms)
        chapters = words.reports.story(events, nations, None, names, troops=troops, conditions=setting)
        sides = public_sides(match.table.game)
    return words("watchers.view", game=game, names=names, chapters=chapters, sides=sides, result=game.result)
