"""Apriori: find the frequent itemsets level by level, then the rules within them.

A level's itemsets are the rows of an integer array, each row ascending, the rows in sorted order.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from course_lib.algorithms.baskets import Baskets, Counter
from course_lib.errors import InputError

MAX_CANDIDATES = 20_000_000  # in one level


class TooManyError(InputError):
    """The search has outgrown a limit."""


@dataclass(frozen=True)
class Level:
    pruned: np.ndarray  # joined, but dropped without counting
    candidates: np.ndarray
    counts: np.ndarray
    is_frequent: np.ndarray


@dataclass(frozen=True)
class Rule:
    antecedent: frozenset
    consequent: frozenset
    support: float
    confidence: float
    lift: float


def join_by_prefix(frequent: np.ndarray) -> np.ndarray:
    """Join each two itemsets that differ only in their last item."""
    rows = np.arange(len(frequent), dtype=np.int32)
    prefixes = _as_keys(frequent[:, :-1])
    partners = np.searchsorted(prefixes, prefixes, side="right") - rows - 1  # later, same prefix
    limit(partners.sum(), MAX_CANDIDATES, "candidates in one level")
    first = np.repeat(rows, partners)
    offsets = (np.cumsum(partners) - partners - rows - 1).astype(np.int32)
    second = np.arange(len(first), dtype=np.int32) - offsets[first]
    return np.column_stack([frequent[first], frequent[second, -1]])


def join_any(frequent: np.ndarray) -> np.ndarray:
    """Join each two itemsets that differ in any one item. Pruning then removes the extra ones."""
    extras = defaultdict(list)
    for itemset in frequent.tolist():
        for i, item in enumerate(itemset):
            extras[(*itemset[:i], *itemset[i + 1 :])].append(item)
    size = sum(math.comb(len(items), 2) for items in extras.values())
    limit(size, MAX_CANDIDATES // 100, "candidates in one level")
    unions = {
        tuple(sorted(shared + pair))
        for shared, items in extras.items()
        for pair in combinations(items, 2)
    }
    return np.array(sorted(unions), dtype=np.int32).reshape(-1, frequent.shape[1] + 1)


def levels(
    baskets: Baskets, min_count: int, join: Callable[[np.ndarray], np.ndarray] = join_by_prefix
) -> Iterator[Level]:
    """Yield the itemsets of one item, then of two, and so on, until none can be frequent."""
    singles = np.arange(len(baskets.items), dtype=np.int32).reshape(-1, 1)
    counts = baskets.matrix.sum(axis=0)
    yield Level(singles[:0], singles, counts, counts >= min_count)

    frequent = singles[counts >= min_count]
    count = Counter(baskets, frequent.ravel())
    while len(joined := join(frequent)):
        survives = all_subsets_frequent(joined, frequent)
        candidates = joined[survives]
        counts = count(candidates)
        yield Level(joined[~survives], candidates, counts, counts >= min_count)
        frequent = candidates[counts >= min_count]


def all_subsets_frequent(joined: np.ndarray, frequent: np.ndarray) -> np.ndarray:
    """The prune test: for each joined set, is every subset with one item fewer frequent?"""
    survives = np.ones(len(joined), dtype=bool)
    if joined.shape[1] == 2:  # both halves of a pair were frequent, or it wouldn't be here
        return survives
    known = _as_keys(frequent)
    for left_out in range(joined.shape[1]):
        subsets = _as_keys(np.delete(joined[survives], left_out, axis=1))
        survives[survives] = known.take(np.searchsorted(known, subsets), mode="clip") == subsets
    return survives


def rules(counts: dict[tuple, int], n_baskets: int) -> Iterator[Rule]:
    """Every way to split a frequent itemset into an "if" and a "then"."""
    for itemset, count in counts.items():
        for size in range(len(itemset) - 1, 0, -1):
            for left in combinations(itemset, size):
                right = tuple(item for item in itemset if item not in left)
                confidence = count / counts[left]
                lift = count * n_baskets / (counts[left] * counts[right])
                yield Rule(frozenset(left), frozenset(right), count / n_baskets, confidence, lift)


def limit(count: float, most: float, things: str) -> None:
    if count > most:
        raise TooManyError(f"more than {most:,} {things}, which is the limit")


def _as_keys(itemsets: np.ndarray) -> np.ndarray:
    """Each row as one string of bytes that sorts as the row does, for binary search."""
    if itemsets.shape[1] == 0:
        return np.zeros(len(itemsets), dtype="S1")
    return np.ascontiguousarray(itemsets, dtype=">u4").view(f"S{4 * itemsets.shape[1]}").ravel()
