"""How often to difference: by the strength of the season first, then by the KPSS test."""

import math

import numpy as np

from course_lib.algorithms.arima.stl import stl

STRONG_SEASON = 0.64
KPSS_AT_5_PERCENT = 0.463


def is_constant(w: np.ndarray, y: np.ndarray) -> bool:
    """Whether w varies by no more than the rounding errors in y, the series it came from."""
    return bool(np.ptp(w) <= 1e-14 * np.abs(y).max())


def seasonal_strength(y: np.ndarray, period: int) -> float:
    """The share of the variance around the trend that the season explains, from 0 to 1."""
    trend, season = stl(y, period)
    return max(0.0, 1 - np.var(y - trend - season) / np.var(y - trend))


def kpss_statistic(y: np.ndarray) -> float:
    """Large when y strays from its mean for longer than a stationary series would."""
    n, errors = len(y), y - y.mean()
    lags = int(3 * math.sqrt(n) / 13)
    long_run_variance = errors @ errors / n
    for lag in range(1, lags + 1):
        long_run_variance += 2 * (1 - lag / (lags + 1)) * (errors[lag:] @ errors[:-lag]) / n
    return np.mean((errors.cumsum() / n) ** 2) * n / long_run_variance


def choose_differences(y: np.ndarray, period: int) -> tuple[int, int]:
    """The number of ordinary differences d (at most 2) and of seasonal ones D (at most 1)."""
    d, D, w = 0, 0, y
    could_be_seasonal = 1 < period < len(y) / 2 and not is_constant(np.diff(y), y)
    if could_be_seasonal and seasonal_strength(y, period) > STRONG_SEASON:
        D, w = 1, y[period:] - y[:-period]
    while d < 2 and not is_constant(w, y) and kpss_statistic(w) > KPSS_AT_5_PERCENT:
        d, w = d + 1, np.diff(w)
    return d, D
