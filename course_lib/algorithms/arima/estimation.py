"""Estimating one model's coefficients from a differenced series `w` of about unit size."""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dgeev
from scipy.optimize import leastsq

from course_lib.algorithms.arima.likelihood import conditional_errors, exact_errors, log_likelihood
from course_lib.algorithms.arima.model import Model

TOL = 1e-6
FACTOR = 0.1


def errors_of(w, model, parts, exact=True):
    ar, ma, mean = model.expand(parts)
    return (exact_errors if exact else conditional_errors)(w - mean if mean else w, ar, ma)


def _least_squares(errors, start: np.ndarray) -> np.ndarray:
    if not len(start):
        return start
    shift = start - 1
    found = leastsq(
        lambda x: errors(x + shift),
        np.ones(len(start)),
        full_output=True,
        ftol=TOL,
        factor=FACTOR,
        diag=np.ones(len(start)),
        maxfev=50 * (len(start) + 1),
    )
    return found[0] + shift


def conditional_estimate(w: np.ndarray, model: Model) -> np.ndarray:
    start = np.zeros(model.size)
    if model.constant:
        start[-1] = w.mean()
    if model.size == model.constant or len(w) - model.p - model.P * model.period <= model.size:
        return start
    return _least_squares(lambda x: errors_of(w, model, model.split(x), exact=False), start)


def _stationary(free: list[float]) -> list[float]:
    """AR coefficients whose partial autocorrelations are tanh(free): always stationary."""
    ar: list[float] = []
    for partial in map(math.tanh, free):
        ar = [a - partial * b for a, b in zip(ar, ar[::-1], strict=True)] + [partial]
    return ar


def _free(ar: list[float]) -> list[float]:
    """The inverse of `_stationary`."""
    if not ar:
        return []
    *rest, partial = ar
    if abs(partial) >= 1:
        raise np.linalg.LinAlgError("The AR part is not stationary.")
    rest = [(a + partial * b) / (1 - partial**2) for a, b in zip(rest, rest[::-1], strict=True)]
    return [*_free(rest), math.atanh(partial)]


def inverse_roots(ar: list[float]) -> np.ndarray:
    """One over each root of 1 - ar1 B - ar2 B^2 ..."""
    if len(ar) < 2:
        return np.array(ar)
    companion = np.eye(len(ar), k=-1)
    companion[0] = ar
    real, imaginary, *_ = dgeev(companion, compute_vl=0, compute_vr=0)
    return real + 1j * imaginary


def _invertible(ma: list[float]) -> list[float]:
    roots = inverse_roots([-value for value in ma])
    outside = np.abs(roots) > 1
    if not outside.any():
        return ma
    roots[outside] = 1 / roots[outside]
    return np.poly(roots)[1:].real.tolist()


def exact_estimate(w: np.ndarray, model: Model, start: np.ndarray) -> np.ndarray:
    if model.size == model.constant:
        return start

    def parts(free: np.ndarray) -> list[list[float]]:
        ar, ma, sar, sma, constant = model.split(free)
        return [_stationary(ar), ma, _stationary(sar), sma, constant]

    def errors(free):
        try:
            return errors_of(w, model, parts(free))
        except np.linalg.LinAlgError:
            return np.full(len(w), 1e6)

    ar, ma, sar, sma, constant = model.split(start)
    free = np.array(_free(ar) + _invertible(ma) + _free(sar) + _invertible(sma) + constant)
    ar, ma, sar, sma, constant = parts(_least_squares(errors, free))
    return np.array(ar + _invertible(ma) + sar + _invertible(sma) + constant)


def smallest_root(model: Model, coefficients: np.ndarray) -> float:
    ar, ma, sar, sma, _ = model.split(coefficients)
    factors = [
        (ar, 1),
        ([-a for a in ma], 1),
        (sar, model.period),
        ([-a for a in sma], model.period),
    ]
    largest = max(
        (np.abs(inverse_roots(f)).max() ** (1 / lag) for f, lag in factors if f), default=0
    )
    return 1 / largest if largest else math.inf


def polish(w: np.ndarray, model: Model, x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    def cost(x: np.ndarray) -> float:
        return -log_likelihood(errors_of(w, model, model.split(x)), len(w))

    h = 1e-4
    steps = h * np.eye(len(x))
    for _ in range(10):
        here = cost(x)
        up, down = (np.array([cost(x + s) for s in side]) for side in (steps, -steps))
        bend = up + down - 2 * here
        hessian = np.diag(bend)
        for i, j in combinations(range(len(x)), 2):
            both = cost(x + steps[i] + steps[j]) + cost(x - steps[i] - steps[j]) - 2 * here
            hessian[i, j] = hessian[j, i] = (both - bend[i] - bend[j]) / 2
        covariance = np.linalg.inv(hessian / h**2)
        move = covariance @ (down - up) / (2 * h)
        if cost(x + move) > here:
            break
        x = x + move
        if np.abs(move).max(initial=0) < 1e-5:
            break
    return x, np.sqrt(np.diag(covariance))


def criteria(loglik: float, model: Model, n: int) -> tuple[float, float, float]:
    """AIC, AICc and BIC. The variance of the shocks counts as a parameter."""
    k = model.size + 1
    aic = 2 * k - 2 * loglik
    aicc = aic + 2 * k * (k + 1) / (n - k - 1) if n > k + 1 else math.inf
    return aic, aicc, k * math.log(n) - 2 * loglik


class Estimate(NamedTuple):
    model: Model
    coefficients: np.ndarray
    loglik: float = -math.inf
    aicc: float = math.inf
    rejected: str = ""
    exact: bool = True
    standard_errors: np.ndarray = np.empty(0)


def _units(w, model):
    units = np.ones(model.size)
    scale = float(w.std()) or 1.0
    if model.constant:
        units[-1] = scale
    return scale, units


def estimate(w: np.ndarray, model: Model, exact: bool = True) -> Estimate:
    scale, units = _units(w, model)
    z, n = w / scale, len(w)
    if n <= model.size + 2 or (not exact and n <= model.p + model.P * model.period + model.size):
        return Estimate(model, units, rejected="too few values", exact=exact)
    x = conditional_estimate(z, model)
    if exact:
        try:
            x = exact_estimate(z, model, x)
        except np.linalg.LinAlgError:
            return Estimate(model, units, rejected="non-stationary start")
    loglik = log_likelihood(errors_of(z, model, model.split(x), exact), n) - n * math.log(scale)
    if smallest_root(model, x) < 1.01:
        return Estimate(model, x * units, loglik, rejected="root near the unit circle", exact=exact)
    return Estimate(model, x * units, loglik, criteria(loglik, model, n)[1], exact=exact)


def finish(w: np.ndarray, rough: Estimate) -> Estimate:
    model = rough.model
    scale, units = _units(w, model)
    x, se = polish(w / scale, model, rough.coefficients / units)
    loglik = log_likelihood(errors_of(w, model, model.split(x * units)), len(w))
    return rough._replace(coefficients=x * units, loglik=loglik, standard_errors=se * units)
