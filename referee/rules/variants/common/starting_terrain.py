"""Terrain that a scenario deals to the groups before play."""

from dataclasses import dataclass
from itertools import combinations, zip_longest

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import face_name, terrain_kind
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at
from referee.rules.model.questions import Asking, Procedure, choose
from referee.rules.model.state import Game, Group, Laid, Side
from referee.rules.variants.campaign.terrain_limits import suits
from referee.rules.variants.common.events import StartsInEvent

RULE = "2.4"


def _sides_of(special: Special, game: Game) -> list[Side]:
    """Those that it holds for, in the order of set-up."""
    return [game.sides[seat] for seat in game.order if special.binds(seat)]


def turn_up_terrain(game: Game, *kinds: str) -> int:
    """Put the next card of these kinds on the table. Shuffle when all have been found."""
    while (card := deck.turn_up(game)).faces[0].kind not in kinds:
        pass
    deck.set_out(game, card.number)
    return card.number


def start_in(game: Game, group: Group, card: int, spent: bool = False) -> None:
    """A card that is `spent` leaves the game when the group leaves it, and counts as one of the removals (16.1)."""
    side, face = game.sides[group.seat], game.cards[card].faces[0]
    group.terrain = Laid(card, terrain_kind(game, side, face.kind), spent=spent)
    game.tell(StartsInEvent(RULE, group=group, card=card, name=face_name(game, side, face)))
    if spent:
        deck.forgo_removal(game, card)


def buildings_left(game: Game, value: int) -> list[int]:
    """Before the first shuffle."""
    return sorted(
        n
        for n in game.deck.discard
        if (game.cards[n].faces[0].kind, game.cards[n].faces[0].value) == ("buildings", value)
    )


def unhoused(game: Game, side: Side) -> list[Group]:
    """The groups that may be dealt Buildings."""
    return [group for group in side.groups if not group.afv and not group.terrain and suits(game, group, "buildings")]


def _best_housed(game: Game, side: Side, strong: int) -> Asking[list[Group]]:
    groups = unhoused(game, side)
    lots = sorted(combinations(groups, min(strong, len(groups))), key=lambda lot: -sum(len(g.men) for g in lot))
    choices = {"quarter " + " ".join(group.letter for group in lot): lot for lot in lots}
    best = yield from choose("quarters", RULE, side, choices, strong=strong)
    return [*best, *(group for group in groups if group not in best)]


@dataclass(frozen=True)
class InCover(Special):
    """Buildings and Walls are dealt at random to the groups, letter by letter."""

    name = "in cover"
    holds = "either"
    about = "starts with its groups in Buildings and Walls, dealt at random."
    news = {
        StartsInEvent: """@item {{ G(e.group) }} began in {{ e.name }} #{{ e.card }} [{{ rule }}].
            {% if e.turned_up %}
            @detail Turned up to find terrain: #{{ e.turned_up | join(", #") }}
            {% endif %}""",
    }

    @at(Stage.BEFORE_DEAL)
    def deal_cover(self, game: Game) -> None:
        rows = zip_longest(*(side.groups for side in _sides_of(self, game)))
        for group in [group for row in rows for group in row if group and not group.afv and not group.terrain]:
            kinds = [kind for kind in ("buildings", "wall") if suits(game, group, kind)]
            if any(game.cards[card].faces[0].kind in kinds for card in game.deck.pile):
                start_in(game, group, turn_up_terrain(game, *kinds))
        deck.shuffle(game)


@dataclass(frozen=True)
class DealtBuildings(Special):
    """The Buildings are dealt out in turn, and each side starts its infantry in its share."""

    name = "dealt buildings"
    holds = "all"
    about = (
        "The Buildings cards are dealt out, and all groups but vehicles start in them. The rest go back in the deck."
    )
    asks = {"quarters": "your Buildings include {{ q.strong }} of the stronger kind. Which groups start in those?"}
    answers = ("quarter [a-d](?: [a-d])*",)
    personal = ("quarters",)

    @at(Stage.BEFORE_DEAL)
    def deal_buildings(self, game: Game) -> Procedure:
        sides = _sides_of(self, game)
        count = sum(game.cards[card].faces[0].kind == "buildings" for card in game.deck.pile)
        cards = [turn_up_terrain(game, "buildings") for _ in range(count)]
        game.deck.aside = cards
        for index, side in enumerate(sides):
            share = sorted(cards[index :: len(sides)], key=lambda card: -game.cards[card].faces[0].value)
            groups = yield from _best_housed(game, side, sum(game.cards[card].faces[0].value == 3 for card in share))
            game.deck.aside = [card for card in game.deck.aside if card not in share]
            for group, card in zip(groups, share, strict=False):
                start_in(game, group, card)
            deck.discard_from_table(game, *share[len(groups) :])
        deck.shuffle(game)


@dataclass(frozen=True)
class InBuildings(Special):
    name = "in buildings"
    about = "starts every group in Buildings -{{ it.value }}, which leave the game when they are vacated."
    value: int

    def check_figures(self) -> None:
        if self.value not in (2, 3):
            raise ValueError("a Buildings card has the value 2 or 3")

    @at(Stage.AFTER_LINE_UPS)
    def set_out_buildings(self, game: Game) -> None:
        for group, card in zip(unhoused(game, self.side(game)), buildings_left(game, self.value), strict=False):
            deck.set_out(game, card)
            start_in(game, group, card, spent=True)


@dataclass(frozen=True)
class DrawnBuildings(Special):
    name = "drawn buildings"
    about = """starts every group in Buildings drawn at random{{ ", and says which gets which" if it.chooses }}."""
    chooses: bool = False

    @at(Stage.BEFORE_DEAL)
    def draw_buildings(self, game: Game) -> Procedure:
        side = self.side(game)
        groups = unhoused(game, side)[: sum(game.cards[card].faces[0].kind == "buildings" for card in game.deck.pile)]
        cards = [turn_up_terrain(game, "buildings") for _ in groups]
        if self.chooses:
            cards.sort(key=lambda card: -game.cards[card].faces[0].value)
            game.deck.aside = cards
            groups = yield from _best_housed(game, side, sum(game.cards[card].faces[0].value == 3 for card in cards))
            game.deck.aside = []
        for group, card in zip(groups, cards, strict=False):
            start_in(game, group, card)
        deck.shuffle(game)
