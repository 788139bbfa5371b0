"""How a game ends (16.3 to 16.5)."""

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import terrain_kind
from referee.rules.combat.attack import printed_cover
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import ChitScore, EndCheck, Victory, VictoryPoints, Win
from referee.rules.model.hooks import Special
from referee.rules.model.outcomes import Result
from referee.rules.model.state import Game, Group, Side
from referee.rules.model.tally import Tally
from referee.rules.model.terms import Scenario
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement.ranges import infiltrators
from referee.rules.sequence.events import BrokenEvent, ResultEvent

WORTH = {
    "killed": (Value.KILLED_POINTS, 2, "16.4"),
    "routed": (Value.ROUTED_POINTS, 1, "16.4"),
    "captured": (Value.CAPTURED_POINTS, 5, "32.1"),
}


class Interrupted(Exception):
    """Leaves every procedure in progress: the game is over, or goes on from somewhere else."""


def broken(side: Side) -> bool:
    return side.resigned or len(side.losses) >= breaking_point(side)


def breaking_point(side: Side) -> int:
    """The number of lost cards at which a squad breaks."""
    test, percent, _ = side.doctrine.breaks
    share = side.strength * percent
    return side.grit + (-(-share // 100) if test == "reach" else share // 100 + 1)  # 16.5


def points(game: Game, side: Side, *, ground: bool = True) -> Tally:
    """Its victory points. Without `ground`, only those for the enemy's losses."""
    tally = Tally()
    scoring = [GROUND[terrain_kind(game, side, kind)].counts_as for kind in game.terms.scenario.scoring_ground]  # 47.2
    for group in side.groups if ground and game.terms.scenario.sides[side.seat].scores_ground else ():
        times, rule = int(not scoring or group.ground.counts_as in scoring), "16.4"
        times, rule = game.modify(ChitScore(group, (times, rule))).times
        if not group.moves and times:
            men = sum(not (man.hull and (man.hull.immobile or man.hull.bogged)) for man in group.unpinned)  # 16.41
            what = f"{group.letter}: {men} at chit {group.chit}" + f", times {times}" * (times > 1)
            tally.add(what, men * group.chit * times, rule)
    enemies = [other for other in game.sides if other.seat not in side.team]
    losses = [loss for other in enemies for loss in other.losses if loss.by in (side.seat, other.seat, None)]
    losses, machines = [loss for loss in losses if loss.scores], game.value(Value.VEHICLES_SCORE, 1, side.seat)
    for loss in losses:
        tally.add(loss.name, loss.worth * machines, "16.4")
    crew = sum(by in (side.seat, None) for other in enemies for by in other.crew_lost)
    tally.add(f"{crew} crew killed", 2 * crew * machines, "16.4")
    fates = [loss.fate for loss in losses if not loss.worth]
    for fate, (name, worth, rule) in WORTH.items():
        count = sum(each == fate for each in fates)
        tally.add(f"{count} {fate}", count * game.value(name, worth, side.seat), rule)  # 32.1
    wounded = sum(
        man.wounded and man.wounded_by in (side.seat, other.seat, None) for other in enemies for _, man in other.men()
    )
    tally.add(f"{wounded} wounded", wounded, "33.8")
    if ground:
        game.modify(VictoryPoints(side, tally))
    return tally


def sheltered(game: Game, group: Group) -> bool:
    """Whether its men can meet a victory condition that asks for protective terrain (16.42)."""
    if group.moves:
        return False  # 16.422
    if group.charge:
        return False  # 45.48
    return covered(game, group) and not infiltrators(game, group)


def covered(game: Game, group: Group) -> bool:
    return printed_cover(game, group) - group.entrenched + len(group.wire) < 0  # Smoke does not count, 16.421


def check_game_end(game: Game) -> None:
    """End the game if it is over. Called between attacks, never within one."""
    if game.setting_up or game.modify(EndCheck()).skipped:
        return
    game.reach(Stage.BEFORE_END_CHECK)
    fallen, standing = [], []
    for side in game.sides:
        if not side.out and broken(side):
            fallen.append(side)
        elif not side.out:
            standing.append(side.seat)
    for side in fallen:
        side.out = True
        tell_broken(game, side)
    if not _opposed(game):
        finish(game, with_allies(game, standing), "broken" if standing else "all broken", "16.5")
    for side in fallen:
        deck.clear_side(game, side)
    if win := won(game):
        finish(game, with_allies(game, [win[0]]), win[1], win[2])
    if game.stopped:
        game.reach(Stage.GAME_END)
        finish(game, with_allies(game, _winners_at_time(game, standing)), *game.stopped)
    if game.sides[game.active].out:
        game.phase, game.active = "open", game.next_seat()
        raise Interrupted


def _opposed(game: Game) -> bool:
    """Whether two sides that are not allies still stand."""
    for side in game.sides:
        for other in game.sides:
            if other is not side and not (side.out or other.out or side.seat in other.allies):
                return True
    return False


def with_allies(game: Game, winners: list[int]) -> list[int]:
    """An ally shares a win even if his own squad has broken, but not if he has resigned."""
    shared = (ally for seat in winners for ally in game.sides[seat].allies if not game.sides[ally].resigned)
    return sorted({*winners, *shared})


def tell_broken(game: Game, side: Side) -> None:
    game.tell(BrokenEvent(side.doctrine.breaks[2], seat=side.seat, lost=len(side.losses), of=side.strength))


def won(game: Game) -> Win | None:
    """The first victory condition that is met, and that no rule postpones."""
    for winner in game.specials.overriding(Special.winner):
        win = winner(game)
        if win and not game.modify(Victory(win)).postponed:
            return win
    return None


def _winners_at_time(game: Game, standing: list[int]) -> list[int]:
    scores = {seat: points(game, game.sides[seat]).total for seat in standing}
    return leaders(game.terms.scenario, scores, out_of_cards=bool(game.stopped and game.stopped[0] == "time"))


def leaders(scenario: Scenario, scores: dict[int, int], out_of_cards: bool = True) -> list[int]:
    """Who wins if play stops with these points for the seats that are left."""
    if scenario.at_time == "defender" and out_of_cards:
        return [seat for seat in scores if scenario.sides[seat].role == "defender"]
    if scenario.at_time == "double":
        attacker, defender = sorted(scores, key=lambda seat: scenario.sides[seat].role)
        return [attacker if scores[attacker] >= 2 * scores[defender] and scores[attacker] > 0 else defender]
    best = [seat for seat, score in scores.items() if score == max(scores.values())]  # 16.4
    return best if len(best) == 1 else []


def finish(game: Game, winners: list[int], why: str, rule: str) -> None:
    game.reach(Stage.GAME_END)
    tallies = [points(game, side) for side in game.sides]
    game.result = Result(winners, why, rule, [tally.total for tally in tallies])
    game.tell(ResultEvent(rule, winners=winners, why=why, points=game.result.points, working=tallies))
    raise Interrupted
