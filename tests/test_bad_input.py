"""Each mistake gets a message that names its cause."""

import re

import numpy as np
import pandas as pd
import pytest

from course_lib import datasets, frequent_itemsets, worked
from course_lib.errors import InputError

WEATHER, TISSUE, FIVE = map(datasets.load, ["weather", "tissue", "five_points"])
XOR = {"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "y": list("nyyn")}
GAPPY = WEATHER.assign(outlook=WEATHER["outlook"].mask(WEATHER.index == 2))
HOURS = {"hours": range(1, 8), "sleep": [7, 6, 8, 5, 7, 6, 9], "y": list("nnynyyy")}
MISTAKES = [
    ('No column "Play".*Did you mean "play"', lambda: worked.tree(WEATHER, "Play")),
    ('No column "outlok"', lambda: worked.naive_bayes(WEATHER, "play", {"outlok": "sunny"})),
    (
        'No value "foggy".*sunny, overcast',
        lambda: worked.tree(WEATHER, "play", {"outlook": "foggy"}),
    ),
    ('Row 3 has a gap.*"outlook".*c45', lambda: worked.tree(GAPPY, "play")),
    ('Row 3 has a gap in "outlook", which is the target', lambda: worked.tree(GAPPY, "outlook")),
    ("single class", lambda: worked.tree(WEATHER.assign(play="yes"), "play")),
    ("single class", lambda: worked.roc([1, 1, 1], [0.2, 0.4, 0.5])),
    ("k is 5.*only 4 rows", lambda: worked.knn(TISSUE, "quality", (3, 7), k=5)),
    ("k is 6.*only 5 rows", lambda: worked.kmeans(FIVE, k=6)),
    ("k is 6.*only 5 rows", lambda: worked.hierarchical(FIVE, k=6)),
    ("whole number", lambda: worked.knn(TISSUE, "quality", (3, 7), k=2.5)),
    ("needs one for each", lambda: worked.knn(TISSUE, "quality", (3,))),
    ('Did you mean "euclidean"', lambda: worked.knn(TISSUE, "quality", (3, 7), metric="euclidian")),
    ("needs a number.*hamming", lambda: worked.knn(WEATHER, "play", WEATHER.iloc[0])),
    ("all zeros", lambda: worked.knn(TISSUE, "quality", (0, 0), metric="cosine")),
    (
        "no inverse",
        lambda: worked.knn(TISSUE.assign(strength=1), "quality", (3, 7), metric="mahalanobis"),
    ),
    ("not linearly separable", lambda: worked.svm(XOR, "y")),
    ("needs two classes", lambda: worked.svm(WEATHER, "outlook")),
    ("No stump does better", lambda: worked.adaboost(XOR, "y")),
    (
        '"twice".*follows from',
        lambda: worked.logistic(datasets.load("loan").eval("twice = 2 * savings"), "repaid"),
    ),
    ("Give 2 coefficients", lambda: worked.logistic(query={"x": 1}, coefficients=[1, 2, 3])),
    ("does not vary", lambda: worked.naive_bayes(TISSUE, "quality", (3, 7))),
    ("ID3 knows only categories", lambda: worked.tree(datasets.load("pima"), "onset")),
    ('"hours" counts the rows', lambda: worked.tree(HOURS, "y", algorithm="cart")),
    (
        'row 2 has "6o"',
        lambda: worked.tree({"x": ["5", "6o", "7", "8", "9"], "y": list("aabba")}, "y"),
    ),
    ("too large", lambda: worked.kmeans([1, np.inf, 3], k=2)),
    ("Write 70% as 0.7", lambda: worked.vote([70, 80, 90])),
    ("Write 40% as 0.4", lambda: worked.apriori([["a", "b"]], 40)),
    ("not a list of items", lambda: worked.apriori(["bread,jam"], 0.5)),
    ("for scores, use roc", lambda: worked.confusion([0, 1, 1], [0.2, 0.9, 1])),
    (
        "differs from the distance back",
        lambda: worked.hierarchical([[0, 1], [2, 0]], distances=True),
    ),
    ("would never part", lambda: worked.fuzzy_cmeans(FIVE, ["A", "A"])),
    ("two columns", lambda: worked.centrality([("a", "b", 3)])),
    ("is empty", lambda: worked.tree(WEATHER[:0], "play")),
    ("not a file name", lambda: worked.tree("weather.csv", "play")),
    ("at most 2,000 points", lambda: worked.hierarchical(np.zeros((2001, 2)))),
    ("No threshold helps", lambda: worked.apriori([range(40)] * 3, 0.5)),
    ("Give one threshold", lambda: frequent_itemsets([["a"]], 0.5, min_count=1)),
    ("no items in these baskets", lambda: frequent_itemsets([[], []], 0.5)),
    ("For quantities", lambda: frequent_itemsets(FIVE, 0.5)),
    ('Row 2 has a gap in "x1"', lambda: worked.centrality([("a", "b"), (None, "b")])),
    ("at least two nodes", lambda: worked.centrality([("a", "a")])),
    ("Give the starting centres", lambda: worked.kmeans(FIVE)),
    ("k is 3, but 2 centres", lambda: worked.kmeans(FIVE, ["A", "C"], k=3)),
    ('No row "Z"', lambda: worked.kmeans(FIVE, ["A", "Z"])),
    ("at most 100 clusters", lambda: worked.kmeans(np.arange(400.0).reshape(200, 2), k=101)),
    ("shares that add up to 1", lambda: worked.fuzzy_cmeans(FIVE, memberships=[[1, 1]] * 5)),
    ("needs Euclidean", lambda: worked.hierarchical(FIVE, "ward", metric="manhattan")),
    ("needs a query", lambda: worked.knn(TISSUE, "quality")),
    ("has no mean", lambda: worked.knn(TISSUE, "quality", (3, 7), predict="mean")),
    ("A query is one row", lambda: worked.knn(TISSUE, "quality", TISSUE)),
    ("no value for b", lambda: worked.adaboost(XOR | {"y": list("nnny")}, "y", {"a": 1})),
    ('asks about "humidity"', lambda: worked.tree(WEATHER, "play", {"outlook": "sunny"})),
    ("ccp_alpha is for", lambda: worked.tree(WEATHER, "play", ccp_alpha=0.1)),
    ("list of numbers", lambda: worked.logistic(query={"x": 1}, coefficients="1, 2")),
    ("3 actual classes, but 2", lambda: worked.confusion([0, 1, 1], [0, 1])),
    ("at least two", lambda: worked.tfidf(["one text"])),
    ("Document D2 is None", lambda: worked.tfidf(["a text", None])),
    ("Two columns are called", lambda: worked.kmeans(FIVE[["x", "x"]], k=2)),
]


@pytest.mark.parametrize(("message", "mistake"), MISTAKES, ids=[message for message, _ in MISTAKES])
def test_the_message_names_the_cause(message, mistake):
    with pytest.raises(InputError, match=message):
        mistake()


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize("labels", [{"Day": [f"D{n}" for n in range(14)]}, {"RID": range(1, 15)}])
def test_a_row_number_is_set_aside_and_named(labels, algorithm):
    solution = worked.tree(pd.DataFrame(labels).join(WEATHER), "play", algorithm=algorithm)
    assert solution.answer == worked.tree(WEATHER, "play", algorithm=algorithm).answer
    assert f'"{next(iter(labels))}" is different in every row' in solution.to_text()


def test_a_column_that_counts_can_be_asked_for():
    assert worked.tree(HOURS, "y", algorithm="cart", columns=["hours"]).answer.root == "hours"


def test_spellings_are_merged_and_the_solution_says_so():
    messy = WEATHER.copy()
    messy.loc[2, ["outlook", "play"]] = [" Overcast.", "Yes"]
    before = messy.copy()
    solution = worked.tree(messy, "play", {"outlook": "OVERCAST"})
    assert solution.answer == worked.tree(WEATHER, "play", {"outlook": "overcast"}).answer
    assert '"Yes" as "yes"' in solution.to_text()
    assert messy.equals(before)
    assert worked.apriori([["Milk", "milk"], ["milk"]], 1).answer.itemsets == {
        frozenset(["Milk"]): 2
    }


def test_a_zero_count_is_explained():
    solution = worked.naive_bayes(WEATHER, "play", {"outlook": "overcast"})
    assert solution.answer.posterior == {"no": 0, "yes": 1}
    assert "no row of class no has outlook = overcast" in solution.to_text()


def test_an_exploding_search_names_a_threshold_that_works():
    table = pd.DataFrame(np.random.default_rng(0).random((200, 30)) < 0.6)
    with pytest.raises(InputError, match="Try min_count") as caught:
        worked.apriori(table, 0.01)
    count, support = re.search(
        r"min_count=(\d+) \(min_support=([\d.]+)", str(caught.value)
    ).groups()
    found = worked.apriori(table, float(support)).answer.itemsets
    assert len(found) == len(frequent_itemsets(table, min_count=int(count))) > 30
