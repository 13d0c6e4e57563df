"""What the methods on points share: starting centres, distance formulas, scatter plots."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from course_lib.display.sketch import Dots, Label, Point, Shape, Sketch
from course_lib.errors import InputError, unknown
from course_lib.options import whole
from course_lib.solution import Block, Figure, Root, Text
from course_lib.solution.blocks import Formula
from course_lib.solution.notation import counted, exact, in_words, joined, signed, subscript, vector
from course_lib.worked.cleaning import at_most, enough_rows
from course_lib.worked.problem import Problem

MAX_CLUSTERS = 100
MAX_NAMED = 20
MAX_DRAWN = 500


def starting_centers(problem: Problem, points: np.ndarray, centers: Any, k: Any) -> np.ndarray:
    """From coordinates, from names of rows, or else the first k different rows."""
    if isinstance(centers, int | np.integer) and k is None:
        centers, k = None, centers
    if centers is None:
        if k is None:
            raise InputError("Give the starting centres, or k to start from the first k rows.")
        k = whole("k", k, 1)
        distinct = np.sort(np.unique(points, axis=0, return_index=True)[1])
        enough_rows(k, len(distinct), "different row" if len(distinct) < len(points) else "row")
        at_most(k, MAX_CLUSTERS, "clusters")
        problem.notes.append(
            f"No centres were given, so we start from the first {k} different rows."
        )
        return points[distinct[:k]]
    if isinstance(centers, pd.DataFrame) and set(problem.features) <= set(centers):
        centers = centers[problem.features.columns]
    if isinstance(centers, str) or not np.iterable(centers):
        raise InputError('Give the centres as a list, such as [(2, 2), (1, 1)] or ["A", "C"].')
    given = centers.to_numpy() if isinstance(centers, pd.DataFrame) else centers
    start = np.array([_center(problem, points, each) for each in given])
    if k is not None and k != len(start):
        raise InputError(f"k is {k}, but {counted(len(start), 'centre')} given.")
    enough_rows(whole("The number of centres", len(start), 1), len(points))
    at_most(len(start), MAX_CLUSTERS, "clusters")
    return start


def _center(problem: Problem, points: np.ndarray, given: Any) -> np.ndarray:
    if isinstance(given, str):
        if given not in problem.names:
            raise unknown("row", given, problem.names, "the table")
        return points[problem.names.index(given)]
    coordinates = pd.to_numeric(pd.Series(np.ravel(given)), errors="coerce").to_numpy(dtype=float)
    if len(coordinates) != points.shape[1] or not (np.abs(coordinates) < 1e100).all():
        raise InputError(
            f"A centre needs a number for each of {in_words(problem.features)}, and got {given}."
        )
    return coordinates


def center_name(cluster: int) -> str:
    return f"c{subscript(cluster + 1)}"


def centers_in_words(centers: np.ndarray) -> str:
    return in_words(f"{center_name(j)} = {vector(center)}" for j, center in enumerate(centers))


def dot(a: np.ndarray, b: np.ndarray, write: Callable[[float], str] = exact) -> Formula:
    products = np.column_stack([a, b])
    return joined(" + ", products, lambda pair: " × ".join(signed(write(x)) for x in pair))


def difference(a: float, b: float) -> str:
    return f"{exact(a)} − {signed(exact(b))}"


def euclidean(a: np.ndarray, b: np.ndarray) -> Formula:
    return Root(joined(" + ", (f"({difference(x, y)})²" for x, y in zip(a, b, strict=True))))


def on_plane(points: np.ndarray) -> list[Point]:
    """Points with one coordinate lie along a line."""
    return [(row[0], row[1] if len(row) > 1 else 0.0) for row in points.tolist()]


def scatter(
    problem: Problem,
    points: np.ndarray,
    groups: np.ndarray,
    key: list[str],
    extra: list[Shape],
    alt: str,
    limits: tuple[Point, Point] | None = None,
) -> list[Block]:
    """The points by group, with `extra` shapes on top. Nothing, if they need more than a plane."""
    if points.shape[1] > 2 or len(key) > 8:
        return []
    every = math.ceil(len(points) / MAX_DRAWN)
    shown, groups = points[::every], groups[::every]
    shapes: list[Shape] = [
        Dots(on_plane(shown[groups == g]), g, name) for g, name in enumerate(key)
    ]
    if len(points) <= MAX_NAMED:
        names: dict[Point, list[str]] = {}
        for point, name in zip(on_plane(points), problem.names, strict=True):
            names.setdefault(point, []).append(name)
        shapes += [Label(point, ", ".join(together)) for point, together in names.items()]
    x_name, y_name = [*problem.features, ""][:2]
    spans = np.ptp(points, axis=0)
    alike = bool(y_name and spans.max() <= 3 * spans.min())
    sketch = Sketch(shapes + extra, x_name, y_name, (5.6, 3.8 if y_name else 2), alike, limits)
    figure, note = Figure(sketch, alt), Text(f"One point in every {every} is drawn.")
    return [figure, note] if every > 1 else [figure]
