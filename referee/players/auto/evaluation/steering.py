"""How a rule object steers the player: keys that it adds to its `aim`. docs/players.md lists them."""

from referee.rules.model.hooks import Aim
from referee.rules.model.state import Spot
from referee.rules.view import CardView, GroupView, ManView, SideView


def aim_with(side: SideView, key: str) -> Aim | None:
    return next((aim for aim in side.aims if key in aim), None)


def named(side: SideView, key: str) -> list[str]:
    """The words under this key, in all of a side's aims."""
    return [word for aim in side.aims if key in aim for word in str(aim[key]).split()]


def concerns(aim: Aim, group: GroupView) -> bool:
    """Whether an aim is for this group: any, unless it names the groups or the men that must go."""
    if "who" not in aim:
        return True
    return not {group.spot.letter, *(str(man.number) for man in group.men)}.isdisjoint(str(aim["who"]).split())


def holds(side: SideView, group: GroupView) -> bool:
    return group.spot.letter in named(side, "hold")


def may_lie_at(side: SideView, card: CardView, chit: int) -> bool:
    """Whether this terrain card may go on a group of that side at this chit."""
    limit = f"only {card.faces[0].kind}"
    return not aim_with(side, limit) or str(chit) in named(side, limit)


def marked(sides: list[SideView], group: GroupView, man: ManView) -> bool:
    """Whether the game turns on his life: his side must guard him, or another must kill him."""
    wanted = (word for side in sides for word in named(side, "guard" if side.seat == group.spot.seat else "kill"))
    return any(word in (group.spot.letter, str(man.number)) for word in wanted)


def hunts(side: SideView, target: GroupView) -> bool:
    return not {target.spot.letter, *(str(man.number) for man in target.men)}.isdisjoint(named(side, "kill"))


def prisoners_wanted(side: SideView) -> int:
    aim = aim_with(side, "prisoners") or {}
    return int(aim.get("prisoners", 0)) - int(aim.get("held", 0))


def spare_prisoners(side: SideView) -> int:
    """How many of the enemy may die and still leave enough to be taken."""
    return int((aim_with(side, "prisoners") or {}).get("left", 0)) - prisoners_wanted(side)


def sought(side: SideView, target: GroupView) -> bool:
    return target.spot.letter in named(side, "enter")


def sleeping(sides: list[SideView]) -> set[Spot]:
    """The groups that cannot act until they are attacked."""
    return {
        group.spot
        for side in sides
        for other in sides
        if other is not side
        for group in other.groups
        if group.spot.letter in named(side, "asleep")
    }
