"""How often to difference: by the strength of the season first, then by the KPSS test."""

import math

import numpy as np

from course_lib.algorithms.arima.model import Model
from course_lib.algorithms.arima.stl import stl

STRONG_SEASON = 0.64
KPSS_AT_5_PERCENT = 0.463


def difference(y: np.ndarray, model: Model) -> np.ndarray:
    """The differenced series. If it varies by rounding error alone, it is made constant."""
    w = np.convolve(y, model.differencing(), "valid")
    return np.full(len(w), w[0]) if np.ptp(w) <= 1e-14 * np.abs(y).max() else w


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
    return np.sum((errors.cumsum() / n) ** 2) / long_run_variance


def choose_differences(y: np.ndarray, period: int) -> tuple[int, int]:
    """The number of ordinary differences d (at most 2) and of seasonal ones D (at most 1)."""
    could_be_seasonal = 1 < period < len(y) / 2 and np.ptp(difference(y, Model(d=1))) > 0
    D = int(could_be_seasonal and seasonal_strength(y, period) > STRONG_SEASON)
    for d in (0, 1):
        w = difference(y, Model(d=d, D=D, period=period))
        if np.ptp(w) == 0 or kpss_statistic(w) <= KPSS_AT_5_PERCENT:
            return d, D
    return 2, D
