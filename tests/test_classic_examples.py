"""The small textbook examples, against values worked out exactly."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from course_lib import datasets, worked

CUSTOMER = {"age": "<30", "income": "medium", "student": "yes", "credit": "fair"}
DIGIT_BASKETS = [[1, 3, 4], [2, 3, 5], [1, 2, 3, 5], [2, 5], [1, 3, 5]]


def near(value, tolerance=1e-8):
    return approx(value, abs=tolerance)


def test_loan_fit():
    loan = datasets.load("loan")
    answer = worked.logistic(loan, "repaid").answer
    assert (answer.intercept, answer.coefficients["savings"]) == near((-4.077713431, 1.504645428))
    assert (answer.loglik, answer.p_values[1]) == near((-8.029878464, 0.01670280734))
    assert answer.predictions == [0] * 10 + [1] * 10
    counts = worked.confusion(loan["repaid"], answer.predictions).answer.counts
    assert counts == {"TP": 8, "FP": 2, "FN": 2, "TN": 8}
    assert worked.roc(loan["repaid"], answer.probabilities).answer.auc == near(0.895)


def test_loan_table_from_the_published_coefficients():
    answer = worked.logistic(datasets.load("loan"), "repaid", coefficients=[-4.0778, 1.5046]).answer
    assert answer.logits[[0, -1]] == near([-3.3255, 4.1975])
    assert answer.odds[[0, -1]] == near([0.035955, 66.51982], 1e-4)
    assert answer.probabilities[[0, 10, -1]] == near([0.0347, 0.5149, 0.9851], 2e-4)


@pytest.mark.parametrize(
    ("coefficients", "x", "logit", "p"),
    [
        ([np.log(4), 0], 1, 1.386294361, 0.8),
        ([0.3548, 0.00089], 285, 0.60845, 0.6475871451),
        ([9.346, 0.0146], 720, 19.858, 0.9999999976),
        ([-9.346, 0.0146], 720, 1.166, 0.7624212361),
    ],
)
def test_given_coefficients(coefficients, x, logit, p):
    answer = worked.logistic(query={"x": x}, coefficients=coefficients).answer
    assert (answer.logit, answer.probability) == near((logit, p))


def test_paper_tissue():
    tissue = datasets.load("tissue")
    answer = worked.knn(tissue, "quality", (3, 7), k=3).answer
    assert answer.distances**2 == near([16, 25, 9, 13])
    assert (answer.votes, answer.prediction) == ({"good": 2, "bad": 1}, "good")
    assert worked.knn(tissue, "quality", (3, 7), k=1, scale="zscore").answer.prediction == "bad"


def test_eight_point_svm():
    solution = worked.svm(datasets.load("svm_eight"), "y", (0.6, 0.9))
    answer = solution.answer
    assert [*answer.w, answer.b, answer.score] == near(np.array([-2200, -2800, 2469, -1371]) / 317)
    assert answer.alpha == near([20000 / 317] * 2 + [0] * 6)
    assert (answer.width, answer.prediction) == (near(0.1780449381), -1)
    assert "20000/317" in solution.to_text()


def test_eight_point_svm_at_four_decimals():
    table = {
        "a1": [0.3858, 0.4871, 0.9218, 0.7382, 0.1763, 0.4057, 0.9355, 0.2146],
        "a2": [0.4687, 0.6110, 0.4103, 0.8936, 0.0579, 0.3529, 0.8132, 0.0099],
        "y": list("+---++-+"),
    }
    answer = worked.svm(table, "y", (0.6, 0.9)).answer
    assert [*answer.w, answer.b] == near([-6.640232467, -9.327789537, 7.933736642])
    assert (answer.alpha[0], answer.prediction) == (near(65.55017243), "-")


def test_seven_point_svm():
    answer = worked.svm(datasets.load("svm_seven"), "y").answer
    assert [*answer.w, answer.b, answer.width] == near([1, 0, -3, 2])
    assert answer.alpha == near([0, 1 / 4, 0, 1 / 4, 1 / 2, 0, 0])


@pytest.mark.parametrize(
    ("algorithm", "scores"),
    [
        ("id3", [0.2467498198, 0.02922256566, 0.1518355014, 0.04812703041]),
        ("c45", [0.1564275624, 0.01877264622, 0.1518355014, 0.04884861551]),
        ("cart", [5 / 14, 31 / 70, 18 / 49, 3 / 7]),
    ],
)
def test_buy_computer_tree(algorithm, scores):
    answer = worked.tree(
        datasets.load("buy_computer"), "buys", CUSTOMER, algorithm=algorithm
    ).answer
    assert answer.scores == near(dict(zip(CUSTOMER, scores, strict=True)))
    assert (answer.root, answer.prediction) == ("age", "yes")


def test_buy_computer_rules():
    rules = worked.tree(datasets.load("buy_computer"), "buys").answer.rules
    assert {(*(c.value for c in rule.conditions), rule.prediction) for rule in rules} == {
        ("<30", "no", "no"),
        ("<30", "yes", "yes"),
        ("31-40", "yes"),
        (">40", "fair", "yes"),
        (">40", "excellent", "no"),
    }


def test_buy_computer_naive_bayes():
    table = datasets.load("buy_computer")
    answer = worked.naive_bayes(table, "buys", CUSTOMER).answer
    assert answer.scores == near({"yes": 16 / 567, "no": 6 / 875})
    assert answer.posterior["yes"] == near(1000 / 1243)
    smoothed = worked.naive_bayes(table, "buys", CUSTOMER, alpha=1)
    assert smoothed.answer.posterior["yes"] == near(2401 / 3127)
    assert "2401/3127" in smoothed.to_text()


def test_temperature_root_and_its_tie():
    table = datasets.load("temperature")
    answer = worked.tree(table, "temperature").answer
    assert answer.scores == near({"wind": 0.1021871709, "humidity": 0.4082857823})
    table.loc[9] = ["strong", "normal", "hot"]
    tied = worked.tree(table, "temperature")
    assert tied.answer.root == "wind"
    assert "tie between wind and humidity" in tied.to_text()


@pytest.mark.parametrize(
    ("reading", "gain", "leaves"), [("M", 0.8631205686, 2), ("F", 0.4695652111, 3)]
)
def test_sport(reading, gain, leaves):
    answer = worked.tree(datasets.load("sport").replace("Fm", reading), "sport").answer
    others = {"eyes": 0.1695844297, "married": 0.005977711424, "hair": 0.005977711424}
    assert answer.scores == near(others | {"sex": gain})
    assert (answer.root, len(answer.rules)) == ("sex", leaves)


def test_six_advisers():
    answer = worked.vote(datasets.load("advisers")).answer
    assert (answer.majority, answer.tie, answer.accuracy) == near(
        (0.7299375, 0.1944125, 0.82714375)
    )
    assert (answer.someone_right, answer.weighted_accuracy) == near((0.9992125, 0.85348125))
    assert (answer.unanimous, answer.right_if_unanimous) == near((0.10828125, 273 / 275))


def test_five_points():
    answer = worked.kmeans(datasets.load("five_points"), ["A", "C"]).answer
    assert answer.centers == near(np.array([[8 / 3, 5 / 3], [5 / 4, 3 / 4]]))
    assert (answer.labels.tolist(), answer.sse, answer.passes) == (
        [0, 0, 1, 0, 1],
        near(19 / 12),
        2,
    )


@pytest.mark.parametrize(
    ("rows", "sse"), [([0], 3700 / 17), ([0, 10], 479 / 7), ([0, 5, 10], 568 / 35)]
)
def test_elbow_points(rows, sse):
    points = datasets.load("elbow_points")
    assert worked.kmeans(points, points.iloc[rows]).answer.sse == near(sse)


def test_rule_metrics():
    baskets = map(set, ["ABC", "ACD", "BCD", "ADE", "BCE"])
    rules = worked.apriori(baskets, min_count=1, min_confidence=0).answer.rules
    found = {(r.antecedent, r.consequent): (r.support, r.confidence, r.lift) for r in rules}
    assert found[frozenset("A"), frozenset("D")] == near((2 / 5, 2 / 3, 10 / 9))
    assert found[frozenset("C"), frozenset("A")] == near((2 / 5, 1 / 2, 5 / 6))
    assert found[frozenset("A"), frozenset("C")] == near((2 / 5, 2 / 3, 5 / 6))
    assert found[frozenset("BC"), frozenset("A")] == near((1 / 5, 1 / 3, 5 / 9))


@pytest.mark.parametrize("join", ["prefix", "any"])
def test_apriori_by_hand(join):
    solution = worked.apriori(DIGIT_BASKETS, min_support=0.4, min_confidence=0.6, join=join)
    counts = {1: 3, 2: 3, 3: 4, 5: 4, 13: 3, 15: 2, 23: 2, 25: 3, 35: 3, 135: 2, 235: 2}
    assert solution.answer.itemsets == {frozenset(map(int, str(k))): n for k, n in counts.items()}
    assert (len(solution.answer.rules), len(solution.answer.rejected)) == (16, 6)
    assert pd.Series([rule.support for rule in solution.answer.rules]).eq(0.4).sum() == 10
    assert ("{1, 2, 5}" in solution.to_text()) == (join == "any")


def test_five_detector_from_its_published_counts():
    metrics = worked.confusion(tn=53057, fp=1522, fn=1325, tp=4096).answer.metrics
    assert (metrics["precision"], metrics["recall"]) == near((0.7290850837, 0.7555801513))
    assert (metrics["f1"], metrics["accuracy"]) == near((0.7420962044, 0.95255))
