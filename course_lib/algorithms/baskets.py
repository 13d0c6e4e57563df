"""Baskets as a sparse 0/1 matrix, and fast counts of the baskets that hold an itemset."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from course_lib.errors import InputError

WORDS_AT_A_TIME = 50_000  # small enough to stay in the processor's cache


@dataclass(frozen=True)
class Baskets:
    items: np.ndarray  # in sorted order; an itemset is a row of positions in this array
    matrix: sparse.csc_array  # one row per basket, one column per item

    def __len__(self) -> int:
        return self.matrix.shape[0]

    def names(self, itemsets: np.ndarray) -> list[Any]:
        return self.items[itemsets].tolist()


def encode(baskets: Any) -> Baskets:
    """From a list of baskets, a 0/1 frame, or a frame with two columns: basket and item."""
    if isinstance(baskets, pd.DataFrame):
        count, rows, items = _from_frame(baskets)
    else:
        count, rows, items = _from_lists(
            baskets.values() if isinstance(baskets, Mapping) else baskets
        )
    try:
        codes, found = items.factorize(sort=True)
    except TypeError as error:
        raise InputError(f"Items must be words or numbers: {error}.") from error
    if not len(found):
        raise InputError("There are no items in these baskets.")
    rows, codes = rows[codes >= 0], codes[codes >= 0]  # an empty cell is no item
    matrix = sparse.csc_array((np.ones(len(rows), np.int32), (rows, codes)), (count, len(found)))
    matrix.data[:] = 1  # an item bought twice is in the basket once
    return Baskets(found.to_numpy(dtype=object), matrix)


def _from_lists(baskets: Iterable[Any]) -> tuple[int, np.ndarray, pd.Series]:
    if isinstance(baskets, str) or not isinstance(baskets, Iterable):
        raise InputError("Give a list of baskets. To read them from a file, use read_baskets.")
    lists = []
    for number, basket in enumerate(baskets, 1):
        if isinstance(basket, str) or not isinstance(basket, Iterable):
            raise InputError(
                f"Basket {number} is {basket!r}, not a list of items. Write it like"
                ' ["bread", "jam"], or like set("ABC") if each letter is an item.'
            )
        lists.append(basket if isinstance(basket, list | set | tuple) else list(basket))
    rows = np.repeat(np.arange(len(lists)), [*map(len, lists)])
    return len(lists), rows, pd.Series([*chain.from_iterable(lists)], dtype=object)


def _from_frame(frame: pd.DataFrame) -> tuple[int, np.ndarray, pd.Series]:
    cells = frame.to_numpy()
    if cells.dtype == bool or frame.isin([0, 1]).all(axis=None):
        rows, columns = np.nonzero(cells)
        return len(frame), rows, pd.Series(frame.columns.to_numpy(dtype=object)[columns])
    if frame.shape[1] == 2 and frame.iloc[:, 0].notna().all() and not frame.iloc[:, 0].is_unique:
        rows, names = frame.iloc[:, 0].factorize()
        return len(names), rows, frame.iloc[:, 1].astype(object)
    raise InputError(
        "A table of baskets has either one column of 0s and 1s for each item, or just two"
        " columns, basket and item. For quantities, pass `table > 0`."
    )


class Counter:
    """Counts the baskets that hold each of many itemsets, all made of the given items."""

    def __init__(self, baskets: Baskets, items: np.ndarray) -> None:
        self.matrix = baskets.matrix[:, items]
        self.column_of = np.zeros(len(baskets.items), dtype=np.int32)
        self.column_of[items] = np.arange(len(items))

    def __call__(self, itemsets: np.ndarray) -> np.ndarray:
        columns = self.column_of[itemsets]
        if columns.shape[1] == 2:  # one matrix product counts every pair at once
            return (self.matrix.T @ self.matrix).toarray()[columns[:, 0], columns[:, 1]]
        counts = np.zeros(len(columns), dtype=np.int32)
        step = max(1, WORDS_AT_A_TIME // self.bits.shape[1])
        for start in range(0, len(columns), step):
            first, *others = columns[start : start + step].T
            in_all = self.bits[first]
            for other in others:
                in_all &= self.bits[other]
            counts[start : start + step] = np.bitwise_count(in_all).sum(axis=1, dtype=np.int32)
        return counts

    @cached_property
    def bits(self) -> np.ndarray:
        """For each item, one bit per basket, 64 to a word: set where the basket holds it."""
        baskets, items = self.matrix.nonzero()
        bits = np.zeros((self.matrix.shape[1], self.matrix.shape[0] // 64 + 1), dtype=np.uint64)
        np.bitwise_or.at(bits, (items, baskets // 64), np.uint64(1) << (baskets % 64).astype("u8"))
        return bits
