"""Questions that are answered in words. The referee lists the usual answer first, and mostly it is right."""

from collections.abc import Callable

from referee.players.auto.scoring import scores
from referee.players.auto.shooting import JAM
from referee.players.auto.situation import Situation
from referee.rules.asking import Choose


def _press(now: Situation) -> str:
    target = now.named("target")
    return "press" if now.harm(target, now.facts["strength"]) > JAM * len(target.men) else "call off"


def _capture(now: Situation) -> str:
    """A prisoner scores 5 to a dead man's 2, but only where points decide, and he fights at -2 (32.11)."""
    lead = now.facts["own"] - now.facts["theirs"]
    risk = now.odds.outfights(lead) - now.odds.outfights(lead - 2)
    return "capture" if now.view.scenario.at_time == "points" and risk < 0.1 else "kill"


def _berserk(now: Situation) -> str:
    near = [now.groups[aim.target] for aim in now.named("group").aims if aim.infiltration is not None]
    weakest = min(near, key=lambda group: sum(man.combat for man in group.men) / max(len(group.men), 1))
    return f"attack {weakest.spot.letter}"


PREFERRED: dict[str, Callable[[Situation], str]] = {"press": _press, "capture": _capture, "berserk": _berserk}


@scores(Choose)
def choose(now: Situation, order: Choose) -> float:
    if prefer := PREFERRED.get(now.decision.kind):
        return float(order.answer == prefer(now))
    return float(order == next(now.decision.options()))
