"""Whether terms that nobody has played yet can be set up."""

from referee.rules.model.hooks import install
from referee.rules.model.terms import Terms
from referee.rules.sequence.force_check import check_side
from referee.rules.sequence.setup import new_game
from referee.rules.variants.registry import specials_for


def check_force(terms: Terms, seat: int) -> None:
    """Raises Illegal unless this seat's force can be formed into groups under the terms' own rule objects."""
    game = new_game(terms)
    install(game, specials_for(game))
    check_side(game, seat)
