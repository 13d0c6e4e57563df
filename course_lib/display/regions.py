"""The picture that every classification lecture needs: which class is predicted where."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgba
from numpy.typing import ArrayLike

from course_lib.display.palette import COLORS, MARKERS
from course_lib.errors import InputError


def plot_regions(
    ax: Axes, model: Any, points: pd.DataFrame, labels: ArrayLike, *, steps: int = 200
) -> None:
    """Shade the plane by a fitted model's predictions, and draw the labelled points on it.

    `points` has the two columns that the model was fitted on. Call `ax.legend()` for a key.
    """
    classes = np.unique(labels)
    if points.shape[1] != 2 or len(classes) > len(COLORS):
        raise InputError(
            f"Regions are drawn for 2 columns and at most {len(COLORS)} classes,"
            f" not for {points.shape[1]} and {len(classes)}."
        )
    margin = 0.08 * (points.max() - points.min())
    xs, ys = np.linspace(points.min() - margin, points.max() + margin, steps).T
    grid = pd.DataFrame(np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2), columns=points.columns)
    predicted = np.searchsorted(classes, model.predict(grid)).reshape(steps, steps)
    shades = ListedColormap([to_rgba(color, 0.2) for color in COLORS])
    ax.pcolormesh(xs, ys, predicted, cmap=shades, vmin=-0.5, vmax=len(COLORS) - 0.5)
    for name, color, marker in zip(classes, COLORS, MARKERS, strict=False):
        x, y = points[np.asarray(labels) == name].to_numpy().T
        ax.scatter(x, y, color=color, marker=marker, edgecolor="white", lw=0.5, label=str(name))
    ax.set(xlabel=points.columns[0], ylabel=points.columns[1])
