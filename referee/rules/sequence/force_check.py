"""Whether a force that nobody has played yet can take the field (3.2, 35.1)."""

from referee.rules.model.hook_kinds import Value
from referee.rules.model.questions import Illegal, Question, check
from referee.rules.model.state import Game, Side, Waiting
from referee.rules.movement.man_transfer import MOST
from referee.rules.sequence.lineup import check_line_ups, check_teams, outfit
from referee.rules.sequence.setup import Deploy


def check_side(game: Game, seat: int) -> None:
    """Raises Illegal unless the referee can find it a line-up, and one for each party of reinforcements."""
    side = game.sides[seat]
    try:
        _check_start(game, side)
    except Illegal as refusal:
        raise Illegal(refusal.rule, f"this force cannot be formed into groups: {refusal.why}") from None
    for waiting in side.reserves:
        try:
            _check_party(game, seat, waiting)
        except Illegal as refusal:
            why = f"the reinforcements after deck {waiting.after} cannot be formed into a group: {refusal.why}"
            raise Illegal(refusal.rule, why) from None


def _check_start(game: Game, side: Side) -> None:
    vehicles = sum(man.afv for man in side.muster.men)
    men = len(side.muster.men) - vehicles
    first = Illegal("3.2", "there are 2 to 4, each one vehicle or 2 to 10 other cards")
    alone = vehicles + men == 1 == game.value(Value.FEWEST_GROUPS, 2, side.seat)
    if not alone and (men == 1 or vehicles + bool(men) > 4 or vehicles + men // 2 < 2):
        raise first
    asked = Question("deploy", "3.2", side, (Deploy,))
    for tried, order in enumerate(Deploy.candidates(game, asked)):
        try:
            check(game, asked, order)
            return
        except Illegal as refusal:
            first = first if tried else _reworded(refusal)
    raise first


def _check_party(game: Game, seat: int, waiting: Waiting) -> None:
    men = waiting.men
    if not (1 if men and men[0].machine else 2) <= len(men) <= MOST:
        raise Illegal("35.1", f"that is a vehicle, a gun or 2 to {MOST} cards")
    check_teams(game, seat, [men])
    try:
        check_line_ups(game, seat, waiting, outfit([list(men)], waiting))
    except Illegal as refusal:
        raise _reworded(refusal) from None


def _reworded(refusal: Illegal) -> Illegal:
    """The referee made the line-up, so a weapon without a carrier means that no man can carry it."""
    return Illegal("21.1", "too few men can carry a secondary weapon") if refusal.rule == "21.1" else refusal
