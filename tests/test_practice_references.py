"""Each kind is solved again from its printed question alone, by a library or by brute force."""

import os
import re
from itertools import combinations, product
from math import prod

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import optimize, special, stats
from scipy.cluster import hierarchy
from scipy.spatial import distance
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Lasso
from sklearn.model_selection import KFold, ParameterGrid, RepeatedKFold
from sklearn.naive_bayes import CategoricalNB
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from statsmodels.tsa.arima_process import arma2ma

from course_lib import practice
from course_lib.solution import Math, Table, Text
from course_lib.solution.as_text import inline

SEEDS = range(int(os.environ.get("PRACTICE_SEEDS", 12)))


class Question:
    """The words of a question, the numbers in them, and its table."""

    def __init__(self, problem):
        blocks = problem.question.blocks[:-1]
        parts = [
            b.text if isinstance(b, Text) else inline(b.parts)
            for b in blocks
            if isinstance(b, Text | Math)
        ]
        self.text = " ".join(parts).replace("−", "-")
        found = re.findall(r"(?:- ?)?[0-9]+(?:\.[0-9]+)?", self.text)
        self.numbers = [float(each.replace(" ", "")) for each in found]
        for table in (b for b in blocks if isinstance(b, Table)):
            self.table = pd.DataFrame(table.rows, columns=table.header)

    def values(self, start=1, stop=None):
        cells = self.table.iloc[:, start:stop].to_numpy(dtype=str)
        return np.char.replace(cells, "−", "-").astype(float)

    def column(self, place):
        return self.table.iloc[:, place].tolist()

    def find(self, pattern):
        return re.search(pattern, self.text)[1]


def naive_bayes(q):
    query = [q.find(rf"{name} = (\w+)") for name in q.table.columns[:2]]
    codes = np.array([pd.factorize(np.array([*q.column(i), query[i]]))[0] for i in (0, 1)]).T
    model = CategoricalNB(alpha=1 if "Add 1" in q.text else 1e-12).fit(codes[:-1], q.column(2))
    return model.predict_proba(codes[-1:])[0, 1]


def confusion(q):
    score = getattr(metrics, q.find(r"What is the (\w+)").lower() + "_score")
    return score([0, 0, 1, 1], [0, 1, 0, 1], sample_weight=q.values().ravel())


def auc(q):
    actual = [label == q.find(r'"(\w+)"') for label in q.column(1)]
    return metrics.roc_auc_score(actual, q.values(0, 1).ravel())


def knn_mean(q):
    *query, k = q.numbers
    return KNeighborsRegressor(int(k)).fit(q.values(1, 3), q.values(3).ravel()).predict([query])[0]


def fold_arithmetic(q):
    if "grid" in q.text:
        a, b, k, repeats = map(int, q.numbers)
        folds = RepeatedKFold(n_splits=k, n_repeats=repeats).get_n_splits()
        return len(ParameterGrid({"a": range(a), "b": range(b)})) * folds + 1
    n, percent, k = map(int, q.numbers)
    [size] = {len(train) for train, _ in KFold(k).split(range(n - n * percent // 100))}
    return size


def soft_threshold(q):
    (intercept, *_, penalty), (b, row) = q.numbers, q.values().T
    design = np.array(list(product([-1.0, 1.0], repeat=4)))  # standardised and uncorrelated
    return Lasso(penalty).fit(design, intercept + design @ b).predict([row])[0]


def logistic_step(q):
    x, y = q.values(0).T
    up, down = (metrics.log_loss(y, special.expit(b * x)) for b in (1e-5, -1e-5))
    return -q.numbers[-1] * (up - down) / 2e-5


def mailing_lift(q):
    bought = np.concatenate([np.arange(size) < buyers for size, buyers in q.values()])
    contacted = np.arange(len(bought)) < round(len(bought) * q.numbers[-1] / 100)
    return metrics.precision_score(bought, contacted) / bought.mean()


def svm_margin(q):
    model = SVC(kernel="linear", C=1e6, tol=1e-10).fit(q.values(1, 3), q.values(3).ravel())
    assert set(model.support_) == {0, 1, 2}
    return 2 / np.linalg.norm(model.coef_)


def multiclass_votes(q):
    scores = q.values(2).ravel()
    [winner] = pd.Series(np.where(scores > 0, q.column(0), q.column(1))).mode()
    return winner


def gain(q):
    return metrics.mutual_info_score(None, None, contingency=q.values().astype(int)) / np.log(2)


def gini_split(q):
    stump = DecisionTreeClassifier().fit([[0], [0], [1], [1]], [0, 1, 0, 1], q.values().ravel())
    return np.average(stump.tree_.impurity[1:], weights=stump.tree_.weighted_n_node_samples[1:])


def majority_vote(q):
    p = q.values().ravel()
    outcomes = (right for right in product([False, True], repeat=3) if sum(right) >= 2)
    return sum(prod(np.where(right, p, 1 - p)) for right in outcomes)


def adaboost_weight(q):
    weights = np.full(len(q.table), 1 / len(q.table))
    stumps = re.findall(r"if (\w+) ≤ ([\d.]+) then (\w+), else (\w+)", q.text)
    assert len(stumps) == 2
    for name, cut, low, high in stumps:
        wrong = np.where(q.table[name].astype(float) <= float(cut), low, high) != q.column(3)
        weights[wrong] *= weights[~wrong].sum() / weights[wrong].sum()
        weights /= weights.sum()
    return weights[int(q.find(r"of row (\d+)")) - 1]


def kmeans_sse(q):
    points = q.values()
    labels = metrics.pairwise_distances_argmin(points, points[:2])
    return sum(points[labels == c].var(axis=0).sum() * (labels == c).sum() for c in (0, 1))


def fuzzy_membership(q):
    one, two = distance.cdist(q.values()[:1], q.values()[1:], "sqeuclidean")[0]
    return optimize.minimize_scalar(lambda u: u**2 * one + (1 - u) ** 2 * two).x


def linkage_height(q):
    return hierarchy.linkage(distance.squareform(q.values()), q.find(r"by (\w+) linkage"))[2, 2]


def rule(q):
    baskets = np.repeat(q.column(0), q.values().ravel().astype(int))
    left, right = (
        np.array([set(side.split(", ")) <= set(basket.split(", ")) for basket in baskets])
        for side in re.findall(r"\{(.*?)\}", q.text)
    )
    return right[left].mean() / (right.mean() if "lift" in q.text else 1)


def frequent_itemsets(q):
    baskets, percent = q.column(1), q.numbers[-1]
    return frozenset(
        a + b
        for a, b in combinations("ABCDE", 2)
        if 100 * sum(a in each and b in each for each in baskets) >= percent * len(baskets)
    )


def arma_forecast(q):
    _, _, c, phi, _, theta, _, value, forecast = q.numbers
    mean, response = c / (1 - phi), arma2ma([1, -phi], [1, theta], 3)
    # Yesterday's forecast for that day, revised by the effect of today's surprise.
    return mean + phi**2 * (forecast - mean) + response[2] * (value - forecast)


def tfidf_weight(q):
    vectoriser = CountVectorizer()
    counts = vectoriser.fit_transform(q.column(1)).toarray()
    term, row = vectoriser.vocabulary_[q.find(r'"(\w+)"')], int(q.find(r"in D(\d)")) - 1
    return counts[row, term] / counts[row].sum() * -np.log2((counts[:, term] > 0).mean())


def graph(q, kind=nx.Graph):
    return kind({node: ends.split(", ") for node, ends in q.table.to_numpy()})


def pagerank_pass(q):
    network = graph(q, nx.DiGraph)
    matrix = nx.google_matrix(network, alpha=q.numbers[-1])
    return matrix.mean(axis=0)[list(network).index(q.find(r"rank of (\w)"))]


REFERENCES = {
    "naive-bayes": naive_bayes,
    "naive-bayes-smoothed": naive_bayes,
    "precision-recall": confusion,
    "f1-score": confusion,
    "mailing-lift": mailing_lift,
    "auc": auc,
    "distance": lambda q: distance.minkowski(*q.values(), p=2 if "Euclidean" in q.text else 1),
    "knn-mean": knn_mean,
    "nearest-row": lambda q: q.column(0)[distance.cdist([q.numbers], q.values()).argmin()],
    "fold-arithmetic": fold_arithmetic,
    "least-squares": lambda q: stats.linregress(*q.values(0).T).slope,
    "soft-threshold": soft_threshold,
    "logistic-probability": lambda q: special.expit(np.dot(q.numbers[:3], [1, *q.numbers[3:]])),
    "logistic-step": logistic_step,
    "svm-margin": svm_margin,
    "rbf-kernel": lambda q: metrics.pairwise.rbf_kernel(q.values(), gamma=q.numbers[0])[0, 1],
    "svm-multiclass-votes": multiclass_votes,
    "entropy": lambda q: stats.entropy(q.values().ravel(), base=2),
    "information-gain": gain,
    "gain-ratio": lambda q: gain(q) / stats.entropy(q.values().sum(axis=1), base=2),
    "gini-split": gini_split,
    "majority-vote": majority_vote,
    "adaboost-weight": adaboost_weight,
    "kmeans-sse": kmeans_sse,
    "fuzzy-membership": fuzzy_membership,
    "linkage-height": linkage_height,
    "rule-confidence": rule,
    "rule-lift": rule,
    "frequent-itemsets": frequent_itemsets,
    "arma-forecast": arma_forecast,
    "differencing": lambda q: pd.Series(q.values().ravel()).diff(4).diff()[int(q.numbers[-1]) - 1],
    "tfidf-weight": tfidf_weight,
    "cosine-similarity": lambda q: metrics.pairwise.cosine_similarity(q.values())[0, 1],
    "closeness": lambda q: nx.closeness_centrality(graph(q))[q.find(r"closeness of (\w)")],
    "betweenness": lambda q: nx.betweenness_centrality(graph(q))[q.find(r"betweenness of (\w)")],
    "pagerank-pass": pagerank_pass,
}


@pytest.mark.parametrize("kind", practice.kinds())
def test_the_answer_agrees_with_a_reference(kind):
    for seed in SEEDS:
        problem = practice.problem(kind, seed)
        expected = REFERENCES[kind](Question(problem))
        assert problem.check(expected), seed
        if isinstance(problem.answer, float):
            assert problem.answer == pytest.approx(expected, rel=1e-5), seed
