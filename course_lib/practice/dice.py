"""Random choices that are the same on every machine."""

import random
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Built on `random()` alone: Python promises its stream, but not `choice`'s or `shuffle`'s."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def whole(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int(self._random() * (high - low + 1))

    def wholes(self, count: int, low: int, high: int) -> list[int]:
        return [self.whole(low, high) for _ in range(count)]

    def sign(self) -> int:
        return self.pick([-1, 1])

    def pick(self, items: Iterable[Item]) -> Item:
        return self.sample(items, 1)[0]

    def sample(self, items: Iterable[Item], count: int) -> list[Item]:
        """Without replacement. Never pass a set: its order changes from run to run."""
        left = list(items)
        return [left.pop(self.whole(0, len(left) - 1)) for _ in range(count)]
