"""Hypothesis draws a seed; these make a random input from it."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

generators = st.integers(0, 2**32 - 1).map(np.random.default_rng)


def points(rng, rows=(6, 40), columns=(1, 5)):
    values = rng.normal(size=(rng.integers(*rows), rng.integers(*columns)))
    return pd.DataFrame(values * rng.uniform(0.5, 5, values.shape[1])).add_prefix("x")


def labels(rng, n, classes=2):
    """Each class at least twice."""
    codes = np.append(np.repeat(np.arange(classes), 2), rng.integers(classes, size=n))[:n]
    return np.array(list("pqrs"))[rng.permutation(codes)]


def categories(rng, n, columns):
    table = {f"c{i}": rng.choice(list("abcd")[: rng.integers(2, 5)], n) for i in range(columns)}
    return pd.DataFrame(table)
