"""`referee scenarios`: list the scenarios, or check a host's own."""

import json
from pathlib import Path
from typing import Annotated

import typer

from referee.campaign import Plan, agree_campaign, plan_file
from referee.campaign.simulation import run_campaigns
from referee.cli.simulate import AsJson
from referee.cli.state import DEFAULT_STATE, State
from referee.players.player_list import PLAYERS
from referee.players.simulation import run
from referee.rules.model.terms import Scenario, agree
from referee.tournament.formats import TournamentFormat

TRIAL_GAMES = 6


def scenarios(
    check: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check a scenario, campaign or tournament file.")
    ] = None,
    state: State = DEFAULT_STATE,
    as_json: AsJson = False,
) -> None:
    """List the scenarios that can be played, or check and play a scenario or campaign that you wrote."""
    from referee.desk.upfront.scenario_library import load_library

    if check:
        _check(check, state)
        return
    found = load_library(state / "scenarios")
    for fault in found.faults:
        typer.echo(f"Left out: {fault}", err=True)
    listed = [{"id": each.id, "name": each.name} for each in found.scenarios.values()]
    typer.echo(json.dumps(listed) if as_json else "\n".join(f"{each['id']}  {each['name']}" for each in listed))


def _check(file: Path, state: Path) -> None:
    from referee.desk.upfront.scenario_library import contents, load_library

    found = load_library(state / "scenarios", but=file)
    scenario = found.add(str(file), contents(file))
    if not scenario:
        typer.echo(found.faults[-1], err=True)
        raise typer.Exit(1)
    if isinstance(scenario, TournamentFormat):
        typer.echo(f'{file}: the format {scenario.name} can be played, by "tournament create NAME: {scenario.id}".')
        return
    if isinstance(scenario, Plan):
        _try_campaign(file, scenario, found.scenarios)
        return
    pairings = scenario.pairings()
    line_ups = [agree(scenario, each) for each in pairings[:: max(len(pairings) // TRIAL_GAMES, 1)]]
    players = [PLAYERS["random"]] * len(scenario.sides)
    results = run(line_ups, players, TRIAL_GAMES, 0, lambda fault: typer.echo(f"{file}: {fault}", err=True))
    if results.errors:
        raise typer.Exit(1)
    typer.echo(
        f"{file}: scenario {scenario.id}, {scenario.name}, can be played. "
        f"Pairings: {len(pairings)}. Random games finished: {results.finished}."
    )


def _try_campaign(file: Path, plan: Plan, scenarios: dict[str, Scenario]) -> None:
    """Once through, with every battle that an option adds."""
    pairings = list(plan_file.pairings(plan, scenarios))
    terms = agree_campaign(plan, pairings[0], filter(None, (each.only_with for each in plan.battles)), (), scenarios)
    if run_campaigns(terms, [PLAYERS["random"]], 1, 0, lambda fault: typer.echo(f"{file}: {fault}", err=True)).errors:
        raise typer.Exit(1)
    typer.echo(
        f"{file}: campaign {plan.id}, {plan.name}, can be played. "
        f"Pairings: {len(pairings)}. Battles in one random campaign: {len(terms.plan.battles)}."
    )
