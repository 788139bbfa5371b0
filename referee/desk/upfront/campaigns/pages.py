"""What a seat is told in a campaign: the score, his choices, what changed and why, and his roster."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.campaign import Campaign, Plan
from referee.campaign.events import CAMPAIGN_EVENTS, ManChangedEvent, ManJoinsEvent
from referee.campaign.roster import RosterLine
from referee.desk.games import clock
from referee.desk.games.stored_game import Seat
from referee.desk.upfront.campaigns.stored_campaign import StoredCampaign
from referee.rules.model.events import Event, Facts
from referee.rules.model.terms import Clause
from referee.rules.shipped import WEAPONS
from referee.rules.variants.campaign.letters import clauses
from referee.store.games import OVER

_COUNTED = ("elan", "survivals", "promotions")  # told as gains, so that men who fared alike share a line
_FIGURES = ("rank", "morale", "panic")


@dataclass
class RosterChange:
    """One thing that happened to one man or to several."""

    what: str
    rules: list[str]
    gains: dict[str, int]
    men: list[tuple[str, Facts]] = field(default_factory=list)  # each with his figures, before and after


def standing(stored: StoredCampaign, seat: Seat) -> str:
    game, campaign = seat.game, stored.campaign
    unready = [each for each in game.seats if not each.state.accepted] or [s for s in game.seats if not s.state.seed]
    # If all are ready but it has not begun, the last seed came in a mail that was refused. Any reply begins it.
    awaited = [game.seats[number] for number in campaign.waiting] if campaign else unready or [seat]
    return game.context.words("campaigns.standing", seat=seat, game=game, campaign=campaign, awaited=awaited)


def new_page(stored: StoredCampaign, seat: Seat) -> list[str]:
    """The page for a new report, with all that he has not been told."""
    seat.state.shown = seat.state.shown[1], seat.game.log.tip.count
    return page(stored, seat, seat.state.shown[0])


def page(stored: StoredCampaign, seat: Seat, first: int) -> list[str]:
    game, campaign, words = seat.game, stored.begun, seat.game.context.words
    events = game.events(seat.number, first)
    values = {"seat": seat, "game": game, "campaign": campaign}
    asked = seat.number in campaign.waiting and not game.row.paused and game.row.phase != OVER
    own = [event for event in events if event.facts.get("seat") == seat.number]
    parts = [
        words("campaigns.top", **values, events=events, standing=standing(stored, seat)),
        _question(seat, campaign) if asked else "",
        words("campaigns.news", **values, events=events, changes=_changes(own)),
        roster(campaign, seat, seat.number, whole=asked and _picks_men(campaign, seat.number)),
        words("campaigns.battle", **values),
        words("campaigns.foot", **values),
    ]
    return [part for part in parts if part]


def _picks_men(campaign: Campaign, seat: int) -> bool:
    """Whether his choices may name men in reserve."""
    return campaign.state.step != "review" or any(line.startswith("keep") for line in campaign.question(seat).usual)


def _question(seat: Seat, campaign: Campaign) -> str:
    game, question = seat.game, campaign.question(seat.number)
    left = clock.left(game) if game.waiting is seat else clock.allowance(game) + seat.state.bank
    buying = any(line.startswith("buy") for line in question.usual)
    values = {"question": question, "left": left if game.state.days else None, "buying": buying}
    return game.context.words("campaigns.question", **values, nation=campaign.terms.nations[seat.number])


def _changes(events: Sequence[Event]) -> list[RosterChange]:
    alike: dict[tuple[object, ...], RosterChange] = {}
    for event in map(CAMPAIGN_EVENTS.read, events):
        if not isinstance(event, (ManChangedEvent, ManJoinsEvent)):
            continue
        what, changed = event.what, event.changes if isinstance(event, ManChangedEvent) else {}
        renewed = "replaced" in changed
        gains = {name: new - old for name, (old, new) in changed.items() if name in _COUNTED and not renewed}
        change = alike.setdefault((what, event.rule, *gains.items()), RosterChange(what, [event.rule], gains))
        change.men.append((event.man, {name: changed[name] for name in _FIGURES if name in changed}))
    merged: list[RosterChange] = []
    for change in alike.values():
        if same := next((each for each in merged if (each.what, each.men) == (change.what, change.men)), None):
            same.rules, same.gains = same.rules + change.rules, same.gains | change.gains
        else:
            merged.append(change)
    return merged


def roster(campaign: Campaign, reader: Seat, number: int, *, whole: bool) -> str:
    """A seat's roster in words. Unless `whole`, without the men in reserve who are still as printed."""
    if campaign.terms.linked:
        return reader.game.context.words("campaigns.keeps_no_roster") if whole else ""
    men, listed = campaign.state.rosters[number].men.values(), campaign.state.game
    army = listed.armies[number] if listed and campaign.state.step != "review" else None
    due = {card for draft in (army.force, *army.force.later) for card in draft.men} if army else set()
    fresh = [
        man for man in men if man == RosterLine.of(man.number, man.card) and man.number not in due and man.number < 90
    ]
    return reader.game.context.words(
        "campaigns.roster",
        own=number == reader.number,
        roster=campaign.state.rosters[number],
        fit=[man for man in men if man.fit and man not in fresh],
        wounded=[man for man in men if man.out_for and not man.gone],
        lost=[man for man in men if man.gone],
        reserve=fresh,
        whole=whole,
        weapons=WEAPONS,
    )


@dataclass
class SpecialRule:
    """A special rule, with whom it binds and the numbers of the battles that have it."""

    clause: Clause
    whose: str
    battles: list[int]


def special_rules(plan: Plan, chosen: Sequence[str] = ()) -> list[SpecialRule]:
    found: dict[tuple[str, str], SpecialRule] = {}
    for number, battle in enumerate(plan.battles, 1):
        sides = [side for side in (*plan.sides, *battle.sides) if side.holds_with(chosen)]
        named = [("", clause) for clause in (*plan.specials, *battle.specials)]
        named += [(f"{s.nation.title()} {s.role}".strip(), c) for s in sides for c in s.specials]
        for whose, clause in [*named, *clauses(battle.letters, plan.winter)]:
            found.setdefault((whose, clause.model_dump_json()), SpecialRule(clause, whose, [])).battles.append(number)
    return list(found.values())
