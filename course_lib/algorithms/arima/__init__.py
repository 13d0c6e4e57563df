"""Seasonal ARIMA models, chosen by the stepwise search of Hyndman and Khandakar (2008)."""

from course_lib.algorithms.arima.fit import ArimaFit
from course_lib.algorithms.arima.selection import auto_arima, fit_arima

__all__ = ["ArimaFit", "auto_arima", "fit_arima"]
