"""An attack's odds in one line."""

from collections.abc import Iterable, Sequence

from referee.play.odds import Attacking, odds
from referee.play.outcome import Odds
from referee.rules.engine import Table
from referee.rules.model.questions import Order


def attack_note(table: Table, order: Order, unseen: Sequence[int]) -> str:
    """Empty for any other order. What comes before the first colon is short enough to show on the target."""
    assert table.asked
    if not isinstance(order, Attacking):
        return ""
    return "; ".join(map(_in_words, odds(table.game, table.asked.side, order, "", unseen)))


def _in_words(found: Odds) -> str:
    if found.kind in ("harmless", "called off"):
        return "No effect" if found.kind == "harmless" else "Called off: too weak"
    head = {"ordnance": f"{found.hits}% to hit", "boxed": f"Boxed {found.strength}"}.get(found.kind)
    men, vehicles = ([each for each in found.men if each.vehicle == wanted] for wanted in (False, True))
    parts = [f"each man {_span(m.pinned for m in men)} pinned, {_span(m.removed for m in men)} removed"] if men else []
    parts += [
        f"{each.man} {each.pinned + each.crewman}% crew hit, {each.disabled}% disabled, {each.removed}% destroyed"
        for each in vehicles
    ]
    return f"{head or f'Strength {found.strength}'}: {', '.join(parts) or 'nobody is exposed'}"


def _span(shares: Iterable[int]) -> str:
    least, *_, most = sorted([*shares] * 2)
    return f"{least}%" if least == most else f"{least}–{most}%"
