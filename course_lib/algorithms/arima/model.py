"""The shape of a seasonal ARIMA model, and its polynomials in the backshift operator B."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Model(NamedTuple):
    """ARIMA(p,d,q)(P,D,Q)[period]. The constant is the mean of the differenced series."""

    p: int = 0
    d: int = 0
    q: int = 0
    P: int = 0
    D: int = 0
    Q: int = 0
    period: int = 1
    constant: bool = False

    def __str__(self) -> str:
        name = f"ARIMA({self.p},{self.d},{self.q})"
        if self.P or self.D or self.Q:
            name += f"({self.P},{self.D},{self.Q})[{self.period}]"
        if self.d or self.D:
            return name + (" with drift" if self.constant else "")
        return name + (" with non-zero mean" if self.constant else " with zero mean")

    @property
    def size(self) -> int:
        """The number of coefficients."""
        return self.p + self.q + self.P + self.Q + self.constant

    @property
    def names(self) -> list[str]:
        counts = {"ar": self.p, "ma": self.q, "sar": self.P, "sma": self.Q}
        names = [f"{kind}{lag + 1}" for kind, count in counts.items() for lag in range(count)]
        if self.constant:
            names.append("drift" if self.d or self.D else "intercept")
        return names

    def split(self, coefficients: np.ndarray) -> list[list[float]]:
        """The ar, ma, sar, sma and constant parts of a vector of coefficients."""
        values = coefficients.tolist()
        i, j, k = self.p, self.p + self.q, self.p + self.q + self.P
        return [values[:i], values[i:j], values[j:k], values[k : k + self.Q], values[k + self.Q :]]

    def expand(self, parts: Sequence[list[float]]) -> tuple[np.ndarray, np.ndarray, float]:
        """The whole AR polynomial, the whole MA polynomial and the mean."""
        ar, ma, sar, sma, constant = parts
        return (
            multiply(ar, sar, self.period, sign=-1.0),
            multiply(ma, sma, self.period, sign=1.0),
            constant[0] if constant else 0.0,
        )

    def differencing(self) -> np.ndarray:
        """The polynomial (1 - B)^d (1 - B^period)^D."""
        polynomial = np.ones(1)
        for lag in [1] * self.d + [self.period] * self.D:
            polynomial = np.convolve(polynomial, multiply([], [1.0], lag, sign=-1.0))
        return polynomial


def multiply(a: list[float], b: list[float], period: int, sign: float) -> np.ndarray:
    """(1 ± a1 B ± a2 B^2 ...)(1 ± b1 B^period ± ...), lowest power first."""
    ordinary = [1.0] + [sign * value for value in a]
    if not b:
        return np.array(ordinary)
    product = ordinary + [0.0] * (len(b) * period)
    for j, seasonal in enumerate(b, start=1):
        for power, value in enumerate(ordinary, start=j * period):
            product[power] += sign * seasonal * value
    return np.array(product)
