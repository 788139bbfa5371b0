"""Keeping men alive and on their feet: Rally, Hero and Concealed cards, and giving up a pinned man."""

from collections.abc import Sequence

from referee.players.auto.moving import landing
from referee.players.auto.scoring import NEVER, WINS, scores
from referee.players.auto.situation import HALTED, PIN, Situation, pinned, unpinned
from referee.rules.asking import Decline
from referee.rules.attack import Conceal
from referee.rules.casualties import Panic
from referee.rules.rally import Hero, Rally
from referee.rules.view import GroupView, ManView


def recovery(now: Situation, group: GroupView, men: Sequence[ManView]) -> float:
    if group.sheltered and now.would_win(group, len(men)):
        return WINS
    freed = HALTED * now.stake(group) * (len(men) == len(pinned(group)))
    return freed + sum(PIN * now.loss(group, man) for man in men)


@scores(Decline)
def decline(now: Situation, order: Decline) -> float:
    return 0.0


@scores(Rally)
def rally(now: Situation, order: Rally) -> float:
    group = now.own(order.group)
    gain = recovery(now, group, [man for man in pinned(group) if not order.men or man.number in order.men])
    if order.also:
        gain += recovery(now, now.own(order.also), pinned(now.own(order.also)))
    return gain - now.cost(order.card)


@scores(Hero)
def hero(now: Situation, order: Hero) -> float:
    group, man = now.find(order.man)
    cost, moment = now.cost(order.card), now.facts.get("moment")
    if moment in ("wound", "endurance"):
        return now.loss(group, man) * (1 if moment == "wound" else 0.5) - cost  # 33.7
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
    return gain - cost - (2.0 if now.held("rally") else 0.5)


@scores(Conceal)
def conceal(now: Situation, order: Conceal) -> float:
    group, value, facts = now.named("group"), now.face(order.card, "concealed").value, now.facts
    if facts["against"] == "close combat":
        lead = facts["own"] - facts["theirs"]
        saved = 8 * (now.odds.outfights(lead + value) - now.odds.outfights(lead))
    elif facts["against"] == "artillery":
        saved = now.harm(group, facts["strength"]) * (0.5 - now.odds.at_least(value))  # 40.2
    else:
        saved = now.harm(group, facts["strength"]) - now.harm(group, facts["strength"] - value)
    return saved - max(now.cost(order.card), -0.1) - 0.3  # a worse attack may follow before the hand is refilled


@scores(Panic)
def give_up(now: Situation, order: Panic) -> float:
    """Only when he alone keeps his group from the last step to a goal."""
    (group, _), own = now.find(order.man), now.view.own
    enough = any(aim["kind"] == "goal" and len(unpinned(group)) >= int(aim["men"]) for aim in own.aims)
    last_step = now.goal(group) == group.chit + 1 and not (group.moves or group.wire or group.acted)
    blocked = any(other.spot.letter == group.spot.letter and other.chit + group.chit >= 5 for other in now.enemies)
    ready = now.held("movement") and landing(now, group) and not now.held("rally") and not now.held("hero")
    spare = len(pinned(group)) == 1 and len(own.losses) + 2 < own.breaks_at
    return 1.0 if enough and last_step and ready and spare and not blocked else NEVER
