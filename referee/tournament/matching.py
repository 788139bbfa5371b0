"""Pairing players at the least cost, by networkx's weighted matching."""

from collections.abc import Mapping

Pair = tuple[int, int]


def cheapest(costs: Mapping[Pair, int]) -> list[Pair]:
    """As many of these pairs as can meet at once, and of all such sets the cheapest, in the order given."""
    import networkx  # slow to load

    graph = networkx.Graph()
    graph.add_weighted_edges_from((one, other, cost) for (one, other), cost in costs.items())
    matched = networkx.min_weight_matching(graph)
    return [pair for pair in costs if pair in matched or pair[::-1] in matched]
