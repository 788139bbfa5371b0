"""`referee simulate`: play games in memory between automatic players."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from referee.orders.house import with_house
from referee.orders.terms import in_year, read_side
from referee.players.player import Player
from referee.players.player_list import PLAYERS
from referee.players.simulation import Results, run, seated
from referee.rules.model.terms import CONDITIONS, BadTerms, Scenario, Terms, agree, find_scenario

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def simulate(
    scenario: Annotated[str, typer.Option(help="Its id or name; see `referee scenarios`.")],
    sides: Annotated[str, typer.Option(help="A nation a seat, attacker first: german,american. Else all.")] = "",
    players: Annotated[str, typer.Option(help="auto, random or nagel, by seat; the last serves the rest.")] = "auto",
    troops: Annotated[str, typer.Option(help="Troop types by seat: line, elite, second-line, partisan.")] = "",
    games: Annotated[int, typer.Option(min=1)] = 1,
    seed: Annotated[int, typer.Option(help="The first game's seed; each game takes the next.")] = 0,
    night: Annotated[bool, typer.Option("--night")] = False,
    jungle: Annotated[bool, typer.Option("--jungle")] = False,
    desert: Annotated[bool, typer.Option("--desert")] = False,
    winter: Annotated[bool, typer.Option("--winter")] = False,
    year: Annotated[int | None, typer.Option(help="1936 to 1945. It matters in winter, and to some nations.")] = None,
    house: Annotated[str, typer.Option(help="House rules, as a challenge names them, with commas between.")] = "",
    options: Annotated[str, typer.Option(help="The scenario's own options, with commas between.")] = "",
    as_json: AsJson = False,
) -> None:
    """Play games in memory between automatic players."""
    conditions = tuple(name for name, on in zip(CONDITIONS, (night, jungle, desert, winter), strict=True) if on)
    try:
        chosen = find_scenario(scenario).with_options(each.strip() for each in options.split(",") if each.strip())
        if chosen.takes_more and sides:
            chosen = chosen.for_seats(len(sides.split(",")))
        line_ups = _line_ups(chosen, _by_seat("sides", sides, chosen), _by_seat("troops", troops, chosen), conditions)
        playing = _players(_by_seat("players", players, chosen))
        if year is not None:
            line_ups = [terms.model_copy(update={"specials": (in_year(year),)}) for terms in line_ups]
        line_ups = [seated(with_house(terms, house), playing) for terms in line_ups]
    except BadTerms as refusal:
        typer.echo(f"Cannot simulate: {refusal}.", err=True)
        raise typer.Exit(2) from None
    results = run(line_ups, playing, games, seed, lambda fault: typer.echo(fault, err=True))
    typer.echo(json.dumps(asdict(results)) if as_json else _summary(results))
    raise typer.Exit(1 if results.errors else 0)


def _by_seat(option: str, text: str, scenario: Scenario) -> list[str]:
    words = [word.strip() for word in text.split(",")] if text else []
    if len(words) > len(scenario.sides):
        raise BadTerms(f"--{option} names {len(words)}, and scenario {scenario.id} has {len(scenario.sides)} sides")
    return words


def _players(names: list[str]) -> list[Player]:
    for name in names or [""]:
        if name.lower() not in PLAYERS:
            raise BadTerms(f'there is no player "{name}": choose from {", ".join(PLAYERS)}')
    return [PLAYERS[name.lower()] for name in names]


def _line_ups(scenario: Scenario, sides: list[str], troops: list[str], conditions: tuple[str, ...]) -> list[Terms]:
    """The terms of each pairing that suits these troops and conditions. If none does, the first one says why."""
    for other in ("desert", "winter") if "jungle" in scenario.conditions else ():
        if other in conditions:
            raise BadTerms(f"scenario {scenario.id} is fought in the jungle: leave out --{other}")
    found, refusals, kinds = [], [], troops + [""] * len(scenario.sides)
    for nations in [sides] if sides else scenario.pairings():
        try:
            read = [read_side(f"{kind} {nation}".strip()) for nation, kind in zip(nations, kinds, strict=False)]
            found.append(agree(scenario, tuple(n for n, _ in read), tuple(kind for _, kind in read), conditions))
        except BadTerms as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return found


def _summary(results: Results) -> str:
    wins = ", ".join(f"side {seat}: {count}" for seat, count in enumerate(results.wins, 1))
    return (
        f"Games: {results.games}. Finished: {results.finished}. Errors: {results.errors}.\n"
        f"Wins: {wins}; no winner: {results.finished - sum(results.wins)}.\n"
        f"{results.decisions:,} decisions in {results.seconds:.1f} s applied {len(results.rules)} different rules."
    )
