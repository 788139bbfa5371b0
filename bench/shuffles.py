"""Are the shuffles uniform, and is a log about as quick to verify as to write?

Run from the checkout: python -m bench.shuffles. Exits non-zero if either answer is no.
"""

import math
import sys
import time
from collections.abc import Callable
from statistics import NormalDist

from referee import audit
from tests.audit.toy import NOON, Toy, keys_for

SHUFFLES = 100_000
CARDS = 162
TURNS = 400  # about 4,000 entries, like a real game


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


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def quick() -> bool:
    keys = keys_for()
    events, log = Toy(keys).play(TURNS), audit.Log(keys)
    file = audit.export(log.append(events, NOON), log.head(), None)
    runs = [
        (seconds(lambda: audit.Log(keys).append(events, NOON)), seconds(lambda: audit.verify(file)))
        for _ in range(9)
    ]
    writing, verifying = map(min, zip(*runs, strict=True))
    print(
        f"{len(events):,} entries, {len(file):,} bytes: writing {writing:.3f} s, verifying {verifying:.3f} s"
    )
    print(f"verifying takes {verifying / writing:.2f} times as long as writing")
    return verifying <= 2 * writing


if __name__ == "__main__":
    sys.exit(0 if all([uniform(), quick()]) else 1)
