"""Set published figures beside computed ones, and fail when they part."""

from dataclasses import KW_ONLY, dataclass
from decimal import Decimal

import pandas as pd


@dataclass(frozen=True)
class Published:
    """A figure from a published example, and the value computed for it here.

    They must agree within `tolerance`, unless `differs` gives the reason why they can't.
    """

    name: str
    published: float | str
    computed: float | str
    _: KW_ONLY
    tolerance: float = 0
    differs: str = ""

    def agrees(self) -> bool:
        if isinstance(self.published, str) or isinstance(self.computed, str):
            return self.published == self.computed
        return bool(abs(self.computed - self.published) <= self.tolerance)

    def verdict(self) -> str:
        if self.agrees():
            return f"agrees within {_plain(self.tolerance)}" if self.tolerance else "agrees"
        if self.differs:
            return f"differs: {self.differs}"
        raise AssertionError(
            f"{self.name}: computed {self.computed}, but the published figure is"
            f" {self.published} (tolerance {self.tolerance})."
        )

    def computed_text(self) -> str:
        """The computed value, to no more decimals than the check vouches for."""
        if isinstance(self.computed, str) or float(self.computed).is_integer():
            return _plain(self.computed)
        finest = self.tolerance or self.published
        decimals = len(_plain(finest).partition(".")[2])
        return f"{self.computed:.{decimals + (not self.tolerance)}f}"


def compare(*figures: Published, simulated: bool = False) -> pd.DataFrame:
    """A table of the figures. Raises if one disagrees; on simulated data, checks nothing."""
    unchecked = "not checked: simulated data"
    rows = [
        (_plain(each.published), each.computed_text(), unchecked if simulated else each.verdict())
        for each in figures
    ]
    names = [each.name for each in figures]
    return pd.DataFrame(rows, index=names, columns=["published", "computed", "check"])


def _plain(value: float | str) -> str:
    """A number with no exponent and no trailing zeros."""
    return value if isinstance(value, str) else f"{Decimal(repr(float(value))).normalize():f}"
