"""The standing orders that a game begins with, against the first release's: python -m bench.standing [GAMES]

Both sides' turns are the automatic player's. Each seed is played twice, with the standing orders on either side.
"""

import sys
from collections import Counter
from random import Random

from referee.play.standing_orders import by_odds
from referee.play.standing_orders.answer import answer
from referee.play.standing_orders.model import Standing, usual
from referee.players.player import Decision, Player
from referee.players.player_list import PLAYERS
from referee.players.simulation import play
from referee.rules.combat.attack import Conceal
from referee.rules.men.rally import Hero
from referee.rules.model.questions import Choose, Order
from referee.rules.model.terms import SCENARIOS, agree

WEAK = 3  # the strength of a weak shot, at most


def with_standing(standing: Standing, counts: Counter[str]) -> Player:
    def player(decision: Decision, chance: Random) -> Order:
        if decision.kind not in ("conceal", "hero", "press"):
            return PLAYERS["auto"](decision, chance)
        table = decision._table
        order = answer(standing, table)
        if isinstance(order, Conceal) and table.asked:
            value, spared = order.worth(table.game, table.asked.side), by_odds.spared(table.game, table.asked, order)
            counts.update({f"-{value} played": 1, f"-{value} spared": round(100 * spared)})
            counts["-3 on a weak shot"] += value == 3 and decision.facts.get("strength", WEAK + 1) <= WEAK
        counts["Heroes"] += isinstance(order, Hero)
        counts["attacks called off"] += order == Choose("call off")
        return order

    return player


def main(games: int) -> None:
    terms = agree(SCENARIOS["A"], ("german", "american"))
    counts = {"by odds": Counter[str](), "first release": Counter[str]()}
    players = [with_standing(usual(), counts["by odds"]), with_standing(Standing(), counts["first release"])]
    for game in range(games):
        step = 1 - 2 * (game % 2)
        result = play(terms, players[::step], game // 2).game.result
        for seat in result.winners if result else ():
            list(counts.values())[::step][seat]["won"] += 1
    for name, count in counts.items():
        print(f"{name}: won {count['won']} of {games}")
        for value in 1, 2, 3:
            played = count[f"-{value} played"]
            print(
                f"  -{value}: {played} played, sparing {count[f'-{value} spared'] / 100 / max(played, 1):.2f} men each"
            )
        for what in "-3 on a weak shot", "Heroes", "attacks called off":
            print(f"  {what}: {count[what]}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
