"""Centrality at the blackboard: degree, closeness, betweenness and PageRank."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from course_lib.algorithms.centrality import closeness, pagerank_passes, shortest_paths
from course_lib.algorithms.ties import all_largest
from course_lib.display.sketch import Label, Line, Shape, Sketch
from course_lib.errors import InputError
from course_lib.options import within
from course_lib.solution import Block, Figure, Math, Over, Solution, Step, Table, Text
from course_lib.solution.blocks import Formula, Marked
from course_lib.solution.notation import (
    counted,
    decimal,
    exact,
    fraction,
    in_words,
    joined,
    listed,
    result,
    share,
    typed,
)
from course_lib.worked import cleaning

MAX_SPELT_OUT = 12  # nodes
MAX_WORK = 30_000_000  # nodes × links


@dataclass(frozen=True)
class CentralityAnswer:
    in_degree: dict[Any, int]
    out_degree: dict[Any, int]
    closeness: dict[Any, float]
    betweenness: dict[Any, float]  # as a share of the pairs of other nodes
    pagerank: dict[Any, float]


@dataclass(frozen=True)
class _Network:
    nodes: list[Any]
    links: list[list[int]]
    directed: bool

    def name(self, node: int) -> str:
        return typed(self.nodes[node])

    def sources(self, node: int) -> list[int]:
        return [source for source, targets in enumerate(self.links) if node in targets]

    def spelt_out(self, scores: np.ndarray) -> Sequence[int]:
        """Every node of a small network, or the top three of a large one."""
        small = len(scores) <= MAX_SPELT_OUT
        return (
            range(len(scores))
            if small
            else np.argsort(-scores.round(12), kind="stable")[:3].tolist()
        )


def centrality(
    edges: Any,
    *,
    directed: bool = True,
    damping: float = 0.85,
    columns: Sequence[str] | None = None,
) -> Solution[CentralityAnswer]:
    """From a list of pairs, or a table of two columns: from and to. Every tie counts alike.

    A row with nothing in its second column adds a node with no tie.
    """
    within("damping", damping, 0, 0.99)
    notes: list[str] = []
    network = _read(edges, directed, columns, notes)
    n, links = len(network.nodes), network.links
    paths = [shortest_paths(links, source) for source in range(n)]
    distances = np.array([each.distance for each in paths])
    through = np.sum([each.through for each in paths], axis=0)
    passes = [*pagerank_passes(links, damping)]
    scores = {
        "in-degree": (distances == 1).sum(axis=0),
        "out-degree": (distances == 1).sum(axis=1),
        "closeness": closeness(distances),
        "betweenness": through / max((n - 1) * (n - 2), 1),
        "PageRank": passes[-1],
    }
    answer = CentralityAnswer(
        *(dict(zip(network.nodes, each.tolist(), strict=True)) for each in scores.values())
    )
    if not directed:
        scores = {"degree": scores.pop("in-degree")} | {
            k: v for k, v in scores.items() if k != "out-degree"
        }
    steps = [
        _degrees(network, notes),
        _closeness(network, distances, scores["closeness"]),
        _betweenness(network, distances, [each.count for each in paths], through),
        _pagerank(network, damping, passes),
        _summary(network, scores),
    ]
    return Solution("Centrality", steps, answer)


def _read(edges: Any, directed: bool, columns: Sequence[str] | None, notes: list[str]) -> _Network:
    frame = cleaning.as_frame(edges)
    cleaning.require_columns(frame, columns or [])
    frame = frame[list(columns)] if columns else frame
    if frame.shape[1] != 2:
        raise InputError(
            f"A network needs two columns, from and to, and this has {in_words(frame.columns)}."
            " Name the two with columns=[...] or --columns. Weights are not used."
        )
    ends = [
        int(v) if isinstance(v, float) and v.is_integer() else v
        for v in frame.to_numpy(dtype=object).ravel()
    ]
    codes, found = cleaning.tidy(pd.Series(ends, dtype=object, name="the nodes"), notes).factorize(
        sort=True
    )
    pairs = codes.reshape(-1, 2)
    if (no_source := pairs[:, 0] < 0).any():
        raise InputError(f'Row {no_source.argmax() + 1} has a gap in "{frame.columns[0]}".')
    if len(found) < 2:
        raise InputError("A network needs at least two nodes.")
    cleaning.at_most(len(found), 2000, "nodes")
    pairs = pairs[pairs[:, 1] >= 0]
    if (loops := pairs[:, 0] == pairs[:, 1]).any():
        notes.append(f"We leave out {counted(loops.sum(), 'tie')} from a node to itself.")
    pairs = pairs[~loops] if directed else np.sort(pairs[~loops])
    distinct = np.unique(pairs, axis=0)
    if len(distinct) < len(pairs):
        notes.append("A tie that is listed more than once counts once.")
    cleaning.at_most(len(found) * len(distinct), MAX_WORK, "nodes × ties")
    links: list[list[int]] = [[] for _ in found]
    for source, target in np.unique(
        distinct if directed else np.vstack([distinct, distinct[:, ::-1]]), axis=0
    ).tolist():
        links[source].append(target)
    return _Network(found.tolist(), links, directed)


def _degrees(network: _Network, notes: list[str]) -> Step:
    def row(node: int) -> list[str]:
        sides = [network.links[node], network.sources(node)][: 1 + network.directed]
        return [
            network.name(node),
            *(cell for side in sides for cell in (listed(map(network.name, side)), str(len(side)))),
        ]

    n, ties = len(network.nodes), sum(map(len, network.links)) // (2 - network.directed)
    kind = "one-way tie" if network.directed else "two-way tie"
    header = (
        ["points to", "out-degree", "pointed to by", "in-degree"]
        if network.directed
        else ["tied to", "degree"]
    )
    blocks: list[Block] = [
        Text(
            f"There are {counted(n, 'node')} and {counted(ties, kind)}. A node's degree counts its"
            " ties."
        )
    ]
    blocks += [*map(Text, notes), *([_drawing(network)] if n <= MAX_SPELT_OUT else [])]
    return Step("Degree", [*blocks, Table.of(["node", *header], map(row, range(n)), n)])


def _drawing(network: _Network) -> Figure:
    angles = np.linspace(0, 2 * np.pi, len(network.nodes), endpoint=False)
    places = [*zip(np.sin(angles).round(6).tolist(), np.cos(angles).round(6).tolist(), strict=True)]
    shapes: list[Shape] = [
        Line([places[source], places[target]], look="arrow" if network.directed else "plain")
        for source, targets in enumerate(network.links)
        for target in targets
        if network.directed or source < target
    ]
    shapes += [Label(place, network.name(node), 0, "box") for node, place in enumerate(places)]
    sketch = Sketch(shapes, inches=(5.6, 3.8), limits=((-1.5, 1.5), (-1.15, 1.15)))
    return Figure(sketch, f"The {len(places)} nodes on a circle, with a line for each tie.")


def _closeness(network: _Network, distances: np.ndarray, scores: np.ndarray) -> Step:
    n, names = len(scores), [*map(typed, network.nodes)]
    rows = (
        [name, *(str(d) if d >= 0 else "∞" for d in row)]
        for name, row in zip(names, distances, strict=True)
    )
    rule = (
        "A node's closeness is the number of others, over the sum of their distances to it (its"
        " column)."
    )
    if (distances < 0).any():
        rule += " Where only some can reach it, use those, and scale by their share of the others."
    blocks: list[Block] = [
        Text("Find the fewest steps from each node (row) to each other (column)."),
        Table.of(["from", *names], rows, n),
        Text(rule + " Here is the working for the top three." * (n > MAX_SPELT_OUT)),
    ]
    for node in network.spelt_out(scores):
        steps = distances[distances[:, node] > 0, node]
        scale: Formula = [" × ", share(len(steps), n - 1)] if len(steps) < n - 1 else ""
        working = [Over(str(len(steps)), listed(steps, " + ")), scale, " = ", result(scores[node])]
        blocks.append(Math(f"closeness({names[node]}) = ", working if len(steps) else "0"))
    return Step("Closeness", blocks)


def _betweenness(
    network: _Network, distances: np.ndarray, counts: list[list[int]], through: np.ndarray
) -> Step:
    n, both_ways = len(through), 2 - network.directed
    n_pairs = max((n - 1) * (n - 2) // both_ways, 1)
    blocks: list[Block] = [
        Text(
            "For each pair of other nodes, take the share of their shortest paths that pass through"
            f" this one. Add up, then divide by the {counted(n_pairs, 'pair')}."
            + " Here is the working for the top three."
            * (n > MAX_SPELT_OUT)
        )
    ]
    for node in network.spelt_out(through):
        into, onward = distances[:, [node]], distances[[node]]
        passes = (into > 0) & (onward > 0) & (into + onward == distances)
        pairs = np.argwhere(passes if network.directed else np.triu(passes))

        def term(pair: np.ndarray, node: int = node) -> Formula:
            s, t = pair
            part = fraction(counts[s][node] * counts[node][t] / counts[s][t])
            return [
                part,
                f" ({network.name(s)} {'→' if network.directed else 'and'} {network.name(t)})",
            ]

        total = through[node] / both_ways
        working = [
            joined(" + ", pairs, term),
            f" = {exact(total)};  {exact(total)} ÷ {n_pairs} = {decimal(total / n_pairs)}",
        ]
        blocks.append(
            Math(f"{network.name(node)}:  ", working if len(pairs) else "on no shortest path, so 0")
        )
    return Step("Betweenness", blocks)


def _pagerank(network: _Network, damping: float, passes: list[np.ndarray]) -> Step:
    n, d = len(network.nodes), decimal(damping)
    dead_ends = [node for node in range(n) if not network.links[node]]
    rule = (
        f"Every node starts with 1/{n}. In each pass it shares its rank equally among the nodes it"
        f" points to. A node keeps {d} of what it receives, and gets (1 − {d})/{n} for nothing."
    )
    if dead_ends:
        rule += (
            f" A node that points nowhere ({listed(map(network.name, dead_ends))}) shares with all"
            f" {n}."
        )
    blocks: list[Block] = [
        Text(f"{rule} The first pass{', for the top three' * (n > MAX_SPELT_OUT)}:")
    ]
    for node in network.spelt_out(passes[-1]):
        splits = [len(network.links[source]) for source in network.sources(node)] + [n] * len(
            dead_ends
        )
        received = joined(" + ", splits, lambda ways: [Over("1", str(n)), f" ÷ {ways}"]) or "0"
        value = decimal(passes[min(1, len(passes) - 1)][node])
        blocks.append(
            Math(
                f"{network.name(node)}:  ",
                Over(f"1 − {d}", str(n)),
                f" + {d} × (",
                received,
                f") = {value}",
            )
        )
    shown = [*passes[:5], passes[-1]]
    header = [
        "node",
        "start",
        *(f"pass {number}" for number in range(1, len(shown) - 1)),
        "settled",
    ]
    rows = ([network.name(node), *(decimal(ranks[node]) for ranks in shown)] for node in range(n))
    return Step("PageRank", [*blocks, Table.of(header, rows, n)])


def _summary(network: _Network, scores: dict[str, np.ndarray]) -> Step:
    leaders = {measure: all_largest(values) for measure, values in scores.items()}
    rows = (
        [
            network.name(node),
            *((Marked if node in leaders[m] else str)(decimal(scores[m][node])) for m in scores),
        ]
        for node in range(len(network.nodes))
    )
    verdicts = [
        Text(
            f"Highest {measure}:"
            f" {'a tie between ' * (len(top) > 1)}{in_words(map(network.name, top))}."
        )
        for measure, top in leaders.items()
    ]
    return Step("Answer", [Table.of(["node", *scores], rows, len(network.nodes)), *verdicts])
