"""How often does auto win, and how fast is random play beside python-chess's?

Run from the checkout: python -m bench.players --help. Exits non-zero if a target is missed.
"""

import time
from functools import partial
from math import sqrt
from random import Random
from typing import Annotated, Any, NamedTuple

import chess
import typer

from bench.earlier import EarlierAuto, NoSuchPlayer, OutOfStep, Timed
from referee.players.auto.deciding import auto
from referee.players.auto.weights import TUNED
from referee.players.player import Player
from referee.players.player_list import PLAYERS
from referee.players.simulation import play, seated
from referee.rules.model.terms import SCENARIOS, BadTerms, Scenario, Terms, agree

RANDOM = PLAYERS["random"]
GAMES = {"A": 400}  # and 12 of any other


class Record(NamedTuple):
    won: list[int]  # by seat
    played: list[int]
    seconds: float


def margin(won: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the share won."""
    z = 1.96
    spread = z * sqrt(won * (games - won) / games + z * z / 4)
    return (won + z * z / 2 - spread) / (games + z * z), (won + z * z / 2 + spread) / (games + z * z)


def share(won: int, games: int) -> str:
    low, high = margin(won, games)
    return f"{won} of {games}, {won / games:.0%} ({low:.0%} to {high:.0%})"


def _allowed(terms: Terms, players: list[Any]) -> bool:
    try:
        seated(terms, players)
    except BadTerms:
        return False
    return True


def contest(scenario: Scenario, player: Player, opponent: Player | EarlierAuto, games: int, seed: int) -> Record:
    """The player takes each seat that it may in turn, with the same nations and deal; the opponent takes the rest."""
    seats, start = range(len(scenario.sides)), time.process_time()
    pairings = Random(scenario.id).sample(scenario.pairings(), len(scenario.pairings()))
    tables = {seat: [player if each == seat else opponent for each in seats] for seat in seats}
    open_ = [seat for seat in seats if _allowed(agree(scenario, pairings[0]), tables[seat])]
    won, played = [0 for _ in seats], [0 for _ in seats]
    for number in range(games if open_ else 0):
        deal, seat = seed + number // len(open_), open_[number % len(open_)]
        nations = pairings[deal % len(pairings)]
        try:
            if isinstance(opponent, EarlierAuto):
                result = opponent.play(f"scenario {scenario.id} {' vs '.join(nations)}", deal, player, seat).game.result
            else:
                result = play(agree(scenario, nations), tables[seat], deal).game.result
        except OutOfStep as error:
            print(f"Not counted, since the two revisions' rules differ: {error}")
            continue
        won[seat] += bool(result and result.winners == [seat])
        played[seat] += 1
    return Record(won, played, time.process_time() - start)


def chess_rate(seed: int) -> float:
    random, moves, start = Random(seed), 0, time.process_time()
    for _ in range(20):
        board = chess.Board()
        while not board.is_game_over():
            board.push(random.choice(list(board.legal_moves)))
            moves += 1
    return moves / (time.process_time() - start)


def referee_rate(seed: int) -> float:
    scenario, steps, start = SCENARIOS["A"], [], time.process_time()
    for number, nations in enumerate(scenario.pairings()[seed::5]):
        play(agree(scenario, nations), [RANDOM, RANDOM], number, lambda table, order, events: steps.append(order))
    return sum(order is not None for order in steps) / (time.process_time() - start)


def speed() -> float:
    ours, theirs = map(sum, zip(*((referee_rate(seed), chess_rate(seed)) for seed in range(5)), strict=True))
    print(
        f"random: {ours / 5:,.0f} decisions a second; python-chess: {theirs / 5:,.0f} moves; ratio {ours / theirs:.2f}"
    )
    return ours / theirs


def changed(settings: list[str]) -> Player:
    try:
        weights = {name: float(value) for name, value in (each.split("=") for each in settings)}
        return partial(auto, weights=TUNED._replace(**weights))
    except (TypeError, ValueError):
        raise typer.BadParameter("write a weight like pin=0.3; they are in referee/players/auto/weights.py") from None


def main(
    games: Annotated[int, typer.Argument(min=0, help="Of each scenario; without it, 400 of A and 12 of another.")] = 0,
    against: Annotated[str, typer.Option(help="random, nagel, auto, or a git revision for auto as it was.")] = "random",
    scenarios: Annotated[str, typer.Option(help="Ids, with commas between; without it, all.")] = "",
    seed: Annotated[int, typer.Option(help="Of the first deal.")] = 0,
    weight: Annotated[list[str] | None, typer.Option(help="Play with a weight changed, like pin=0.3.")] = None,
) -> None:
    names = scenarios.split(",") if scenarios else list(SCENARIOS)
    if unknown := [name for name in names if name not in SCENARIOS]:
        raise typer.BadParameter(f"there is no scenario {unknown[0]}; `referee scenarios` lists them")
    try:
        player, opponent = Timed(changed(weight or [])), PLAYERS.get(against) or EarlierAuto(against)
    except NoSuchPlayer as error:
        raise typer.BadParameter(str(error)) from None
    won = played = 0
    missed = not scenarios and opponent is RANDOM and speed() < 0.4
    for name in names:
        record = contest(SCENARIOS[name], player, opponent, games or GAMES.get(name, 12), seed)
        if not (count := sum(record.played)):
            print(f"{name}: {against} does not play it")
            continue
        seats = ", ".join(f"{each} of {of}" for each, of in zip(record.won, record.played, strict=True) if of)
        print(
            f"{name}: {share(sum(record.won), count)}; by seat {seats}; {record.seconds / count:.2f} s a game",
            flush=True,
        )
        won, played = won + sum(record.won), played + count
        if opponent is RANDOM:
            missed |= sum(record.won) < 0.9 * count if name == "A" else 2 * sum(record.won) <= count
    if played:
        print(f"In all: {share(won, played)}")
    if isinstance(opponent, EarlierAuto):
        opponent.close()
        if opponent.seconds:
            print(f"It thought {player.seconds / opponent.seconds:.2f} times as long: {player.seconds:.0f} s in all")
    raise typer.Exit(missed or 2 * won <= played)


if __name__ == "__main__":
    typer.run(main)
