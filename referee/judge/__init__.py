"""Rules cases: a position, a stacked deck, orders and what should follow. See docs/cases.md."""

from referee.judge.between_battles import CampaignCaseRun
from referee.judge.case_file import BadCase, Case, read_cases
from referee.judge.run_case import CaseRun
from referee.judge.verdict import CaseVerdict

__all__ = ["BadCase", "Case", "CaseVerdict", "read_cases", "try_case"]


def try_case(case: Case) -> CaseVerdict:
    between_battles = any(line.startswith("campaign ") for _, line in case.steps[:1])
    return (CampaignCaseRun(case) if between_battles else CaseRun(case)).decide()
