"""Are the shuffles uniform?

Run from the checkout: python -m bench.shuffles. Exits non-zero if not.
"""

import math
import sys
from statistics import NormalDist

from referee import audit

SHUFFLES = 100_000
CARDS = 162


def p_value(chi_squared: float, freedom: int) -> float:
    """The upper tail, by the Wilson-Hilferty approximation, which is close at these degrees of freedom."""
    variance = 2 / (9 * freedom)
    return 1 - NormalDist(1 - variance, math.sqrt(variance)).cdf((chi_squared / freedom) ** (1 / 3))


def uniform() -> bool:
    counts = [[0] * CARDS for _ in range(CARDS)]
    for game in range(SHUFFLES):
        for position, card in enumerate(audit.shuffle(game.to_bytes(32, "big"), ["a", "b"], 1 + game % 5)):
            counts[position][card - 1] += 1
    expected = SHUFFLES / CARDS
    by_position = [sum((seen - expected) ** 2 for seen in row) / expected for row in counts]
    # Each card is also in exactly one position, which ties the rows together: hence the factor.
    whole, freedom = sum(by_position) * (CARDS - 1) / CARDS, (CARDS - 1) ** 2
    p, worst = p_value(whole, freedom), p_value(max(by_position), CARDS - 1)
    print(f"{SHUFFLES:,} shuffles: chi-squared {whole:,.0f} on {freedom:,} degrees of freedom, p = {p:.2f}")
    print(f"worst of {CARDS} positions: {max(by_position):.0f} on {CARDS - 1}, p = {worst:.4f}")
    return 0.001 < p < 0.999 and worst > 0.001 / CARDS


if __name__ == "__main__":
    sys.exit(0 if uniform() else 1)
