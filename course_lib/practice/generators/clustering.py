"""k-means, fuzzy c-means and hierarchical clustering."""

import math
from collections.abc import Iterator

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, squareform

from course_lib import worked
from course_lib.algorithms.hierarchical import agglomerate
from course_lib.practice.dice import Dice
from course_lib.practice.draft import Draft, Round, apart, require
from course_lib.practice.writing import only, table, table_of
from course_lib.solution.notation import decimal, listed, vector

MAPS = [
    ("customers", "visits", "items"),
    ("delivery stops", "east", "north"),
    ("shells", "length", "width"),
]
LINKAGES = {
    "single": "the smallest distance",
    "complete": "the largest distance",
    "average": "the mean distance",
}
SHORTCUTS = {
    "single": "That is the third smallest distance, but its ends are already in one cluster.",
    "average": "You averaged the averages. Weight each by its cluster's size, or use every pair.",
}


def kmeans_sse(dice: Dice) -> Draft:
    things, first, second = dice.pick(MAPS)
    places = dice.sample([(x, y) for x in range(1, 11) for y in range(1, 11)], 5)
    points, names = np.array(places), list("ABCDE")
    squared = ((points[:, None] - points[:2]) ** 2).sum(axis=2)
    labels = squared.argmin(axis=1)
    require((squared[:, 0] != squared[:, 1]).all() and labels.sum() in (2, 3))
    members = [points[labels == c] for c in (0, 1)]
    again = cdist(points, [each.mean(axis=0) for each in members], "sqeuclidean")
    # Some point must want to move, or assigning them again would change nothing.
    require(apart(again.min(axis=1).sum(), again[range(5), labels].sum()))
    data = {"id": names, first: points[:, 0], second: points[:, 1]}
    solution = worked.kmeans(data, centers=["A", "B"], max_passes=1)
    centers, sse = solution.answer.centers, solution.answer.sse
    lengths = np.linalg.norm(points - centers[labels], axis=1)
    groups = [listed(names[i] for i in range(5) if labels[i] == c) for c in (0, 1)]

    def routes(r: Round) -> Iterator[float]:
        gaps = points - np.array([[r(x), r(y)] for x, y in centers])[labels]
        squares = [r(x * x) + r(y * y) for x, y in gaps.tolist()]
        yield sum(squares)
        yield sum(r(r(math.sqrt(each)) ** 2) for each in squares)
        yield sum(r(r(each) ** 2) for each in lengths)
        yield sum(len(each) * r(variance) for each in members for variance in each.var(axis=0))

    return Draft(
        "One pass of k-means",
        [
            f"k-means is to put five {things} in two clusters, by Euclidean distance. The centres"
            " start at A and B.",
            table_of(data),
            "Assign the points once, and move the centres once. Without assigning them again, what"
            " is the sum of squared errors (SSE) about the new centres?",
        ],
        label="SSE",
        answer=sse,
        slips={
            "You measured from the starting centres. Move them first.": squared.min(axis=1).sum(),
            "You added the distances. The SSE adds their squares.": lengths.sum(),
            "That is the mean of the squared errors. The SSE is their sum.": sse / 5,
            "You assigned the points again. Keep the first clusters.": again.min(axis=1).sum(),
        },
        hints=[
            "Give each point to the nearer centre, then move each centre to its points' mean.",
            f"The clusters are {{{groups[0]}}} and {{{groups[1]}}}.",
            f"The new centres are {vector(centers[0])} and {vector(centers[1])}.",
        ],
        steps=solution.steps[1:-1],
        places=2,
        slack=5,
        rounded=routes,
        also_wrong=[abs(points - centers[labels]).sum()],
    )


def fuzzy_membership(dice: Dice) -> Draft:
    things, first, second = dice.pick(MAPS)
    point, *centers = dice.sample([(x, y) for x in range(1, 9) for y in range(1, 9)], 3)
    one, two = ((point[0] - x) ** 2 + (point[1] - y) ** 2 for x, y in centers)
    require(min(one, two) > 1 and one != two and math.dist(*centers) > 2.5)
    # A's memberships depend on the centres alone, but the method wants more points than one.
    rows = {"id": list("ABC"), first: [point[0], 0, 9], second: [point[1], 0, 9]}
    solution = worked.fuzzy_cmeans(rows, centers=centers, max_passes=1)
    step = only(solution.step("Pass 1"), "u(A, c₁)")
    blocks = cdist([point], centers, "cityblock")[0]

    def routes(r: Round) -> Iterator[float]:
        d1, d2 = r(math.sqrt(one)), r(math.sqrt(two))
        for pull, rival in [
            (r(1 / one), r(1 / two)),
            (r(r(1 / d1) ** 2), r(r(1 / d2) ** 2)),
            (1, r(r(d1 / d2) ** 2)),
        ]:
            yield pull / (pull + rival)

    return Draft(
        "A fuzzy membership",
        [
            f"Fuzzy c-means, with the fuzzifier m = 2, is putting {things} in two clusters."
            " Here are one point and the two centres.",
            table(["", first, second], [["A", *point], ["c₁", *centers[0]], ["c₂", *centers[1]]]),
            "What is A's membership of the cluster c₁, by Euclidean distance?",
        ],
        label="u(A, c₁)",
        answer=solution.answer.memberships[0, 0],
        slips={
            "That is the membership of c₂. The nearer centre gets more.": one / (one + two),
            "You used 1/d. With m = 2, memberships go as 1/d².": 1 / (1 + math.sqrt(one / two)),
            "That is 1/d². Divide by its sum over both centres.": 1 / one,
        },
        hints=[
            "With m = 2, memberships are in proportion to 1/d², and add up to 1.",
            f"The squared distances are {one} to c₁ and {two} to c₂.",
            f"What share of 1/{one} + 1/{two} is the first term?",
        ],
        steps=[step],
        rounded=routes,
        also_wrong=[1 / (1 + (blocks[0] / blocks[1]) ** 2)],
    )


def _shortcuts(matrix: np.ndarray) -> dict[str, float]:
    """For a linkage, the third height by a wrong method that often gives the right one."""
    gaps = squareform(matrix)
    return {"single": np.sort(gaps)[2], "average": hierarchy.linkage(gaps, "weighted")[2, 2]}


def _distances(dice: Dice, linkage: str) -> np.ndarray:
    """Drawn until the shortcut fails. Redrawing the whole draft would make its linkage rare."""
    while True:
        places = dice.sample([(x, y) for x in range(0, 90, 3) for y in range(0, 90, 7)], 5)
        matrix = cdist(places, places).round()
        height = hierarchy.linkage(squareform(matrix), linkage)[2, 2]
        if apart(height, _shortcuts(matrix).get(linkage, math.inf), by=0.4):
            return matrix


def linkage_height(dice: Dice) -> Draft:
    things, linkage = dice.pick(["villages", "warehouses", "weather stations"]), dice.pick(LINKAGES)
    matrix = _distances(dice, linkage)
    require(len(np.unique(matrix)) == 11)
    merges = {name: list(agglomerate(matrix.copy(), name)) for name in LINKAGES}
    heights = {name: [merge.height for merge, _ in merges[name]] for name in LINKAGES}
    require(apart(*(each[2] for each in heights.values())) and apart(*heights[linkage]))
    require(not any(merge.tied for merge, _ in merges[linkage]))
    names = list("ABCDE")
    data = {"id": names} | dict(zip(names, matrix, strict=True))
    solution = worked.hierarchical(data, linkage=linkage, distances=True)
    joins = [
        " with ".join(f"{{{listed(side)}}}" for side in merge) for merge in solution.answer.merges
    ]
    slips = {
        f"That is {name} linkage, which takes {rule} between two clusters.": heights[name][2]
        for name, rule in LINKAGES.items()
        if name != linkage
    }
    slips["That is the last merge. The question asks for the third."] = heights[linkage][3]
    shortcuts = _shortcuts(matrix)
    if linkage in shortcuts:
        slips[SHORTCUTS[linkage]] = shortcuts[linkage]
    convention = " (UPGMA, where every pair counts equally)" if linkage == "average" else ""
    return Draft(
        "The height of a merge",
        [
            f"Here are the distances between five {things}, in km.",
            table(["", *names], ([name, *row] for name, row in zip(names, matrix, strict=True))),
            f"Cluster them from the bottom up, by {linkage} linkage{convention}. At what height is"
            " the third merge?",
        ],
        label="height of the third merge",
        answer=solution.answer.heights[2],
        slips=slips,
        hints=[
            f"Merge the closest pair of clusters each time. In {linkage} linkage, two clusters are"
            f" as far apart as {LINKAGES[linkage]} from a member of one to a member of the other.",
            f"The first merge joins {joins[0]}, at {decimal(heights[linkage][0])}.",
            f"The second joins {joins[1]}, at {decimal(heights[linkage][1])}.",
        ],
        steps=[*solution.steps[-5:-3], solution.step("Merge 3").part(0, 1)],
        places=1 if linkage == "average" else 0,
        also_wrong=[*shortcuts.values()],
    )
