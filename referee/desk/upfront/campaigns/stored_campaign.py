"""The campaign inside a stored game."""

from typing import Annotated

from referee.campaign import Campaign, CampaignTerms
from referee.desk.games.protocol import Json
from referee.desk.games.stored_game import StoredGame, Versioned
from referee.stored import key, opening

CAMPAIGN = "campaign"  # in a battle's `belongs`


class Series(Versioned):
    """A campaign has seats, tokens, a clock and a log like any game, and this in place of terms and a match."""

    terms: Annotated[CampaignTerms | None, key("terms")]  # until the campaign has them
    campaign: Annotated[Json | None, key("campaign")] = None
    fought: Annotated[list[str], key("fought")] = []  # noqa: RUF012 (its finished games, void ones too)
    battle: Annotated[str, key("battle")] = ""  # the game in hand
    late: Annotated[int | None, key("late")] = None  # the seat that lost the last on time
    result: Annotated[Json, key("result")] = {}  # noqa: RUF012


class StoredCampaign:
    def __init__(self, game: StoredGame) -> None:
        self.game = game
        with opening(f"Campaign {game.id}"):
            self.series = Series.model_validate(game.state.series)
        self.campaign = Campaign.resume(self.series.campaign, self.lots) if self.series.campaign else None

    @property
    def begun(self) -> Campaign:
        assert self.campaign
        return self.campaign

    def lots(self, number: int) -> list[int]:
        """A campaign's shuffle serves once and hides nothing, so it is logged whole."""
        cards = self.game.shuffle(number)
        self.game.note("lots", number=number, cards=cards)
        return cards


def stored_campaign(game: StoredGame | None) -> StoredCampaign | None:
    """None for a match."""
    return game.play if game and isinstance(game.play, StoredCampaign) else None


def campaign_of(game: StoredGame) -> StoredCampaign | None:
    """The campaign that the game is, or is a battle of."""
    name = game.state.belongs.get(CAMPAIGN)
    return stored_campaign(StoredGame.find(game.context, name) if name else game)
