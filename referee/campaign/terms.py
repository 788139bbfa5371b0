"""The terms of one campaign, and the options that they may have."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self

from referee.campaign.plan import CAMPAIGNS, Battle, Plan
from referee.orders.words import fold
from referee.rules.data import Figures
from referee.rules.model.forces import Soldier
from referee.rules.model.game_data import GameData, game_data
from referee.rules.model.terms import BadTerms, FiguresText, HouseRule, Scenario, name_words
from referee.stored import key

NAMESAKES = {"german": (2, 3), "american": (2, 4), "russian": (3, 4)}  # Morale and Panic, 42.9
PERSONAL, BY_LOT, COSTS, OTHER_GUNNER, PAID_RIFLES = (
    "personal", "random substitutes", "manpower costs", "other gunner", "paid assault rifles",
)  # fmt: skip

MOST_WINS, POOL = "most wins", "pool"


class CampaignTerms(Figures):
    """A campaign's own copy of its plan, scenarios and cards, so that later corrections to the data leave it alone."""

    format: Annotated[Literal[1], key("format")] = 1
    plan: Annotated[Plan, key("plan")]  # with only the battles that will be fought
    nations: Annotated[tuple[str, str], key("nations")]  # by seat, in every battle
    options: Annotated[tuple[str, ...], key("options")] = ()
    house: Annotated[tuple[HouseRule, ...], key("house")] = ()
    scenarios: Annotated[dict[str, Scenario], key("scenarios")]  # by the name that the plan gives each
    cards: Annotated[tuple[dict[int, Soldier], dict[int, Soldier]], key("cards")]
    figures: Annotated[FiguresText, key("figures")] = ""  # as in a game's terms

    @property
    def data(self) -> GameData:
        return game_data(self.figures)

    def with_data(self, data: GameData) -> Self:
        """The same campaign with other figures, before it has begun."""
        cards = tuple(roster_cards(nation, self.scenarios.values(), data) for nation in self.nations)
        return self.model_copy(update={"cards": cards, "figures": data.figures})

    @property
    def historical(self) -> bool:
        return self.plan.rules == "historical"

    @property
    def marines(self) -> bool:
        """Whether any Americans in it are Marines (46.1)."""
        return "japanese" in self.nations and all(each.name != "no marines" for each in self.plan.specials)

    @property
    def pooled(self) -> bool:
        return POOL in self.plan.scorings and POOL in self.options

    @property
    def short(self) -> bool:
        return self.plan.rules == "short"

    @property
    def linked(self) -> bool:
        """It has no rosters and no points: each battle has its printed forces, and the last one decides."""
        return self.plan.rules == "linked"


def roster_cards(nation: str, scenarios: Iterable[Scenario], data: GameData) -> dict[int, Soldier]:
    """The nation's cards. A printed man to whom a battle gives another weapon has it throughout."""
    forces = [each.listed_for(seat, nation) for each in scenarios for seat in range(len(each.sides))]
    blanks = [blank for force in forces if force for draft in (force, *force.later) for blank in draft.blanks]
    return data.roster[nation] | {blank.number: blank.card(nation, data) for blank in blanks if blank.printed}


def options(plan: Plan) -> list[str]:
    """What a challenge may add with "with"."""
    changes = [*plan.sides, *(change for battle in plan.battles for change in battle.sides)]
    named = [name for battle in plan.battles for name in (battle.only_with, battle.not_with)]
    named += [name for change in changes for name in (change.only_with, *change.not_with)]
    own = sorted({*named, *plan.scorings} - {""})
    short = [BY_LOT, COSTS, OTHER_GUNNER] * (plan.rules == "short")
    return [*own, *[PERSONAL] * (plan.rules != "linked"), *short, *[PAID_RIFLES] * plan.assault_rifles]


def find_campaign(name: str, among: Mapping[str, Plan] = CAMPAIGNS) -> Plan:
    for plan in among.values():
        if fold(name) in (fold(plan.id), fold(plan.name)):
            return plan
    raise BadTerms(f'there is no campaign "{name[:40]}": choose from {", ".join(among)}')


def with_ids(text: str, among: Mapping[str, Plan]) -> str:
    """With a campaign's id in place of a name of several words, where that stands beside the word "campaign"."""
    for plan in among.values():
        if (words := name_words(plan.name))[1:] and "campaign" not in words:
            name = r"\W+".join(words)
            text = re.sub(rf"(?i)(?<=campaign ){name}\b|\b{name}(?= campaign)", plan.id, text)
    return text


def attackers(battle: Battle, scenario: Scenario, nations: tuple[str, str]) -> list[int | None]:
    """The seats that may come to attack in it; None, in a meeting engagement."""
    if not any(part.role for part in scenario.sides) and not battle.attacker:
        return [None]
    return [seat for seat, nation in enumerate(nations) if battle.attacker in ("", nation)]
