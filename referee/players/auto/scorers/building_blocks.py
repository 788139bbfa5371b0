"""The orders of rules that several scenarios share: those of rules/variants/common."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scorers.moving import move
from referee.players.auto.scoring import Scorers
from referee.rules.variants.battlefield.boarding import Board
from referee.rules.variants.battlefield.hidden_groups import ObserveHidden
from referee.rules.variants.common.move_checks import HeroicMove
from referee.rules.variants.common.radio_contact import MakeContact
from referee.rules.variants.common.ruined_town import BlowWire

scorers = Scorers()


@scorers.scores(HeroicMove)
def heroic_move(now: Situation, order: HeroicMove) -> float:
    """The draw that it spares would waste about half of such moves."""
    return 1.5 * move(now, order) - now.cost(order.hero)


@scorers.scores(BlowWire)
def blow_wire(now: Situation, order: BlowWire) -> float:
    """A Movement card does the same, and keeps the charge."""
    return now.own(order.group).wire * 1.5 - 2 * bool(now.held("movement")) - 1


@scorers.scores(ObserveHidden)
def observe_hidden(now: Situation, order: ObserveHidden) -> float:
    """It costs only the action, so the group that is nearest tries when it has nothing better to do."""
    return 0.1 + 0.15 * now.aim(now.own(order.group), order.target).range


@scorers.scores(MakeContact)
def make_contact(now: Situation, order: MakeContact) -> float:
    """It lets an ally choose who plays first, which is worth a Radio card only if that has no better use."""
    return 0.5 - now.cost(order.card)


@scorers.scores(Board)
def board(now: Situation, order: Board) -> float:
    """One man is enough to drive a vehicle or to fire a wreck's gun."""
    wanted = any(aim.get("board") for aim in now.view.own.aims)
    coming = any(man.bound_for for group in now.view.own.groups for man in group.leaving)
    return (8.0 if wanted and not coming else -1.0) - len(order.men) - now.cost(*order.cards)
