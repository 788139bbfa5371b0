"""`referee verify`, given a campaign's audit file."""

from pathlib import Path

import typer

from referee import audit
from referee.audit.campaign import campaign_file
from referee.audit.campaign.verifier import CampaignVerdict, verify_campaign
from referee.audit.dice import slips
from referee.audit.log.encoding import quoted
from referee.cli.verify import NEVER, WITHOUT_MAIL, comparing, kind, kind_of, section, stamps


@kind(campaign_file.FORMAT)
def _verify(paths: list[Path]) -> None:
    mail = paths.pop() if paths[1:] and kind_of(paths[-1]) == slips.FORMAT else None
    found = verify_campaign(audit.read_file(paths[0]), map(audit.read_file, paths[1:]))
    if mail:
        from referee.saved_mail.campaigns import check_campaign_mail  # it reads mail as the desk does: slow to load

        with comparing(found.log):
            check_campaign_mail(found, mail)
    log, findings = found.log, found.findings
    state = "finished" if log.head.over else "NOT FINISHED"
    typer.echo(f"Campaign {log.head.game}, {state}: all {log.head.count} entries hold, and so does each finished game.")
    section("Take note", findings.remarks)
    section("Proved now", findings.proved)
    section("Proved only at the end", findings.pending)
    section("Not proved by this check", [*findings.unchecked, *([] if mail else [WITHOUT_MAIL]), NEVER])
    section("The campaign", _story(found))
    stamps(log)


def _story(found: CampaignVerdict) -> list[str]:
    if not (campaign := found.campaign):
        return []
    nations = [quoted(nation)[1:-1] for nation in campaign.terms.nations]
    lines = [f"It is {quoted(campaign.terms.plan.id)}, {' vs '.join(nations)}."]
    for number, battle in enumerate(campaign.state.fought, 1):
        won = "".join(f"the {nations[seat]} side" for seat in battle.winners) or "nobody"
        lines.append(f"Battle {number}, scenario {quoted(battle.scenario)}: won by {won}.")
    return [*lines, f"Points: {' to '.join(str(roster.points) for roster in campaign.state.rosters)}."]
