"""Hierarchical clustering at the blackboard: the shrinking matrix, or the splinter groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.algorithms.hierarchical import Cluster, Merge, agglomerate, divide, splinter_moves
from course_lib.display.sketch import Label, Line, Shape, Sketch
from course_lib.errors import InputError
from course_lib.options import one_of, whole
from course_lib.solution import Block, Figure, Math, Over, Root, Solution, Step, Table, Text
from course_lib.solution.blocks import Formula, Marked
from course_lib.solution.notation import counted, decimal, in_words, listed
from course_lib.worked import distance_matrix, phrases

MAX_SHOWN = 12  # clusters in a matrix, or points in a cluster whose division is spelt out
MAX_DRAWN = 20
LINKAGES = {
    "single": "The distance between two clusters is that of their closest two points.",
    "complete": "The distance between two clusters is that of their farthest two points.",
    "average": "The distance between two clusters is the mean over all pairs, one from each.",
    "ward": "Ward's distance between two clusters is √(2 × the rise in SSE if they merge).",
    "divisive": "Start from one cluster, and keep dividing the one with the largest diameter.",
}


@dataclass(frozen=True)
class HierarchicalAnswer:
    merges: list[tuple[list[str], list[str]]]  # lowest first; a division is a merge read backwards
    heights: list[float]
    linkage_matrix: np.ndarray  # as SciPy's dendrogram and fcluster take it
    labels: np.ndarray | None  # with k: each point's cluster, from 0


@dataclass(frozen=True)
class _Names:
    points: list[str]

    def __call__(self, cluster: Cluster) -> str:
        members = listed(self.points[i] for i in cluster)
        return members if len(cluster) == 1 else f"{{{members}}}"


def hierarchical(
    points: Any,
    linkage: str = "single",
    *,
    distances: bool | None = None,
    metric: str = "euclidean",
    k: int | None = None,
    columns: Sequence[str] | None = None,
) -> Solution[HierarchicalAnswer]:
    """Build the tree of clusters by single, complete, average or ward linkage, or "divisive".

    `points` may be a matrix of distances, whole or half; `distances` says so where it isn't plain
    to see. With `k`, the tree is also cut into that many clusters.
    """
    linkage = one_of("linkage", linkage, LINKAGES)
    metric = one_of("metric", metric, ("euclidean", "manhattan"))
    if linkage == "ward" and metric != "euclidean":
        raise InputError("Ward's linkage is about squared errors, so it needs Euclidean distances.")
    labels, matrix, steps = distance_matrix.read(points, distances, metric, columns)
    name = _Names(labels)
    if k is not None and whole("k", k, 1) > len(labels):
        raise InputError(
            f"k is {k}, but the table has only {counted(len(labels), 'row')}. Lower k."
        )
    steps[-1].blocks.append(Text(LINKAGES[linkage]))
    merges, working = (
        _dividing(matrix, name) if linkage == "divisive" else _merging(matrix, linkage, name)
    )

    in_order = merges[::-1] if linkage == "divisive" else merges
    rows = (
        [str(n), name(m.left), name(m.right), decimal(m.height)] for n, m in enumerate(in_order, 1)
    )
    verb = "division" if linkage == "divisive" else "merge"
    closing: list[Block] = [
        Table.of([verb, "one cluster", "the other", "height"], rows, len(merges))
    ]
    cut = None
    if k is not None:
        clusters = _clusters_after(merges, len(labels) - int(k))
        cut = np.zeros(len(labels), dtype=int)
        for number, cluster in enumerate(clusters):
            cut[list(cluster)] = number
        closing.append(Text(f"Cut into {counted(k, 'cluster')}: {in_words(map(name, clusters))}."))
    closing += _dendrogram(merges, name)
    pairs = [([labels[i] for i in m.left], [labels[i] for i in m.right]) for m in merges]
    answer = HierarchicalAnswer(pairs, [m.height for m in merges], _linkage_matrix(merges), cut)
    title = (
        "Divisive clustering"
        if linkage == "divisive"
        else f"Agglomerative clustering, {linkage.replace('ward', 'Ward')} linkage"
    )
    return Solution(title, [*steps, *working, Step("Answer", closing)], answer)


def _clusters_after(merges: list[Merge], count: int) -> list[Cluster]:
    clusters: dict[int, Cluster] = {i: (i,) for i in range(len(merges) + 1)}
    for merge in merges[:count]:
        clusters[merge.left[0]] += clusters.pop(merge.right[0])
    return [tuple(sorted(cluster)) for cluster in clusters.values()]


def _merging(distances: np.ndarray, linkage: str, name: _Names) -> tuple[list[Merge], list[Step]]:
    n = len(distances)
    shown = n if n <= MAX_SHOWN else 5  # the working starts when this many clusters are left
    merges, steps, before = [], [], distances
    if shown < n:
        steps.append(
            Step(
                "The first merges",
                [Text(f"The working for the first {n - shown:,} merges is left out.")],
            )
        )
    for merge, matrix in agglomerate(distances, linkage):
        merges.append(merge)
        left = n - len(merges)
        if left > shown:
            continue
        clusters = _clusters_after([*merges, *[merge] * (left - 1)], len(merges))
        rows = [cluster[0] for cluster in clusters]
        table = (
            [distance_matrix.triangle([*map(name, clusters)], matrix[np.ix_(rows, rows)])]
            if left > 1
            else []
        )
        if left == shown:
            steps[-1].blocks.extend(table)
        else:
            tie = (
                " There is a tie, and we take the pair whose points come first in the table."
                * merge.tied
            )
            blocks: list[Block] = [
                Text(
                    f"The closest pair is {name(merge.left)} and {name(merge.right)}, at"
                    f" {decimal(merge.height)}.{tie} Merge them."
                )
            ]
            i, j, union = (
                merge.left[0],
                merge.right[0],
                name(tuple(sorted(merge.left + merge.right))),
            )
            for other in (cluster for cluster in clusters if cluster[0] != i):
                working = _update(
                    merge, before[i, other[0]], before[j, other[0]], len(other), linkage
                )
                blocks.append(
                    Math(
                        f"d({union}, {name(other)}) = ",
                        working,
                        f" = {decimal(matrix[i, other[0]])}",
                    )
                )
            steps.append(Step(f"Merge {len(merges)}", [*blocks, *table]))
        before = matrix.copy()
    return merges, steps


def _update(merge: Merge, to_left: float, to_right: float, n: int, linkage: str) -> Formula:
    a, b, n_a, n_b = decimal(to_left), decimal(to_right), len(merge.left), len(merge.right)
    if linkage == "average":
        return Over(f"{n_a} × {a} + {n_b} × {b}", f"{n_a} + {n_b}")
    if linkage == "ward":
        top = f"({n_a} + {n}) × {a}² + ({n_b} + {n}) × {b}² − {n} × {decimal(merge.height)}²"
        return Root(Over(top, f"{n_a} + {n_b} + {n}"))
    return f"{'min' if linkage == 'single' else 'max'}({a}, {b})"


def _dividing(distances: np.ndarray, name: _Names) -> tuple[list[Merge], list[Step]]:
    def narrate(number: int, division: Merge) -> Step:
        cluster = tuple(sorted(division.left + division.right))
        tie = " There is a tie, and we take the one whose points come first." * division.tied
        blocks: list[Block] = [
            Text(
                f"The widest cluster is {name(cluster)}: its diameter, the largest distance within"
                f" it, is {decimal(division.height)}.{tie}"
            )
        ]
        if len(cluster) > MAX_SHOWN:
            blocks.append(Text("The moves of its points, one by one, are left out here."))
        elif len(cluster) > 2:
            blocks += _splinter(distances, cluster, name)
        return Step(
            f"Division {number}",
            [*blocks, Text(f"It divides into {name(division.left)} and {name(division.right)}.")],
        )

    divisions = [*divide(distances)]
    return divisions[::-1], phrases.repeated(
        divisions, narrate, "division", limit=MAX_SHOWN if len(distances) <= MAX_SHOWN else 4
    )


def _splinter(distances: np.ndarray, cluster: Cluster, name: _Names) -> list[Block]:
    blocks: list[Block] = []
    for move in splinter_moves(distances, cluster):
        first = move.rest == cluster
        rows: list[list[str]] = []
        for point, to_rest, to_splinter in zip(
            move.rest, move.to_rest, move.to_splinter, strict=True
        ):
            values = [to_rest] if first else [to_rest, to_splinter, to_rest - to_splinter]
            row = [name((point,)), *(decimal(round(value, 11)) for value in values)]
            rows.append([*map(Marked, row)] if [point] == move.movers[:1] else row)
        header = ["point", "mean distance to the others", "to the splinter group", "difference"]
        movers = [name((point,)) for point in move.movers]
        if not movers:
            verdict = "No difference is above 0, so nobody else moves."
        elif first:
            verdict = f"{movers[0]} is the farthest from the others, and starts a splinter group."
        else:
            verdict = (
                f"{movers[0]} has the largest difference above 0, and joins the splinter group."
            )
        blocks += [
            Table(header[: len(rows[0])], rows),
            *phrases.tie(movers, "the first"),
            Text(verdict),
        ]
    return blocks


def _linkage_matrix(merges: list[Merge]) -> np.ndarray:
    number_of, rows = list(range(len(merges) + 1)), []  # by each cluster's first point
    for new, merge in enumerate(merges, len(merges) + 1):
        pair = sorted([number_of[merge.left[0]], number_of[merge.right[0]]])
        rows.append([*pair, merge.height, len(merge.left) + len(merge.right)])
        number_of[merge.left[0]] = new
    return np.array(rows, dtype=float)


def _dendrogram(merges: list[Merge], name: _Names) -> list[Block]:
    hidden = max(0, len(merges) + 1 - MAX_DRAWN)
    tips = {cluster[0]: cluster for cluster in _clusters_after(merges, hidden)}
    order = {first: [first] for first in tips}
    for merge in merges[hidden:]:
        order[merge.left[0]] += order.pop(merge.right[0])
    tops = {first: (float(x), 0.0) for x, first in enumerate(order[0])}
    texts = {first: name(c) if len(c) == 1 else f"({len(c)})" for first, c in tips.items()}
    shapes: list[Shape] = [Label(tops[first], texts[first], look="below") for first in tips]
    for merge in merges[hidden:]:
        (x1, y1), (x2, y2) = tops[merge.left[0]], tops[merge.right[0]]
        shapes.append(Line([(x1, y1), (x1, merge.height), (x2, merge.height), (x2, y2)], 0))
        tops[merge.left[0]] = ((x1 + x2) / 2, merge.height)
    top = merges[-1].height or 1
    width = 1.2 + len(tips) * max(0.6, 0.11 * max(map(len, texts.values())) + 0.1)
    sketch = Sketch(
        shapes,
        "",
        "height",
        (min(width, 16), 3.6),
        limits=((-0.6, len(tips) - 0.4), (-0.12 * top, 1.05 * top)),
    )
    figure = Figure(
        sketch,
        f"A dendrogram of {len(merges) + 1:,} points, whose last two clusters join at"
        f" {decimal(merges[-1].height)}.",
    )
    note = Text(
        f"The top {MAX_DRAWN - 1} joins are drawn. A number in brackets is a cluster of that many"
        " points."
    )
    return [figure, note] if hidden else [figure]
