"""Campaigns (42): the rosters, and all that happens between battles. No I/O, clock or randomness of its own.

See docs/campaigns.md. What a campaign needs inside a game is in rules/variants/campaign.
"""

from referee.campaign.campaign import Campaign, CampaignQuestion, debrief_of, forfeit
from referee.campaign.challenge import agree_campaign, read_campaign_terms
from referee.campaign.choices import is_choice
from referee.campaign.plan import CAMPAIGNS, Plan
from referee.campaign.terms import CampaignTerms, find_campaign, options

__all__ = [
    "CAMPAIGNS",
    "Campaign",
    "CampaignQuestion",
    "CampaignTerms",
    "Plan",
    "agree_campaign",
    "debrief_of",
    "find_campaign",
    "forfeit",
    "is_choice",
    "options",
    "read_campaign_terms",
]  # fmt: skip
