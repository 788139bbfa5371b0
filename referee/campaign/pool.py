"""A campaign that is scored by a pool of points, from which every force is bought (Attu Island)."""

from referee.campaign.roster import RosterEditor
from referee.campaign.terms import CampaignTerms
from referee.rules.model.terms import Army
from referee.rules.variants.campaign.battle_result import Debrief

RULE = "Attu pool"
WIN = 100


def starting_pool(terms: CampaignTerms, seat: int) -> int:
    changes = [change for battle in terms.plan.battles for change in battle.sides]
    return sum(change.allowance for change in changes if change.nation == terms.nations[seat])


def settle(book: RosterEditor, debrief: Debrief, army: Army, played: bool) -> None:
    """A side pays for its force, and gets back the price of those who are left. Nothing is paid for a forfeit."""
    fates = {card.number: card.fate for card in debrief.squads[book.seat].cards}
    if played:
        book.score("the force that was bought", -army.force.points, RULE)
        book.score("the survivors", sum(card.points for n, card in army.men.items() if not fates.get(n)), RULE)
        routed = sum(card.points for number, card in army.men.items() if fates.get(number) == "routed")
        book.score("half the price of the routed", routed // 2, RULE)
    book.score("the battle won", WIN * (book.seat in debrief.winners), RULE)
