"""Counting a classifier's hits and misses."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Roc:
    """At each threshold, from ∞ down: how many rows of each class score at least that."""

    thresholds: np.ndarray
    true_positives: np.ndarray
    false_positives: np.ndarray

    @property
    def tpr(self) -> np.ndarray:
        return self.true_positives / self.true_positives[-1]

    @property
    def fpr(self) -> np.ndarray:
        return self.false_positives / self.false_positives[-1]

    @property
    def auc(self) -> float:
        return float(np.trapezoid(self.tpr, self.fpr))


def confusion_matrix(actual: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """Rows are actual classes, columns are predicted ones."""
    cells = np.bincount(actual * n_classes + predicted, minlength=n_classes**2)
    return cells.reshape(n_classes, n_classes)


def one_against_rest(matrix: np.ndarray, positive: int) -> tuple[int, int, int, int]:
    """TP, FP, FN and TN, when one class is positive and all others are negative."""
    tp = int(matrix[positive, positive])
    fp, fn = int(matrix[:, positive].sum()) - tp, int(matrix[positive].sum()) - tp
    return tp, fp, fn, int(matrix.sum()) - tp - fp - fn


def roc(is_positive: np.ndarray, scores: np.ndarray) -> Roc:
    """Rows with equal scores cross the threshold together."""
    lowest_first, group = np.unique(scores, return_inverse=True)
    counts = (
        np.bincount(group[is_positive == side], minlength=len(lowest_first)) for side in (1, 0)
    )
    positives, negatives = (np.append(0, each[::-1].cumsum()) for each in counts)
    return Roc(np.append(np.inf, lowest_first[::-1]), positives, negatives)
