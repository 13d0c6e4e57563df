"""AdaBoost on stumps: each round stresses the rows that the last stump got wrong."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from course_lib.algorithms.ties import first_smallest
from course_lib.algorithms.tree import cart
from course_lib.algorithms.tree.nodes import NOISE, Candidate, Node, class_shares, grow
from course_lib.algorithms.tree.rows import Rows, Training


@dataclass(frozen=True)
class Round:
    weights: np.ndarray
    candidates: list[Candidate]
    stump: Node
    wrong: np.ndarray
    error: float
    say: float  # infinite for a perfect stump, 0 for one no better than chance
    new_weights: np.ndarray


def rounds(training: Training, measure: Callable[[np.ndarray], np.ndarray]) -> Iterator[Round]:
    """With more than two classes this is SAMME. It ends at a perfect or a useless stump."""
    n, rivals = len(training.classes), training.n_classes - 1
    weights = np.full(n, 1 / n)
    while True:
        candidates, stump = best_stump(Rows(training, np.arange(n), weights), measure)
        wrong = predict(stump, training.values) != training.classes
        error = float(weights[wrong].sum())
        if error == 0 or error >= rivals / (rivals + 1) - NOISE:
            yield Round(weights, candidates, stump, wrong, error, 0 if error else math.inf, weights)
            return
        say = math.log(rivals * (1 - error) / error) / 2
        stressed = weights * np.exp(np.where(wrong, say, -say))
        new_weights = stressed / stressed.sum()
        yield Round(weights, candidates, stump, wrong, error, say, new_weights)
        weights = new_weights


def best_stump(
    rows: Rows, measure: Callable[[np.ndarray], np.ndarray]
) -> tuple[list[Candidate], Node]:
    candidates = cart.Cart(min_leaf=0, measure=measure).candidates(rows)
    best = cart.winners(candidates)
    return candidates, grow(rows, lambda _: best[0].split if best else None, depth_left=1)


def predict(stump: Node, values: np.ndarray) -> np.ndarray:
    return first_smallest(-class_shares(stump, values))


def tallies(record: list[Round], values: np.ndarray, n_classes: int) -> np.ndarray:
    """For each row and class, the total say of the stumps that vote for it."""
    totals = np.zeros((len(values), n_classes))
    perfect = [each for each in record if math.isinf(each.say)]
    for each in perfect or record:
        totals[np.arange(len(values)), predict(each.stump, values)] += 1 if perfect else each.say
    return totals
