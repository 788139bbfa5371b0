"""`referee verify`, given a campaign's audit file."""

from pathlib import Path

import typer

from referee import audit
from referee.audit.campaign.verifier import CampaignVerdict, verify_campaign
from referee.audit.log.encoding import quoted
from referee.cli.verify_output import print_findings, print_stamps, printing_two_histories, section


def verify_campaign_files(paths: list[Path], mail: Path | None) -> None:
    """The campaign's file is first. Any others are games that it had no room for."""
    found = verify_campaign(audit.read_file(paths[0]), map(audit.read_file, paths[1:]))
    if mail:
        from referee.saved_mail.campaigns import check_campaign_mail  # it reads mail as the desk does: slow to load

        with printing_two_histories(found.log):
            check_campaign_mail(found, mail)
    log, findings = found.log, found.findings
    state = "finished" if log.head.over else "NOT FINISHED"
    typer.echo(f"Campaign {log.head.game}, {state}: all {log.head.count} entries hold, and so does each finished game.")
    print_findings(findings, with_mail=bool(mail))
    section("The campaign", _battles(found))
    print_stamps(log)


def _battles(found: CampaignVerdict) -> list[str]:
    if not (campaign := found.campaign):
        return []
    nations = [quoted(nation)[1:-1] for nation in campaign.terms.nations]
    lines = [f"It is {quoted(campaign.terms.plan.id)}, {' vs '.join(nations)}."]
    for number, battle in enumerate(campaign.state.fought, 1):
        won = "".join(f"the {nations[seat]} side" for seat in battle.winners) or "nobody"
        lines.append(f"Battle {number}, scenario {quoted(battle.scenario)}: won by {won}.")
    if campaign.terms.linked:
        return lines
    return [*lines, f"Points: {' to '.join(str(roster.points) for roster in campaign.state.rosters)}."]
