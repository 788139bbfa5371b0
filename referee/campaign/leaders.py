"""Who leads (42.2), and the transfers that bring a leader when the roster has none (42.5)."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from referee.campaign.choices import Wishes
from referee.campaign.roster import COMMISSAR, RANKS, RosterEditor, RosterLine
from referee.rules.men.values import KIA
from referee.rules.model.forces import Role
from referee.rules.shipped import WEAPONS

SL_RANKS, ASL_RANKS = ("SSG", "SGT", "CPL", "JR SGT", COMMISSAR), ("CPL", "JR SGT", "PFC", COMMISSAR)
LEADERS_ARMS = ("machine pistol", "rifle", "assault rifle")
TRANSFER = 7
Draw = Callable[[str, str, dict[int, str]], int]  # for what, by which rule, and among whom


class Posts(NamedTuple):
    """The cards that a force lists for its two posts; a commissar stands in for either. 0 is a post with no card."""

    sl: int | None
    asl: int | None


def listed_posts(listed: Sequence[RosterLine]) -> Posts:
    by_role = {man.card.leads: man.number for man in listed[::-1]}
    sl = by_role.get("SL", by_role.get("commissar"))
    return Posts(sl, by_role.get("ASL", by_role.get("commissar") if "SL" in by_role else None))


def holder(men: dict[int, RosterLine], number: int | None) -> RosterLine | None:
    man = men.get(number or 0)
    return man if man and man.fit and man.leads else None


def could_lead(men: Collection[RosterLine], historical: bool) -> list[RosterLine]:
    """Those who may be the SL, the likeliest first. One without a leader's weapon must swap it."""
    ranked = [man for man in men if man.fit and man.rank in SL_RANKS and man.kia == KIA]  # 42.2
    fit = [man for man in ranked if man.arm in LEADERS_ARMS or man.arm == "lmg" or historical]
    return sorted(fit, key=lambda man: (man.arm not in LEADERS_ARMS, -_standing(man), -man.morale))


def could_assist(men: Collection[RosterLine], leader: RosterLine | None) -> list[RosterLine]:
    ranked = [man for man in men if man.fit and man.rank in ASL_RANKS and man.kia == KIA]  # 42.2
    fit = [man for man in ranked if man is not leader and not (leader and man.outranks(leader))]
    return sorted(fit, key=lambda man: (man.leads != "ASL", not WEAPONS[man.card.weapon].light, -man.morale))


def _standing(man: RosterLine) -> int:
    return 0 if man.rank == COMMISSAR else RANKS.index(man.rank)


def _transfer(book: RosterEditor, post: Role, draw: Draw, wishes: Wishes, about: str = "") -> None:
    """It is put to him if `about` says why; else it is made."""
    cards = [man for man in book.roster.men.values() if man.card.leads in (post, "commissar") and not man.remnant]
    pool = [man for man in cards if man.gone] or [man for man in cards if man.out_for]
    if not pool:
        return
    if book.terms.historical and book.roster.points < TRANSFER:
        if not about:
            book.note("42.5", f"nobody can be the {post}, and a transfer needs {TRANSFER} points in hand")
        return
    if about and not wishes.pick(about, "42.5", {"no transfer": False, f"transfer {post}": True}):
        return
    man = book.roster.men[draw(f"the new {post}", "42.5", {man.number: man.name for man in pool})]
    book.renew(man, f"a new {post}, by transfer", "42.5")
    book.score(f"the transfer of {man.name}", -TRANSFER, "42.8")


def transfer_sl(book: RosterEditor, posts: Posts, wishes: Wishes, draw: Draw) -> None:
    men = book.roster.men
    if posts.sl is None or holder(men, posts.sl):
        return
    able = could_lead(men.values(), book.terms.historical)
    if not able:
        _transfer(book, "SL", draw, wishes)
    elif all(man.remnant or man.arm not in LEADERS_ARMS for man in able):  # a remnant need never be used
        about = f"{able[0].name} could be your SL{' if he swaps weapons' * (able[0].arm not in LEADERS_ARMS)}."
        _transfer(book, "SL", draw, wishes, f"{about} A new SL, drawn by lot, costs {TRANSFER} points.")


def transfer_asl(book: RosterEditor, posts: Posts, wishes: Wishes, draw: Draw) -> None:
    men = book.roster.men
    leader, listed = holder(men, posts.sl), holder(men, posts.asl)
    leaders: Sequence[RosterLine | None] = [leader] if leader else could_lead(men.values(), book.terms.historical)
    if posts.asl is None or (posts.asl and not listed and men[posts.asl].fit):
        return  # a private has the listed card, so there is no place for a new man
    if not any((listed and listed is not each) or could_assist(men.values(), each) for each in leaders or [None]):
        about = f"Nobody can be your ASL. You may play without one; a new one, drawn by lot, costs {TRANSFER} points."
        _transfer(book, "ASL", draw, wishes, about)
