"""The headline lectures' figures, worked out again apart from the notebooks.

Those of fancy.dat are in the ARIMA tests, and the blackboard tables in test_classic_examples.
"""

import numpy as np
import pandas as pd
import pytest
from nltk.stem.snowball import SnowballStemmer
from pytest import approx
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.linear_model import Lasso
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import datasets, worked
from course_lib.errors import DataUnavailableError


def real(name):
    try:
        return datasets.load(name)
    except DataUnavailableError:
        pytest.skip(f"the real {name} data is not here")


def test_pima():
    pima = datasets.load("pima")
    assert (pima.shape, pima["onset"].sum()) == ((768, 9), 268)
    assert (pima.loc[:, "glucose":"bmi"] == 0).sum().tolist() == [5, 35, 227, 374, 11]
    x, y, scores = pima.drop(columns="onset").to_numpy(), pima["onset"].to_numpy(), []
    for rows in np.random.default_rng(1).permuted(np.tile(np.arange(768), (200, 1)), axis=1):
        model = GaussianNB(priors=[0.5, 0.5]).fit(x[rows[:514]], y[rows[:514]])
        scores.append(model.score(x[rows[514:]], y[rows[514:]]))
    assert (np.mean(scores), np.std(scores)) == approx((0.743, 0.025), abs=0.006)


def test_iris():
    x, y = load_iris(return_X_y=True)
    answer = worked.confusion(y, GaussianNB().fit(x, y).predict(x)).answer
    assert answer.matrix.tolist() == [[50, 0, 0], [0, 47, 3], [0, 3, 47]]
    assert (answer.metrics["macro_precision"], answer.metrics["macro_recall"]) == approx(
        (0.96, 0.96)
    )


def test_movies():
    likes = real("movies")[["director_facebook_likes", "actor_3_facebook_likes"]].dropna()
    start = KMeans(5, n_init=200, random_state=0).fit(likes).cluster_centers_
    answer = worked.kmeans(likes, start).answer
    assert sorted(np.bincount(answer.labels)) == [11, 66, 87, 104, 4651]
    assert answer.sse == approx(3.17983e9, rel=1e-5)


def test_french_retail():
    lines = real("online_retail")
    lines = lines[~lines["InvoiceNo"].str.contains("C")]
    french = lines[lines["Country"] == "France"]
    baskets = french["Description"].str.strip().groupby(french["InvoiceNo"]).agg(set)
    assert (len(lines), len(baskets)) == (532_621, 392)
    # Three rules with postage have a confidence of exactly 32/40, which must count as 0.8.
    for dropped, itemsets, strong in [(set(), 90, 18), ({"POSTAGE"}, 51, 8)]:
        answer = worked.apriori([each - dropped for each in baskets], 0.07, 0.8).answer
        assert (len(answer.itemsets), sum(r.lift >= 6 for r in answer.rules)) == (itemsets, strong)
    assert max(rule.lift for rule in answer.rules) == approx(8.642959)


def test_freelancers():
    people, stem = real("freelancers").dropna(), SnowballStemmer("english").stem
    words = people["user_skills"].str.replace(";", " ").str.split().explode()
    stems = words[~words.isin(ENGLISH_STOP_WORDS)].map(stem).loc[lambda each: each.str.len() >= 3]
    counts = pd.crosstab(stems.index, stems.to_numpy()).reindex(people.index, fill_value=0)
    weights = counts.div(counts.sum(axis=1).clip(lower=1), axis=0) * np.log2(
        389 / (counts > 0).sum()
    )
    model = make_pipeline(StandardScaler(), Lasso(2.722901, tol=1e-8))
    predicted = model.fit(weights[:200], people["rate"][:200]).predict(weights[200:])
    assert predicted[:6] == approx(
        [36.23598, 36.43046, 51.69786, 26.06811, 35.13185, 37.66367], abs=2e-3
    )
    assert np.abs(predicted - people["rate"][200:]).mean() == approx(15.02175, abs=1e-3)
