"""Questions that are answered in words. The referee lists the usual answer first, and mostly it is right."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.worth import weapon_worth
from referee.players.auto.scoring import Scorers
from referee.rules.model.questions import Choose
from referee.rules.model.state import Spot
from referee.rules.shipped import ROSTER, WEAPONS

scorers = Scorers()


def _usual(now: Situation, answer: str) -> float:
    return Choose(answer) == next(now.decision.options())


@scorers.prefers("press")
def press(now: Situation, answer: str) -> float:
    target = now.named("target")
    if "numbers" in now.facts or any(man.machine for man in target.men):
        return _usual(now, answer)  # the strength that is quoted is not the whole of it
    return (answer == "press") == (
        now.harm(target, now.facts["strength"]) > (now.weights.jam - now.clock) * len(target.men)
    )


@scorers.prefers("capture")
def capture(now: Situation, answer: str) -> float:
    """He fights at -2 for a prisoner (32.11), which is worth it only where points or prisoners decide."""
    lead = now.facts["own"] - now.facts["theirs"]
    risk = now.odds.outfights(lead) - now.odds.outfights(lead - 2)
    return (answer == "capture") == (now.wants_prisoners or (now.on_points and risk < 0.1))


@scorers.prefers("berserk")
def berserk(now: Situation, answer: str) -> float:
    """At the weakest group. With three sides the answer names its nation too."""
    *nation, letter = answer.split()[1:]
    side = next(each for each in now.view.enemies if nation in ([], [each.nation]))
    men = now.groups[Spot(side.seat, letter)].men
    return -sum(20 if man.machine else man.combat for man in men) / max(len(men), 1)


@scorers.prefers("recruit")
def recruit(now: Situation, answer: str) -> float:
    """He may well come alone, so not a man whose weapon needs a crew."""
    card = ROSTER[now.view.own.nation][int(answer.split()[1])]
    spec = WEAPONS[card.weapon]
    return 0.15 * card.morale + (0 if spec.bracketed or spec.flame else weapon_worth(spec))


@scorers.prefers("equip")
def equip(now: Situation, answer: str) -> float:
    """Against a vehicle, the nation's own anti-tank weapon; best, one that can be fired."""
    item = answer.removeprefix("issue ")
    if item in now.view.own.doctrine.issued and any(map(now.vehicle, now.enemies)):
        return 2 + WEAPONS[f"any/{item}"].ordnance
    return _usual(now, answer)


@scorers.scores(Choose)
def choose(now: Situation, order: Choose) -> float:
    """For a question that has no preference of its own."""
    return _usual(now, order.answer)
