"""Keeping men alive and on their feet: Rally, Hero and Concealed cards, and giving up a pinned man."""

from collections.abc import Sequence

from referee.players.auto.evaluation.aims import pinned, unpinned
from referee.players.auto.evaluation.moving_value import landings
from referee.players.auto.evaluation.situation import BUTTONED, CRIPPLED, Situation
from referee.players.auto.scoring import NEVER, WINS, Scorers
from referee.rules.combat.attack import Conceal
from referee.rules.combat.casualties import Panic
from referee.rules.men.rally import ALL_POINTS, Hero, Rally
from referee.rules.model.cards import RALLY_ALL
from referee.rules.model.questions import Decline
from referee.rules.movement.ranges import CLOSEST
from referee.rules.view import GroupView, ManView

CROWD = 7  # men
MOST_CONCEALED = 3  # where a house rule lets cards be added up

scorers = Scorers()


def recovery(now: Situation, group: GroupView, men: Sequence[ManView]) -> float:
    if group.sheltered and now.would_win(group, len(men)):
        return WINS
    freed = now.halt(group) * (0 < len(men) == len(pinned(group)))
    if freed and now.side(group).role == "attacker" and now.held("movement"):
        freed += now.weights.under_way * now.importance(group)
    if group.moves and now.would_win(group, len(men)) and not now.would_win(group):
        freed += now.weights.lands * now.weights.win / (1 if landings(now, group) else 3)
    return freed + sum(now.pin(group, man) for man in men)


@scorers.scores(Decline)
def decline(now: Situation, order: Decline) -> float:
    return 0.0


def _crew(now: Situation, group: GroupView, points: int) -> float:
    """What rally points do for a vehicle or gun. Too few are kept towards the rest (28.42)."""
    shaken = [(man, man.rally_needed) for man in group.men if man.hull and man.rally_needed]
    return sum(CRIPPLED * now.loss(group, man) * (1 if points >= needs else 0.2 * points) for man, needs in shaken[:1])


@scorers.scores(Rally)
def rally(now: Situation, order: Rally) -> float:
    value, gain = now.face(order.card, "rally").value, 0.0
    for group in map(now.own, filter(None, (order.group, order.also))):
        men = [man for man in pinned(group) if not man.hull and (not order.men or man.number in order.men)]
        gain += recovery(now, group, men) + _crew(now, group, ALL_POINTS if value == RALLY_ALL else value - len(men))
    return gain - now.cost(order.card)


@scorers.scores(Hero)
def hero(now: Situation, order: Hero) -> float:
    group, man = now.find(order.man)
    cost, moment = now.cost(order.card), now.facts.get("moment")
    if moment in ("wound", "endurance"):
        return now.loss(group, man) * (1 if moment == "wound" else 0.5) - cost  # 33.7
    if moment in ("assault", "overrun"):
        return 0.15 * now.loss(group, man) * (2 if moment == "assault" else 1) - cost - 0.5  # 10.44, 28.81
    if man.hull and (moment == "pinned" or not man.rally_needed):
        return (BUTTONED + now.weights.pin * man.pinned) * now.loss(
            group, man
        ) - cost  # the crew is up again at once, 28.421
    if man.hull:
        return _crew(now, group, 1) - cost - 1
    if not man.pinned:
        return NEVER
    gain = recovery(now, group, [man])
    if moment == "drawn":
        return gain - cost  # another card is drawn at once, 10.4
    if moment == "before":
        strength = now.facts.get("strength", 0)
        return now.odds.chances(man, strength)[1] * now.loss(group, man) + gain / 2 - cost - 1
    if moment == "check" or now.facts.get("at_stake"):
        return gain + 0.5 - cost
    if moment == "pinned" and not now.would_win(group, 1):
        return NEVER  # more may yet be pinned, and he can be rallied before the next attack
    return gain - cost - (1.0 if now.held("rally") else 0.0)


@scorers.scores(Conceal)
def conceal(now: Situation, order: Conceal) -> float:
    group, facts = now.named("group"), now.facts
    value = min(sum(now.face(card, "concealed").value for card in order.cards), MOST_CONCEALED)
    if facts["against"] == "close combat":
        lead = facts["own"] - facts["theirs"]
        saved = 8 * (now.odds.outfights(lead + value) - now.odds.outfights(lead))
    elif facts["against"] == "ordnance":
        saved = now.harm(group, facts["strength"]) * now.odds.below(value) / 2  # 25.34
    elif facts["against"] == "artillery":
        saved = now.harm(group, facts["strength"]) * (0.5 - now.odds.at_least(value))  # 40.2
    else:
        saved = now.harm(group, facts["strength"]) - now.harm(group, facts["strength"] - value)
    return saved - now.cost(*order.cards) - now.weights.wait_to_hide


@scorers.scores(Panic)
def give_up(now: Situation, order: Panic) -> float:
    """Only when he alone keeps his group from moving, and it has the cards."""
    (group, man), own = now.find(order.man), now.view.own
    if _holds_up_a_crowd(now, group, man):
        return 1.0
    goal = now.goal(group)
    if not goal or not goal.fixed:
        return NEVER
    enough = len(unpinned(group)) >= goal.wins_with
    last_step = goal.chit == group.chit + 1 and not (group.moves or group.wire or group.acted)
    blocked = any(other.spot.letter == group.spot.letter and other.chit + group.chit >= 5 for other in now.enemies)
    ready = now.held("movement") and landings(now, group) and not now.held("rally") and not now.held("hero")
    spare = len(pinned(group)) == 1 and len(own.losses) + 2 < own.breaks_at
    return 1.0 if enough and last_step and ready and spare and not blocked else NEVER


def _holds_up_a_crowd(now: Situation, group: GroupView, man: ManView) -> bool:
    """Whether one pinned rifleman keeps a large group in Wire or a Stream, or keeps it from attacking."""
    own = now.view.own
    plain = man.weapon and man.weapon.spec.light and not (man.weapon.spec.automatic or man.leads or man.secondary)
    spare = len(group.men) >= CROWD and len(own.losses) + 3 < own.breaks_at and not now.marked(group, man)
    ready = now.held("movement") and not (group.acted or own.actions or now.held("rally") or now.held("hero"))
    stuck = group.wire or (group.ground.sideways and not group.moves)
    eager = own.role == "attacker" and not (now.on_points or group.moves) and bool(landings(now, group))
    eager = eager and all(aim.range < CLOSEST - 1 for aim in group.aims)  # at Relative Range 5 he surrenders, 32.12
    return bool(plain and spare and ready and len(pinned(group)) == 1 and (stuck or eager))
