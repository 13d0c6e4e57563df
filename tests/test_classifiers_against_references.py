"""Each classifier against a library that we didn't write, on random inputs."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from random_inputs import categories, generators, labels, points
from scipy.spatial import distance
from scipy.special import expit, softmax
from sklearn import metrics
from sklearn.ensemble import AdaBoostClassifier
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import MinMaxScaler, OrdinalEncoder, StandardScaler
from sklearn.svm import SVC

from course_lib import worked
from course_lib.errors import InputError


@given(generators, st.sampled_from([0.5, 1, 2]), st.integers(2, 3))
def test_mixed_naive_bayes(rng, alpha, classes):
    numbers = points(rng, rows=(12, 40))
    words, y = categories(rng, len(numbers), 3), labels(rng, len(numbers), classes)
    table = words.join(numbers)
    answer = worked.naive_bayes(table.assign(y=y), "y", table.iloc[0], alpha=alpha, ddof=0).answer
    codes = OrdinalEncoder().fit_transform(words)
    counted = CategoricalNB(alpha=alpha).fit(codes, y)
    curves = GaussianNB(var_smoothing=0).fit(numbers, y)
    logs = counted.predict_joint_log_proba(codes[:1]) + curves.predict_joint_log_proba(numbers[:1])
    assert list(answer.posterior.values()) == approx(softmax(logs[0] - counted.class_log_prior_))


def test_naive_bayes_survives_a_product_that_underflows():
    rng = np.random.default_rng(0)
    x, y = pd.DataFrame(rng.normal(size=(40, 600))).add_prefix("x"), labels(rng, 40)
    solution = worked.naive_bayes(x.assign(y=y), "y", x.iloc[0], ddof=0)
    expected = GaussianNB(var_smoothing=0).fit(x, y).predict_proba(x[:1])[0]
    assert list(solution.answer.posterior.values()) == approx(expected)
    assert "×10⁻³" in solution.to_text()


@given(generators, st.sampled_from([1e-3, 1, 1e4]))
def test_logistic_fit(rng, unit):
    x = points(rng, rows=(60, 120), columns=(1, 4))
    y = (rng.random(len(x)) < expit(x["x0"] / 4)).astype(int)
    answer = worked.logistic((x * unit).assign(y=y), "y").answer
    fit = sm.Logit(y, sm.add_constant(x)).fit(disp=0)
    slopes = [slope * unit for slope in answer.coefficients.values()]
    assert [answer.intercept, *slopes] == approx(fit.params.tolist(), abs=1e-7)
    assert answer.p_values == approx(fit.pvalues.to_numpy(), abs=1e-7)
    assert answer.loglik == approx(fit.llf)


@given(generators)
def test_gradient_steps_follow_the_score(rng):
    x = points(rng)
    y = (labels(rng, len(x)) == "q").astype(int)
    model, b = sm.Logit(y, sm.add_constant(x)), np.zeros(x.shape[1] + 1)
    for _ in range(3):
        b = b + 0.2 * model.score(b) / len(x)
    answer = worked.logistic(x.assign(y=y), "y", gradient_steps=3, learning_rate=0.2).answer
    assert [answer.intercept, *answer.coefficients.values()] == approx(b)


def test_logistic_codes_categories():
    rng = np.random.default_rng(0)
    table = categories(rng, 80, 1).assign(x=rng.normal(size=80), y=rng.integers(2, size=80))
    fit = sm.Logit.from_formula("y ~ c0 + x", table).fit(disp=0)
    answer = worked.logistic(table, "y", {"c0": "B", "x": 1}).answer
    assert answer.probability == approx(fit.predict(pd.DataFrame({"c0": ["b"], "x": 1}))[0])


@given(generators, st.booleans())
def test_separation_is_reported(rng, touching):
    x = points(rng, rows=(12, 40))
    table = x.assign(y=x["x0"] > x["x0"].median())
    if touching:  # both classes at one point of the boundary
        edge = table[~table["y"]].nlargest(1, "x0")
        table = pd.concat([table, edge.assign(y=True)], ignore_index=True)
    with pytest.raises(InputError, match="separated"):
        worked.logistic(table, "y")


@pytest.mark.parametrize(
    "metric",
    [
        "euclidean",
        "manhattan",
        "minkowski",
        "cosine",
        "mahalanobis",
        "hamming",
        "jaccard",
        "tanimoto",
    ],
)
@given(rng=generators)
def test_distances(metric, rng):
    x = points(rng, rows=(12, 30), columns=(2, 6))
    if metric in ("hamming", "jaccard", "tanimoto"):
        x = (x > 0).astype(int)
    query, x = x.iloc[0], x.iloc[1:]
    extra = {"minkowski": {"p": 3}, "mahalanobis": {"VI": np.linalg.pinv(x.cov())}}.get(metric, {})
    name = {"manhattan": "cityblock", "tanimoto": "jaccard"}.get(metric, metric)  # alike on bits
    table = x.assign(y=labels(rng, len(x)))
    answer = worked.knn(table, "y", query, metric=metric, p=extra.get("p")).answer
    assert answer.distances == approx(distance.cdist([query], x, name, **extra)[0], abs=1e-12)


@given(generators, st.sampled_from([1, 3, 5]), st.sampled_from(["zscore", "minmax"]))
def test_neighbours_vote_and_mean(rng, k, scale):
    x = points(rng)
    query, y, amounts = x.iloc[:1] + 0.3, labels(rng, len(x)), rng.normal(size=len(x))
    scaler = {"zscore": StandardScaler(), "minmax": MinMaxScaler()}[scale].fit(x)
    for target, model in [(y, KNeighborsClassifier(k)), (amounts, KNeighborsRegressor(k))]:
        expected = model.fit(scaler.transform(x), target).predict(scaler.transform(query))[0]
        answer = worked.knn(x.assign(y=target), "y", query, k=k, scale=scale).answer
        assert answer.prediction == approx(expected)


@given(generators, st.sampled_from([0.01, 0.3, 1, 10]), st.booleans())
def test_soft_margin(rng, C, on_a_grid):
    x = points(rng).round(0 if on_a_grid else 3)
    y = np.where(labels(rng, len(x)) == "q", 1, -1)
    answer = worked.svm(x.assign(y=y), "y", C=C).answer
    library = SVC(kernel="linear", C=C, tol=1e-7).fit(x, y)
    assert answer.w == approx(library.coef_[0], abs=2e-3)
    primal = answer.w @ answer.w / 2 + C * (1 - y * (x @ answer.w + answer.b)).clip(lower=0).sum()
    assert primal == approx(answer.alpha.sum() - answer.w @ answer.w / 2)  # no duality gap
    assert (answer.alpha * y) @ x.to_numpy() == approx(answer.w, abs=1e-7)


@given(generators, st.sampled_from([1e-3, 1, 1e3]))
def test_hard_margin(rng, unit):
    x = points(rng, rows=(10, 40)).round()
    side = x @ rng.normal(size=x.shape[1])
    x, y = x[side.abs() > 0.3], np.sign(side[side.abs() > 0.3])
    assume(y.nunique() == 2)
    answer = worked.svm((x * unit).assign(y=y), "y").answer
    library = SVC(kernel="linear", C=1e6, tol=1e-8).fit(x, y)
    assert [*answer.w * unit, answer.b] == approx(
        [*library.coef_[0], *library.intercept_], abs=2e-3
    )


def test_svm_with_columns_in_very_different_units():
    rng = np.random.default_rng(0)
    x = pd.DataFrame({"age": rng.integers(20, 60, 30), "income": rng.integers(15, 90, 30) * 1000})
    y = np.sign(x["age"] - 40.5 + (x["income"] - 50_000) / 4000)
    for C in (None, 1):
        answer = worked.svm(x.assign(y=y), "y", C=C).answer
        slack = (1 - y * (x @ answer.w + answer.b)).clip(lower=0).sum()
        assert answer.w @ answer.w + slack == approx(answer.alpha.sum())


@given(generators, st.integers(2, 3))
def test_adaboost_by_gini(rng, classes):
    x = points(rng, rows=(40, 80), columns=(1, 4)).astype("float32").astype(float)
    y = labels(rng, len(x), classes)
    solution = worked.adaboost(x.assign(y=y), "y", rounds=4, criterion="gini")
    assume("There is a tie" not in solution.to_text())  # scikit-learn breaks those at random
    library = AdaBoostClassifier(n_estimators=4, random_state=0).fit(x, y)
    used = len(solution.answer.says)
    assert solution.answer.errors == approx(library.estimator_errors_[:used])
    assert 2 * np.array(solution.answer.says) == approx(library.estimator_weights_[:used])
    assert solution.answer.predictions == library.predict(x).tolist()


@given(generators)
def test_adaboost_takes_the_stump_of_least_error(rng):
    x = points(rng, rows=(12, 30))
    y = labels(rng, len(x)) == "q"
    first, second = (worked.adaboost(x.assign(y=y), "y", rounds=n).answer for n in (1, 2))
    assume(len(second.errors) == 2)
    errors = [first.weights @ ((x[name] <= cut) != y) for name in x for cut in x[name]]
    assert second.errors[1] == approx(min(min(errors), 1 - max(errors)))


@given(st.lists(st.integers(5, 95).map(lambda percent: percent / 100), min_size=1, max_size=7))
def test_vote_by_enumeration(accuracies):
    p = np.array(accuracies)
    right = np.array([*product([0, 1], repeat=len(p))])
    chances = np.where(right, p, 1 - p).prod(axis=1)
    answer = worked.vote(accuracies).answer
    for weights, found in [
        (p**0, answer.accuracy),
        (np.log(p / (1 - p)), answer.weighted_accuracy),
    ]:
        lead = ((2 * right - 1) @ weights).round(9)
        assert found == approx(chances @ (np.sign(lead) + 1) / 2)


@given(generators, st.integers(2, 4))
def test_confusion(rng, classes):
    actual, predicted = labels(rng, 25, classes), labels(rng, 25, classes)
    answer = worked.confusion(actual, predicted).answer
    assert (answer.matrix == metrics.confusion_matrix(actual, predicted)).all()
    assert answer.metrics["accuracy"] == approx(metrics.accuracy_score(actual, predicted))
    kinds = {"": {"average": "binary", "pos_label": "q"}}
    if classes > 2:
        kinds = {f"{average}_": {"average": average} for average in ("macro", "weighted")}
    for prefix, options in kinds.items():
        expected = metrics.precision_recall_fscore_support(actual, predicted, **options)[:3]
        assert [answer.metrics[prefix + m] for m in ("precision", "recall", "f1")] == approx(
            expected
        )


@given(generators)
def test_roc_with_tied_scores(rng):
    actual, scores = labels(rng, 20) == "q", rng.random(20).round(1)
    answer = worked.roc(actual, scores).answer
    expected = metrics.roc_curve(actual, scores, drop_intermediate=False)
    assert np.array([answer.fpr, answer.tpr, answer.thresholds]) == approx(np.array(expected))
    assert answer.auc == approx(metrics.roc_auc_score(actual, scores))


def test_svm_on_rows_that_are_all_alike():
    answer = worked.svm({"x": [2, 2, 2], "y": [1, -1, 1]}, "y", C=1).answer
    assert [*answer.w, answer.b, *answer.alpha] == approx([0, 1, 0.5, 1, 0.5])
