"""How often does auto beat random, and how fast is random play beside python-chess's?

Run from the checkout: python -m bench.players. Exits non-zero if a target is missed.
"""

import sys
import time
from random import Random

import chess

from referee.players import PLAYERS
from referee.players.simulation import play
from referee.rules.scenario import SCENARIOS, Scenario, agree

AUTO, RANDOM = PLAYERS["auto"], PLAYERS["random"]
GAMES = {"A": 400}  # 84 of any other: each pairing from both seats


def strength(scenario: Scenario) -> float:
    games, pairings = GAMES.get(scenario.id, 84), scenario.pairings()
    wins, turns, start = [0, 0], 0, time.process_time()
    for number in range(games):
        seat, terms = number % 2, agree(scenario, pairings[number // 2 % len(pairings)])
        game = play(terms, [RANDOM, AUTO] if seat else [AUTO, RANDOM], number).game
        wins[seat] += bool(game.result and game.result.winners == [seat])
        turns += game.turn
    each = 1000 * (time.process_time() - start) / (turns / 2)
    print(
        f"{scenario.id}: auto won {sum(wins)} of {games} ({sum(wins) / games:.1%}), {wins[0]} as the first side and "
        f"{wins[1]} as the second; {each:.1f} ms for a turn of each player"
    )
    return sum(wins) / games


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


if __name__ == "__main__":
    ratio, shares = speed(), {name: strength(scenario) for name, scenario in SCENARIOS.items()}
    sys.exit(0 if ratio >= 0.25 and shares["A"] >= 0.9 else 1)
