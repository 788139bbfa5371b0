"""`referee campaigns`: list the campaigns, or simulate one."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from referee.campaign import options, read_campaign_terms
from referee.campaign.simulation import run_campaigns
from referee.cli.simulate import AsJson
from referee.cli.state import DEFAULT_STATE, State
from referee.players.player_list import PLAYERS
from referee.rules.model.terms import BadTerms

WORDS = 'Play one in memory, named as in a challenge: "moscow german vs russian with personal".'
KINDS = ("auto", "random")


def campaigns(
    simulate: Annotated[str, typer.Option(metavar="WORDS", help=WORDS)] = "",
    players: Annotated[str, typer.Option(help="auto or random, by seat; the last serves both.")] = "auto",
    games: Annotated[int, typer.Option(min=1, help="How many whole campaigns.")] = 1,
    seed: Annotated[int, typer.Option(help="The first campaign's seed; each takes the next.")] = 0,
    state: State = DEFAULT_STATE,
    as_json: AsJson = False,
) -> None:
    """List the campaigns that can be played, or simulate one and check that its rosters add up."""
    from referee.desk.upfront.scenario_library import load_library

    found = load_library(state / "scenarios")
    for fault in found.faults:
        typer.echo(f"Left out: {fault}", err=True)
    if not simulate:
        listed = [
            {"id": plan.id, "name": plan.name, "rules": plan.rules, "options": options(plan)}
            for plan in found.campaigns.values()
        ]
        lines = (f"{each['id']}  {each['name']} ({each['rules']} rules)" for each in listed)
        typer.echo(json.dumps(listed) if as_json else "\n".join(lines))
        return
    names = [name.strip().lower() for name in players.split(",")]
    try:
        if not set(names) <= set(KINDS) or names[2:]:
            raise BadTerms(f"--players names one or two of {', '.join(KINDS)}")
        terms = read_campaign_terms(f"campaign {simulate.removeprefix('campaign ')}", found.campaigns, found.scenarios)
    except BadTerms as refusal:
        typer.echo(f"Cannot simulate: {refusal}.", err=True)
        raise typer.Exit(2) from None
    playing = [PLAYERS[name] for name in names]
    results = run_campaigns(terms, playing, games, seed, lambda fault: typer.echo(fault, err=True))
    wins = ", ".join(f"{nation}: {count}" for nation, count in zip(terms.nations, results.wins, strict=True))
    summary = (
        f"Campaigns: {results.games}. Finished, with rosters that add up: {results.finished}. "
        f"Errors: {results.errors}.\nWins: {wins}; tied: {results.finished - sum(results.wins)}.\n"
        f"{results.decisions:,} decisions in {results.seconds:.1f} s applied {len(results.rules)} different rules."
    )
    typer.echo(json.dumps(asdict(results)) if as_json else summary)
    raise typer.Exit(1 if results.errors else 0)
