"""Dice whose rolls can each be proved alone.

A link of the hash chain gives away every earlier roll, so secret rolls use a hash tree. Each roll's link is a leaf,
the root is the commitment, and the hashes beside a leaf's path tell nothing of the other leaves.
"""

from collections.abc import Sequence

from referee.audit.dice.rolls import digest

DEPTH = 10  # 1,024 leaves, which is enough for a sequence


class RollTree:
    def __init__(self, secret: str) -> None:
        self._secret = secret
        level = [digest("leaf", number, self.link(number)) for number in range(1, 2**DEPTH + 1)]
        self._levels = []
        while level[1:]:
            self._levels.append(level)
            level = [digest("pair", *pair) for pair in zip(level[::2], level[1::2], strict=True)]
        self.commitment = level[0]

    def link(self, number: int) -> str:
        return digest("secret link", self._secret, number)

    def path(self, number: int) -> list[str]:
        return [level[((number - 1) >> height) ^ 1] for height, level in enumerate(self._levels)]


def root_of(number: int, link: str, path: Sequence[str]) -> str:
    node = digest("leaf", number, link)
    for height, other in enumerate(path):
        node = digest("pair", other, node) if (number - 1) >> height & 1 else digest("pair", node, other)
    return node
