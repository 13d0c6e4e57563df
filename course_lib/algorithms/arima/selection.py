"""From a series to a fitted model: with the orders chosen automatically, or given."""

import numpy as np
from numpy.typing import ArrayLike

from course_lib.algorithms.arima.differencing import choose_differences
from course_lib.algorithms.arima.estimation import Estimate, estimate, finish
from course_lib.algorithms.arima.fit import ArimaFit
from course_lib.algorithms.arima.model import Model
from course_lib.algorithms.arima.search import stepwise_search
from course_lib.algorithms.arima.series import read_series


def largest_model(n: int, d: int, D: int, period: int) -> Model:
    """The limits of the search. No lag reaches back over more than a third of the series."""
    seasonal = min(2, n // (3 * period)) if period > 1 else 0
    ordinary = min(5, n // 3, period - 1 if seasonal else 5)
    return Model(ordinary, d, ordinary, seasonal, D, seasonal, period, constant=d + D < 2)


@np.errstate(all="ignore")
def auto_arima(y: ArrayLike, period: int | None = None) -> ArimaFit:
    series, period = read_series(y, period)
    values = series.to_numpy()
    d, D = choose_differences(values, period)
    largest = largest_model(len(values), d, D, period)
    w = largest.difference(values)
    exact = len(values) <= 150 and period <= 12
    trials: list[Estimate] = []

    def aicc(model: Model) -> float:
        trials.append(estimate(w, model, exact))
        return trials[-1].aicc

    stepwise_search(largest, aicc)
    for best in sorted(trials, key=lambda trial: trial.aicc):
        if not best.exact:
            best = estimate(w, best.model)
            trials.append(best)
        if not best.rejected:
            break
    return ArimaFit(series, finish(w, best), trials)


@np.errstate(all="ignore")
def fit_arima(y, order, seasonal_order=(0, 0, 0), period=None, *, constant=None) -> ArimaFit:
    series, period = read_series(y, seasonal_order[3] if len(seasonal_order) == 4 else period)
    constant = order[1] + seasonal_order[1] == 0 if constant is None else constant
    model = Model(*order, *seasonal_order[:3], period, constant)
    w = model.difference(series.to_numpy())
    found = estimate(w, model)
    return ArimaFit(series, finish(w, found), [found])
