"""Right methods pass however they round, and wrong methods fail.

Each method works from the printed question alone. A right one takes `r`, which rounds one step.
`python tests/test_practice_rounding.py` prints each kind's worst rates.
"""

import os
import random
import re
import sys
from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, partial
from itertools import combinations, groupby, permutations
from math import exp, log, log2, log10, prod, sqrt

import networkx as nx
import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial import distance
from sklearn import metrics
from sklearn.cluster import KMeans
from test_practice_references import REFERENCES, Question, graph

from course_lib import practice
from course_lib.practice.draft import Draft, Redraw

SEEDS = range(int(os.environ.get("PRACTICE_SEEDS", 20)))
RIGHT, WRONG = {}, {}


def right(*kinds):
    return lambda methods: RIGHT.update(dict.fromkeys(kinds, methods)) or methods


def wrong(*kinds):
    return lambda methods: WRONG.update(dict.fromkeys(kinds, methods)) or methods


def half_up(value, places):
    return float(Decimal(f"{value:.11f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP))


def unrounded(value):
    return value


def bayes_counts(q):
    """For yes and then no: the class's size, and how many of it match the query in each column."""
    names, classes = q.table.columns[:2], q.table.iloc[:, 2].to_numpy()
    matches = np.array([q.table[name] == q.find(rf"{name} = (\w+)") for name in names])
    found = [((classes == c).sum(), *matches[:, classes == c].sum(axis=1)) for c in ("yes", "no")]
    return found, [q.table[name].nunique() for name in names], matches.all(axis=0), classes


@right("naive-bayes", "naive-bayes-smoothed")
def bayes_routes(q, r):
    (found, (u, v), *_), add, n = bayes_counts(q), "Add 1" in q.text, len(q.table)
    factors = [
        (r(size / n), r((a + add) / (size + add * u)), r((b + add) / (size + add * v)))
        for size, a, b in found
    ]
    scores = {
        "one product": [r(p * a * b) for p, a, b in factors],
        "prior first": [r(r(p * a) * b) for p, a, b in factors],
        "prior last": [r(p * r(a * b)) for p, a, b in factors],
        "scores not rounded": [p * a * b for p, a, b in factors],
        "logarithms": [r(exp(sum(r(log(f)) for f in each))) for each in factors],
    }
    odds = r(prod(r(yes / no) for yes, no in zip(*factors, strict=True)))
    return {name: yes / (yes + no) for name, (yes, no) in scores.items()} | {
        "odds": odds / (1 + odds)
    }


@wrong("naive-bayes", "naive-bayes-smoothed")
def bayes_errors(q):
    (found, (u, v), same, classes), add, n = bayes_counts(q), int("Add 1" in q.text), len(q.table)

    def posterior(score):
        yes, no = (score(*each) for each in found)
        return yes / (yes + no)

    def smoothed(s, a, b, top=add, first=add * u, second=add * v):
        return s * (a + top) / (s + first) * (b + top) / (s + second)

    errors = {
        "no priors": posterior(lambda s, a, b: smoothed(s, a, b) / s),
        "the prior": found[0][0] / n,
        "shares of all rows": posterior(lambda s, a, b: s * (a + add) * (b + add)),
        "first column alone": posterior(lambda s, a, b: s * (a + add) / (s + add * u)),
        "second column alone": posterior(lambda s, a, b: s * (b + add) / (s + add * v)),
        "matching rows": (classes[same] == "yes").mean() if same.any() else 0,
    }
    if not add:
        (s, a, b), (_, c, d) = found
        return errors | {
            "smoothed": posterior(partial(smoothed, top=1, first=u, second=v)),
            "over the marginals": smoothed(s, a, b) * n / ((a + c) * (b + d)),
        }
    return errors | {
        "smoothed priors": posterior(lambda s, a, b: smoothed(s, a, b) * (s + 1) / s),
        "totals grow by 1": posterior(partial(smoothed, first=1, second=1)),
        "totals grow by 2": posterior(partial(smoothed, first=2, second=2)),
        "totals grow by 3": posterior(partial(smoothed, first=3, second=3)),
        "only the zero": posterior(
            lambda s, a, b: s * (a / s or 1 / (s + u)) * (b / s or 1 / (s + v))
        ),
    }


@right("precision-recall")
def precision_routes(q, r):
    (_, fp), (fn, tp) = q.values()
    missed = fp if "the precision" in q.text else fn
    return {"counts": tp / (tp + missed), "complement": 1 - r(missed / (tp + missed))}


@right("f1-score")
def f1_routes(q, r):
    (_, fp), (fn, tp) = q.values()
    p, s = r(tp / (tp + fp)), r(tp / (tp + fn))
    return {
        "one step": 2 * p * s / (p + s),
        "product": 2 * r(p * s) / (p + s),
        "doubled product": r(2 * p * s) / (p + s),
        "doubled last": 2 * r(r(p * s) / (p + s)),
        "reciprocals": 2 / (r(1 / p) + r(1 / s)),
        "mean reciprocal": 1 / r((r(1 / p) + r(1 / s)) / 2),
    }


@wrong("precision-recall", "f1-score")
def confusion_errors(q):
    (tn, fp), (fn, tp) = q.values()
    p, s, specificity, npv = tp / (tp + fp), tp / (tp + fn), tn / (tn + fp), tn / (tn + fn)
    scores = {
        "precision": p,
        "recall": s,
        "F1": 2 * p * s / (p + s),
        "specificity": specificity,
        "negative precision": npv,
        "accuracy": (tp + tn) / q.values().sum(),
    }
    if "F1" in q.text:
        scores["geometric mean"] = sqrt(p * s)
        scores["negative F1"] = 2 * tn / (2 * tn + fp + fn)
        scores["specificity for precision"] = 2 * specificity * s / (specificity + s)
    del scores[q.find(r"What is the (\w+)")]
    return scores


def ranking(q):
    return np.array(q.column(1)) == q.find(r'"(\w+)"'), q.values(0, 1).ravel()


@right("auc")
def auc_routes(q, r):
    hit, _ = ranking(q)
    tpr, fpr = ([0, *map(r, np.cumsum(each) / each.sum())] for each in (hit, ~hit))
    every = range(len(hit) + 1)
    corners = [0, *np.cumsum([len(list(run)) for _, run in groupby(hit)])]

    def trapezoids(stops):
        spans = zip(stops, stops[1:], strict=False)
        return sum(r((fpr[j] - fpr[i]) * r((tpr[i] + tpr[j]) / 2)) for i, j in spans)

    heights, width = np.array(tpr[1:])[~hit], r(1 / (~hit).sum())
    lengths, height = 1 - np.array(fpr[1:])[hit], r(1 / hit.sum())
    return {
        "trapezoids": trapezoids(every),
        "trapezoids between corners": trapezoids(corners),
        "equal columns": sum(r(width * each) for each in heights),
        "one width": width * sum(heights),
        "equal rows": sum(r(height * each) for each in lengths),
        "area above": 1 - sum(r(width * (1 - each)) for each in heights),
        "mean share beaten": lengths.mean(),
    }


@wrong("auc")
def auc_errors(q):
    hit, scores = ranking(q)
    return {
        "one threshold's curve": metrics.roc_auc_score(hit, scores > 0.5),
        "accuracy": np.mean(hit == (scores > 0.5)),
        "average precision": metrics.average_precision_score(hit, scores),
        "mean score of the positives": scores[hit].mean(),
    }


@right("distance")
def distance_routes(q, r):
    gaps = np.subtract(*q.values())
    return {"direct": sqrt(r(gaps @ gaps)) if "Euclidean" in q.text else abs(gaps).sum()}


@wrong("distance")
def distance_errors(q):
    gaps = np.subtract(*q.values())
    return {
        "the other metric": np.linalg.norm(gaps, 1 if "Euclidean" in q.text else 2),
        "largest gap": abs(gaps).max(),
        "signed gaps": abs(gaps.sum()),
        "root of the gaps": sqrt(abs(gaps).sum()),
    }


@right("knn-mean")
def knn_routes(q, r):
    (*query, k), y = q.numbers, q.values(3).ravel()
    lengths = np.array([r(each) for each in distance.cdist([query], q.values(1, 3))[0]])
    first, last = (np.lexsort([way * np.arange(6), lengths])[: int(k)] for way in (1, -1))
    return {
        "ties to the first": y[first].mean(),
        "ties to the last": y[last].mean(),
        "shares": sum(r(each / k) for each in y[first]),
    }


@wrong("knn-mean")
def knn_errors(q):
    (*query, k), x, y = q.numbers, q.values(1, 3), q.values(3).ravel()

    def near(gaps, k=int(k), order=2):
        return np.argsort(np.linalg.norm(gaps, order, axis=1).round(9), kind="stable")[:k]

    gaps = x - query
    rows, lengths = near(gaps), np.linalg.norm(gaps, axis=1)
    return {
        "Manhattan": y[near(gaps, order=1)].mean(),
        "first column alone": y[near(gaps[:, :1])].mean(),
        "second column alone": y[near(gaps[:, 1:])].mean(),
        "scaled by range": y[near(gaps / np.ptp(x, axis=0))].mean(),
        "standardised": y[near(gaps / x.std(axis=0))].mean(),
        "one more neighbour": y[near(gaps, int(k) + 1)].mean(),
        "weighted by 1/d": np.average(y[rows], weights=1 / lengths[rows]),
        "weighted by 1/d²": np.average(y[rows], weights=1 / lengths[rows] ** 2),
    } | ({"median": np.median(y[rows])} if k > 2 else {})


@wrong("nearest-row")
def nearest_errors(q):
    gaps = q.values() - q.numbers
    sizes = {"Manhattan": abs(gaps).sum(axis=1), "east": abs(gaps[:, 0]), "north": abs(gaps[:, 1])}
    sizes["signed gaps"] = abs(gaps.sum(axis=1))
    return {name: q.column(0)[each.argmin()] for name, each in sizes.items()}


@right("fold-arithmetic", "differencing", "soft-threshold")
def nothing_to_round(q, r):
    return {"direct": REFERENCES[q.kind](q)}


@wrong("fold-arithmetic")
def fold_errors(q):
    if "grid" in q.text:
        a, b, k, repeats = q.numbers
        return {
            "k − 1 fits": a * b * (k - 1) * repeats + 1,
            "a last fit for each pairing": a * b * (k * repeats + 1),
            "folds plus repeats": a * b * (k + repeats) + 1,
        }
    n, percent, k = q.numbers
    return {"a fold of all rows": n - n * percent / 100 - n / k, "no test set": n - n / k}


@right("least-squares")
def slope_routes(q, r):
    x, y = q.values(0).T
    dx, dy = x - r(x.mean()), y - r(y.mean())
    routes = {"raw sums": (r(x @ y / 5) - r(x.mean() * y.mean())) / r(x @ x / 5 - x.mean() ** 2)}
    for n in (4, 5):
        covariance, sx, sy = r(dx @ dy / n), r(sqrt(dx @ dx / n)), r(sqrt(dy @ dy / n))
        correlation = r(covariance / r(sx * sy))
        routes[f"covariance over {n}"] = covariance / r(sx**2)
        routes[f"correlation over {n}"] = correlation * r(sy / sx)
        routes[f"correlation times sy over {n}"] = r(correlation * sy) / sx
    return routes


@wrong("least-squares")
def slope_errors(q):
    x, y = q.values(0).T
    correlation = np.corrcoef(x, y)[0, 1]
    return {
        "correlation": correlation,
        "ratio of spreads": np.sign(correlation) * y.std() / x.std(),
        "x on y, inverted": 1 / np.polyfit(y, x, 1)[0],
        "mean of the steps": np.mean(np.diff(y) / np.diff(x)),
        "n against n − 1": np.cov(x, y)[0, 1] / x.var(),
    }


@wrong("soft-threshold")
def threshold_errors(q):
    base, penalty, (z, row) = q.numbers[0], q.numbers[-1], q.values().T
    weights = {
        "half the penalty": z - np.clip(z, -penalty / 2, penalty / 2),
        "twice the penalty": z - np.clip(z, -2 * penalty, 2 * penalty),
        "ridge": z / (1 + penalty),
        "hard threshold": z * (abs(z) > penalty),
        "always subtract": z - penalty,
        "subtract from those kept": (z - penalty) * (abs(z) > penalty),
        "negatives to zero": np.maximum(z - penalty, 0),
        "signs lost": np.maximum(abs(z) - penalty, 0),
        "small ones left": z - np.sign(z) * penalty * (abs(z) > penalty),
    }
    return {name: base + w @ row for name, w in weights.items()}


@right("logistic-probability")
def sigmoid_routes(q, r):
    z = r(np.dot(q.numbers[:3], [1, *q.numbers[3:]]))
    odds, (b0, b1, b2, x1, x2) = r(exp(z)), q.numbers
    by_terms = r(r(exp(b0)) * r(exp(b1 * x1)) * r(exp(b2 * x2)))
    by_ratios = r(r(exp(b0)) * r(r(exp(b1)) ** x1) * r(r(exp(b2)) ** x2))
    return {
        "sigmoid": 1 / (1 + r(exp(-z))),
        "odds": odds / (1 + odds),
        "a factor for each term": by_terms / (1 + by_terms),
        "odds ratios": by_ratios / (1 + by_ratios),
        "reciprocal of the odds": 1 / (1 + r(1 / odds)),
        "e as a number": 1 / (1 + r(r(exp(1)) ** -z)),
    }


@wrong("logistic-probability")
def sigmoid_errors(q):
    b, x = np.array(q.numbers[:3]), np.array([1, *q.numbers[3:]])
    return {
        "base 10": 1 / (1 + 10 ** -(b @ x)),
        "base 2": 1 / (1 + 2 ** -(b @ x)),
        "values swapped": 1 / (1 + exp(-b @ x[[0, 2, 1]])) if x[1] != x[2] else 0,
        "minus sign lost": 1 / (1 + exp(-(b * [1, 1, -1]) @ x)),
    }


@right("logistic-step")
def step_routes(q, r):
    (x, y), rate = q.values(0).T, q.numbers[-1]
    terms, n = (y - 0.5) * x, len(x)
    return {
        "mean slope": rate * r(terms.sum() / n),
        "rate over n": r(rate / n) * terms.sum(),
        "row by row": sum(r(rate * r(each / n)) for each in terms),
    }


@wrong("logistic-step")
def step_errors(q):
    (x, y), rate = q.values(0).T, q.numbers[-1]
    return {
        "the intercept's step": rate * np.mean(y - 0.5),
        "p = 0": rate * np.mean(y * x),
        "squared loss": rate * np.mean((y - 0.5) * x) / 4,
        "mean error times mean x": rate * np.mean(y - 0.5) * x.mean(),
        "the first row alone": rate * (y[0] - 0.5) * x[0],
    }


@right("svm-margin")
def margin_routes(q, r):
    points, y = q.values(1, 3)[:3], q.values(3).ravel()[:3]
    (a, b, c), w = points, np.linalg.solve(np.c_[points, np.ones(3)], y)[:2]
    (run, rise), (cx, cy) = b - a, c - a

    def width(w1, w2):
        return 2 / r(sqrt(r(r(w1) ** 2) + r(r(w2) ** 2)))

    slope, inverse = r(rise / run), r(run / rise)
    w1, w2 = r(2 / (cx - cy * inverse)), r(2 / (cy - cx * slope))
    foot = a + [r(r((c - a) @ (b - a) / (run**2 + rise**2)) * each) for each in b - a]
    alpha = [*map(r, np.linalg.solve(np.r_[points.T * y, [y]], [*w, 0]))]
    return {
        "w, then its length": 2 / r(np.hypot(*map(r, w))),
        "squares": width(*w),
        "twice the half": 2 * r(width(*w) / 2),
        "w₂ from w₁": width(w[0], -run * r(w[0]) / rise),
        "w₁ from w₂": width(-rise * r(w[1]) / run, w[1]),
        "substitute for w₂": width(w1, w1 * inverse),
        "substitute for w₁": width(w2 * slope, w2),
        "point to line": abs(run * cy - rise * cx) / r(np.hypot(run, rise)),
        "slope and intercept": abs(r(slope * cx) - cy) / r(sqrt(1 + r(slope**2))),
        "foot of the perpendicular": sqrt(sum(r(each**2) for each in c - foot)),
        "multipliers": width(*(alpha * y) @ points),
        "sum of the multipliers": 2 / r(sqrt(sum(alpha))),
    }


@wrong("svm-margin")
def margin_errors(q):
    points, y = q.values(1, 3)[:3], q.values(3).ravel()[:3]
    (a, b, c), w = points, np.linalg.solve(np.c_[points, np.ones(3)], y)
    return {
        "nearest pair": min(np.linalg.norm(c - a), np.linalg.norm(c - b)),
        "to the midpoint": np.linalg.norm(c - (a + b) / 2),
        "b in the length": 2 / np.linalg.norm(w),
        "sum for the length": 2 / abs(w[:2]).sum(),
    }


@right("rbf-kernel")
def kernel_routes(q, r):
    gamma, gaps = q.numbers[0], np.subtract(*q.values())
    return {
        "distance, squared": exp(-r(gamma * r(r(sqrt(gaps @ gaps)) ** 2))),
        "reciprocal": 1 / r(exp(gamma * gaps @ gaps)),
        "by σ": exp(-r(gaps @ gaps / (2 * r(r(sqrt(r(1 / (2 * gamma)))) ** 2)))),
        "column by column": prod(r(exp(-gamma * each**2)) for each in gaps),
    }


@wrong("rbf-kernel")
def kernel_errors(q):
    gamma, gaps = q.numbers[0], np.subtract(*q.values())
    return {
        "Manhattan": exp(-gamma * abs(gaps).sum()),
        "square of the sum": exp(-gamma * gaps.sum() ** 2),
        "γ squared too": exp(-(gamma**2) * gaps @ gaps),
        "the exponent": gamma * gaps @ gaps,
    }


@wrong("svm-multiclass-votes")
def vote_errors(q):
    net, won = defaultdict(float), defaultdict(float)
    for plus, minus, f in zip(q.column(0), q.column(1), q.values(2).ravel(), strict=True):
        net[plus], net[minus] = net[plus] + f, net[minus] - f
        won[plus if f > 0 else minus] += abs(f)
    return {
        "sum of the scores": max(net, key=net.get),
        "sum of the winning scores": max(won, key=won.get),
        "highest score": q.column(0)[q.values(2).argmax()],
    }


def entropies(r):
    """The ways to find an entropy from counts."""

    def by_terms(counts, logarithm):
        shares = [r(k / sum(counts)) for k in counts if k]
        return -sum(r(p * r(logarithm(p))) for p in shares)

    def by_counts(counts):
        n = sum(counts)
        return r((r(n * r(log2(n))) - sum(r(k * r(log2(k))) for k in counts if k)) / n)

    def by_fractions(counts):
        return sum(r(k / sum(counts) * r(log2(sum(counts) / k))) for k in counts if k)

    return {
        "log₂": lambda c: by_terms(c, log2),
        "ln over ln 2": lambda c: by_terms(c, lambda p: r(log(p)) / r(log(2))),
        "log₁₀ over log₁₀ 2": lambda c: by_terms(c, lambda p: r(log10(p)) / r(log10(2))),
        "nats, then bits": lambda c: r(by_terms(c, log) / r(log(2))),
        "base 10, then bits": lambda c: r(by_terms(c, log10) / r(log10(2))),
        "counts": by_counts,
        "fractions": by_fractions,
        "terms only": lambda c: -sum(r(k / sum(c) * log2(k / sum(c))) for k in c if k),
    }


def bits(counts):
    return entropies(unrounded)["log₂"](counts)


def gini(counts):
    return 1 - sum((counts / sum(counts)) ** 2)


def branch_means(table, measure, r):
    parts = [(row.sum(), measure(row)) for row in table]
    return {
        "shares": sum(r(r(size / table.sum()) * value) for size, value in parts),
        "fractions": sum(r(size * value / table.sum()) for size, value in parts),
        "sizes": r(sum(r(size * value) for size, value in parts) / table.sum()),
    }


def after(table, measure):
    return branch_means(table, measure, unrounded)["shares"]


@right("entropy")
def entropy_routes(q, r):
    return {name: way(q.values().ravel()) for name, way in entropies(r).items()}


@wrong("entropy")
def entropy_errors(q):
    counts = q.values().ravel()
    return {
        "equal classes": log2(3),
        "base 3": bits(counts) / log2(3),
        "largest against the rest": bits([counts.max(), counts.sum() - counts.max()]),
        "unweighted logarithms": -np.log2(counts / counts.sum()).mean(),
    }


@right("information-gain", "gain-ratio")
def gain_routes(q, r):
    table = q.values()
    return {
        f"{name}, {weights}": (way(table.sum(axis=0)) - left)
        / (way(table.sum(axis=1)) if "ratio" in q.text else 1)
        for name, way in entropies(r).items()
        for weights, left in branch_means(table, way, r).items()
    }


@wrong("information-gain", "gain-ratio")
def gain_errors(q):
    table = q.values()
    before, left, split = bits(table.sum(axis=0)), after(table, bits), bits(table.sum(axis=1))
    gains = {
        "one bit before": 1 - left,
        "Gini": gini(table.sum(axis=0)) - after(table, gini),
        "unweighted": before - np.mean([*map(bits, table)]),
        "what is left": left,
        "nats": (before - left) * log(2),
    }
    if "ratio" not in q.text:
        return gains | {"gain ratio": (before - left) / split}
    return {name: gain / split for name, gain in gains.items()} | {
        "equal branches": (before - left) / log2(3),
        "split information in nats": (before - left) / (split * log(2)),
        "over what is left": (before - left) / left,
    }


@right("gini-split")
def gini_routes(q, r):
    ways = {
        "squares": lambda c: 1 - sum(r(r(k / c.sum()) ** 2) for k in c),
        "squared fractions": lambda c: 1 - sum(r((k / c.sum()) ** 2) for k in c),
        "2pq": lambda c: 2 * r(r(c[0] / c.sum()) * r(c[1] / c.sum())),
        "Σ p(1 − p)": lambda c: sum(r(r(k / c.sum()) * (1 - r(k / c.sum()))) for k in c),
    }
    return {
        f"{name}, {weights}": value
        for name, way in ways.items()
        for weights, value in branch_means(q.values(), way, r).items()
    }


@wrong("gini-split")
def gini_errors(q):
    table = q.values()
    return {
        "before the split": gini(table.sum(axis=0)),
        "entropy": after(table, bits),
        "error rate": table.min(axis=1).sum() / table.sum(),
        "columns as branches": after(table.T, gini),
        "weights swapped": np.average([*map(gini, table)], weights=table.sum(axis=1)[::-1]),
        "weighted by class": np.average([*map(gini, table)], weights=table.sum(axis=0)),
    }


@right("majority-vote")
def majority_routes(q, r):
    def two_or_more(a, b, c, times):
        return times(a, b, c) + times(a, b, 1 - c) + times(a, 1 - b, c) + times(1 - a, b, c)

    a, b, c = p = q.values().ravel()
    return {
        "four cases": two_or_more(*p, lambda x, y, z: r(x * y * z)),
        "two factors at a time": two_or_more(*p, lambda x, y, z: r(r(x * y) * z)),
        "1 less the errors": 1 - two_or_more(*(1 - p), lambda x, y, z: r(r(x * y) * z)),
        "pairs": r(a * b) + r(a * c) + r(b * c) - 2 * r(r(a * b) * c),
        "the third decides": r(a * b) + r(c * (r(a * (1 - b)) + r(b * (1 - a)))),
    }


@wrong("majority-vote")
def majority_errors(q):
    p = q.values().ravel()
    return {
        "mean accuracy, equal voters": 3 * p.mean() ** 2 - 2 * p.mean() ** 3,
        "median accuracy, equal voters": 3 * np.median(p) ** 2 - 2 * np.median(p) ** 3,
        "mean accuracy": p.mean(),
        "best voter": p.max(),
    }


def boosted(q, r, update):
    """The asked row's weight, where `update` gives the factors for wrong and right rows."""
    weights = np.full(len(q.table), r(1 / len(q.table)))
    for name, cut, low, high in re.findall(r"if (\w+) ≤ ([\d.]+) then (\w+), else (\w+)", q.text):
        missed = np.where(q.table[name].astype(float) <= float(cut), low, high) != q.column(3)
        factors = update(weights[missed].sum(), missed)
        kept = cache(r)  # equal weights are worked out once
        grown = [kept(each) for each in weights * np.where(missed, *factors)]
        weights = np.array([kept(each / sum(grown)) for each in grown])
    return weights[int(q.find(r"of row (\d+)")) - 1]


@right("adaboost-weight")
def boosting_routes(q, r):
    def say(error):
        return r(r(log(r((1 - error) / error))) / 2)

    updates = {
        "both ways": lambda e, _: (r(exp(say(e))), r(exp(-say(e)))),
        "square roots": lambda e, _: (r(sqrt(r((1 - e) / e))), r(sqrt(r(e / (1 - e))))),
        "grow the wrong": lambda e, _: (r(exp(r(log(r((1 - e) / e))))), 1),
        "shrink the right": lambda e, _: (1, r(e / (1 - e))),
        "halves": lambda e, _: (1 / (2 * e), 1 / (2 * (1 - e))),
    }
    return {name: boosted(q, r, update) for name, update in updates.items()}


@wrong("adaboost-weight")
def boosting_errors(q):
    updates = {
        "no half, both ways": lambda e, _: ((1 - e) / e, e / (1 - e)),
        "half, one way": lambda e, _: (sqrt((1 - e) / e), 1),
        "backwards": lambda e, _: (e, 1 - e),
        "log₁₀": lambda e, _: (exp(log10((1 - e) / e)), 1),
        "log₂": lambda e, _: (exp(log2((1 - e) / e)), 1),
        "counted errors": lambda _, missed: (1 / missed.mean() - 1, 1),
    }
    return {name: boosted(q, unrounded, update) for name, update in updates.items()}


def clusters(q):
    labels = distance.cdist(q.values(), q.values()[:2]).argmin(axis=1)
    return [q.values()[labels == c] for c in (0, 1)]


@right("kmeans-sse")
def sse_routes(q, r):
    groups = [(g, np.array([*map(r, g.mean(axis=0))])) for g in clusters(q)]
    gaps = np.concatenate([g - centre for g, centre in groups])
    return {
        "each square": sum(r(each**2) for each in gaps.ravel()),
        "each point": sum(r(each @ each) for each in gaps),
        "distances, squared": sum(r(r(sqrt(r(x * x) + r(y * y))) ** 2) for x, y in gaps),
        "variances": sum(len(g) * r(v) for g, _ in groups for v in g.var(axis=0)),
        "pairs": sum(r(distance.pdist(g, "sqeuclidean").sum() / len(g)) for g, _ in groups),
    }


@wrong("kmeans-sse")
def sse_errors(q):
    points, groups = q.values(), clusters(q)
    centres = [g.mean(axis=0) for g in groups]
    return {
        "assigned again": distance.cdist(points, centres, "sqeuclidean").min(axis=1).sum(),
        "run to the end": KMeans(2, init=points[:2], n_init=1).fit(points).inertia_,
        "mean in each cluster": sum(g.var(axis=0).sum() for g in groups),
        "Manhattan": sum(abs(g - g.mean(axis=0)).sum() for g in groups),
    }


@right("fuzzy-membership")
def fuzzy_routes(q, r):
    squares = distance.cdist(q.values()[:1], q.values()[1:], "sqeuclidean")[0]
    near, far = (r(sqrt(each)) for each in squares)
    pulls = {
        "1/d²": [r(1 / each) for each in squares],
        "1/d² from d": [r(1 / r(d * d)) for d in (near, far)],
        "1/d, squared": [r(r(1 / d) ** 2) for d in (near, far)],
        "ratio of squares": [1, r(squares[0] / squares[1])],
        "ratio, squared": [1, r(r(near / far) ** 2)],
    }
    return {name: one / (one + two) for name, (one, two) in pulls.items()}


@wrong("fuzzy-membership")
def fuzzy_errors(q):
    def membership(metric, power):
        pulls = distance.cdist(q.values()[:1], q.values()[1:], metric)[0] ** -power
        return pulls[0] / pulls.sum()

    return {
        "1/d⁴": membership("euclidean", 4),
        "squared membership": membership("euclidean", 2) ** 2,
        "Manhattan": membership("cityblock", 2),
    }


@right("linkage-height")
def linkage_routes(q, r):
    linkage, known = q.find(r"by (\w+) linkage"), q.values()
    gaps = {frozenset([(i,), (j,)]): known[i, j] for i, j in combinations(range(5), 2)}
    for _ in range(2):
        a, b = closest = min(gaps, key=gaps.get)
        for c in set().union(*gaps) - closest:
            x, y = gaps.pop(frozenset([a, c])), gaps.pop(frozenset([b, c]))
            mean = r(len(a) * x / len(a + b)) + r(len(b) * y / len(a + b))
            gaps[frozenset([a + b, c])] = {"single": min(x, y), "complete": max(x, y)}.get(
                linkage, mean
            )
        del gaps[closest]
    return {"update the table": min(gaps.values()), "all pairs": REFERENCES[q.kind](q)}


@wrong("linkage-height")
def linkage_errors(q):
    gaps, asked = distance.squareform(q.values()), q.find(r"by (\w+) linkage")
    others = [name for name in ("single", "complete", "average", "weighted") if name != asked]
    return {f"{name} for {asked}": hierarchy.linkage(gaps, name)[2, 2] for name in others} | {
        f"third smallest for {asked}": np.sort(gaps)[2]
    }


def basket_counts(q):
    """The counts in the rows that hold the left side, the right side and both; and each alone."""
    left, right = (set(side.split(", ")) for side in re.findall(r"\{(.*?)\}", q.text))
    rows = [(set(items.split(", ")), int(count)) for items, count in q.table.to_numpy()]
    sides = (left, right, left | right)
    holding = [[k for items, k in rows if side <= items] for side in sides]
    return holding, [k for side in sides for items, k in rows if side == items], q.numbers[0]


@right("rule-confidence", "rule-lift")
def rule_routes(q, r):
    holding, _, n = basket_counts(q)
    x, y, xy = map(sum, holding)
    sx, sy, sxy = r(x / n), r(y / n), r(xy / n)
    if "confidence" in q.text:
        return {"counts": xy / x, "supports": sxy / sx}
    return {
        "confidence over support": r(xy / x) / sy,
        "confidence from supports": r(sxy / sx) / sy,
        "the reverse rule": r(xy / y) / sx,
        "supports": sxy / (sx * sy),
        "product of supports": sxy / r(sx * sy),
        "expected count": xy / r(x * y / n),
    }


@wrong("rule-confidence", "rule-lift")
def rule_errors(q):
    holding, (only_x, only_y, only_xy), n = basket_counts(q)
    x, y, xy = map(sum, holding)
    if "confidence" in q.text:
        return {
            "exact baskets": only_xy / only_x,
            "two rows": only_xy / (only_x + only_xy) if len(holding[0]) > 2 else 0,
            "either side": xy / (x + y - xy),
            "support of the right": y / n,
        }
    return {
        "exact baskets": only_xy * n / (only_x * only_y),
        "against the other baskets": xy / x / ((y - xy) / (n - x)),
        "right side twice": xy * n / y**2,
        "cosine": xy / sqrt(x * y),
    }


@wrong("frequent-itemsets")
def itemset_errors(q):
    baskets = [each.replace(", ", "") for each in q.column(1)]
    least, pairs = q.numbers[-1] * len(baskets) / 100, [*map("".join, combinations("ABCDE", 2))]
    return {
        "side by side only": {p for p in pairs if sum(p in b for b in baskets) >= least},
        "exact baskets": {p for p in pairs if baskets.count(p) >= least},
        "either item": {p for p in pairs if sum(bool({*p} & {*b}) for b in baskets) >= least},
    }


@right("arma-forecast")
def arma_routes(q, r):
    _, _, c, phi, _, theta, _, value, forecast = q.numbers
    mean, kick = r(c / (1 - phi)), r(theta * (value - forecast))
    return {
        "day by day": c + r(phi * (c + r(phi * value) + kick)),
        "about the mean": mean + r(phi * (r(phi * (value - mean)) + kick)),
        "closed form": mean + r(r(phi**2) * (value - mean)) + r(phi * kick),
    }


@wrong("arma-forecast")
def arma_errors(q):
    _, _, c, phi, _, theta, _, value, forecast = q.numbers
    shock = value - forecast
    first = c + phi * value + theta * shock
    return {
        "from today's forecast": c + phi * (first - phi * shock),
        "today's shock added": c + phi * (first + shock),
        "the change as a shock": c + phi * first + theta * (first - value),
        "constant once": phi * first,
    }


@wrong("differencing")
def differencing_errors(q):
    y, t = q.values().ravel(), int(q.numbers[-1]) - 1
    return {
        "period 3": y[t] - y[t - 3] - y[t - 1] + y[t - 4],
        "two ordinary": y[t] - 2 * y[t - 1] + y[t - 2],
        "one less the other": y[t - 1] - y[t - 4],
        "lag 5": y[t] - y[t - 5],
        "last sign wrong": y[t] - y[t - 4] - y[t - 1] - y[t - 5],
    }


def term_counts(q):
    texts, term = [each.split() for each in q.column(1)], q.find(r'"(\w+)"')
    words = texts[int(q.find(r"in D(\d)")) - 1]
    return words, words.count(term), len(texts), sum(term in each for each in texts)


@right("tfidf-weight")
def tfidf_routes(q, r):
    words, count, n, df = term_counts(q)
    idfs = {
        "log₂": r(log2(r(n / df))),
        "ln": r(r(log(r(n / df))) / r(log(2))),
        "log₁₀": r(r(log10(r(n / df))) / r(log10(2))),
        "difference": r(log2(n)) - r(log2(df)),
        "share of documents": -r(log2(r(df / n))),
    }
    return {name: r(count / len(words)) * idf for name, idf in idfs.items()}


@wrong("tfidf-weight")
def tfidf_errors(q):
    words, count, n, df = term_counts(q)
    tf, idf = count / len(words), log2(n / df)
    return {
        "distinct words": count / len(set(words)) * idf,
        "counted once": idf / len(words),
        "over the commonest": count / max(map(words.count, words)) * idf,
        "smoothed": tf * log2((1 + n) / (1 + df)),
        "the other documents": tf * log2(n / (df - 1)),
        "no logarithm": tf * n / df,
    }


@right("cosine-similarity")
def cosine_routes(q, r):
    a, b = q.values()
    one, two = r(sqrt(a @ a)), r(sqrt(b @ b))
    return {
        "lengths": a @ b / r(one * two),
        "one length at a time": r(a @ b / one) / two,
        "unit vectors": sum(r(r(x / one) * r(y / two)) for x, y in zip(a, b, strict=True)),
    }


@wrong("cosine-similarity")
def cosine_errors(q):
    a, b = q.values()
    return {
        "presence only": 1 - distance.cosine(np.sign(a), np.sign(b)),
        "shared words only": 1 - distance.cosine(a[a * b > 0], b[a * b > 0]),
        "lengths added": a @ b / (sqrt(a @ a) + sqrt(b @ b)),
        "Jaccard": np.mean(a * b > 0),
        "Tanimoto": a @ b / (a @ a + b @ b - a @ b),
    }


def steps_away(q):
    found = nx.shortest_path_length(graph(q), q.find(r"closeness of (\w)"))
    return np.array([each for each in found.values() if each])


@right("closeness")
def closeness_routes(q, r):
    steps = steps_away(q)
    return {"mean distance": 1 / r(steps.mean()), "scaled after": len(steps) * r(1 / steps.sum())}


@wrong("closeness")
def closeness_errors(q):
    steps = steps_away(q)
    return {
        "harmonic": np.mean(1 / steps),
        "degree": np.mean(steps == 1),
        "farthest node": 1 / steps.max(),
        "nodes for steps": 1 / (steps + 1).mean(),
    }


def path_counts(q):
    """For each pair of other nodes, its shortest paths through the node, and all of them."""
    network, node = graph(q), q.find(r"betweenness of (\w)")
    pairs = combinations(sorted(set(network) - {node}), 2)
    paths = [list(nx.all_shortest_paths(network, *pair)) for pair in pairs]
    return np.array([(sum(node in path for path in each), len(each)) for each in paths]).T


@right("betweenness")
def betweenness_routes(q, r):
    through, every = path_counts(q)
    total = sum(map(r, through / every))
    return {"divide": total / len(every), "scale": total * r(1 / len(every))}


@wrong("betweenness")
def betweenness_errors(q):
    through, every = path_counts(q)
    return {
        "paths pooled": through.sum() / every.sum(),
        "paths over pairs": through.mean(),
        "only sole routes": np.mean(through == every),
        "ordered pairs below": np.mean(through / every) / 2,
    }


def web(q):
    links = nx.to_numpy_array(graph(q, nx.DiGraph), q.column(0))
    return links, q.column(0).index(q.find(r"rank of (\w)")), len(links), q.numbers[-1]


@right("pagerank-pass")
def pagerank_routes(q, r):
    links, page, n, d = web(q)
    start, free, degrees = r(1 / n), r((1 - d) / n), links[links[:, page] > 0].sum(axis=1)
    column = [r(r(d * r(each)) + free) for each in links[:, page] / links.sum(axis=1)]
    return {
        "shares": free + r(d * sum(r(start / k) for k in degrees)),
        "each share damped": free + sum(r(d * r(start / k)) for k in degrees),
        "link matrix": r((1 - d) * start) + r(d * sum(r(start * r(1 / k)) for k in degrees)),
        "start taken out": free + r(d * start) * sum(r(1 / k) for k in degrees),
        "Google matrix": sum(r(start * each) for each in column),
    }


@wrong("pagerank-pass")
def pagerank_errors(q):
    links, page, n, d = web(q)
    shares, ranks = links / links.sum(axis=1)[:, None], np.full(n, 1 / n)
    for each in range(page + 1):
        ranks[each] = (1 - d) / n + d * ranks @ shares[:, each]
    received = {
        "links reversed": links[page] @ (1 / np.maximum(links.sum(axis=0), 1)),
        "its own links": links[page] @ (1 / links.sum(axis=1)),
        "split by its own links": links[:, page].sum() / links[page].sum(),
        "split by links in": links[:, page] @ (1 / np.maximum(links.sum(axis=0), 1)),
    }
    return {name: (1 - d + d * total) / n for name, total in received.items()} | {
        "updated in turn": ranks[page],
        "d as the jump": (d + (1 - d) * shares[:, page].sum()) / n,
    }


@right("mailing-lift")
def mailing_routes(q, r):
    (sizes, buyers), depth = q.values().T, q.numbers[-1] / 100
    top, base = round(5 * depth), r(buyers.sum() / sizes.sum())
    rates = [r(each) for each in buyers / sizes]
    return {
        "gain": r(buyers[:top].sum() / buyers.sum()) / depth,
        "each group's gain": sum(r(each / buyers.sum()) for each in buyers[:top]) / depth,
        "response rates": r(buyers[:top].sum() / sizes[:top].sum()) / base,
        "each group's rate": r(np.mean(rates[:top])) / r(np.mean(rates)),
        "each group's lift": np.mean([r(each / base) for each in rates[:top]]),
        "expected buyers": buyers[:top].sum() / r(base * sizes[:top].sum()),
    }


@wrong("mailing-lift")
def mailing_errors(q):
    buyers, top = q.values(2).ravel(), round(q.numbers[-1] / 20)
    return {
        "against the rest": buyers[:top].mean() / buyers[top:].mean(),
        "best group": buyers[0] / buyers.mean(),
        "a group too few": buyers[: top - 1].mean() / buyers.mean(),
        "a group too many": buyers[: top + 1].mean() / buyers.mean(),
    }


@cache
def dealt(kind):
    """Each seed's problem, its question, and the places that its last block names."""
    found = []
    for seed in SEEDS:
        problem = practice.problem(kind, seed)
        question = Question(problem)
        question.kind = kind
        places = re.findall(r"(\d) decimal place", problem.question.blocks[-1].text)
        found.append((problem, question, [*map(int, places)] or [0]))
    return found


def rates(outcomes):
    """The methods, from the highest rate down."""
    return sorted(((float(np.mean(each)), name) for name, each in outcomes.items()), reverse=True)


def right_work_failed(kind):
    failed, coin = defaultdict(list), random.Random(kind)
    for problem, question, places in dealt(kind):
        asked, kept = partial(half_up, places=places[0]), partial(half_up, places=places[-1])
        students = {
            "every step": asked,
            "as told": kept,
            "some steps": lambda value, asked=asked: coin.choice([value, asked(value)]),
        }
        for student, r in students.items():
            for route, value in RIGHT[kind](question, r).items():
                failed[f"{route} ({student})"].append(not problem.check(asked(value)))
    return rates(failed)


def wrong_work_passed(kind):
    passed = defaultdict(list)
    for problem, question, places in dealt(kind):
        for method, value in WRONG[kind](question).items():
            given = value if isinstance(value, str | set) else half_up(value, places[0])
            passed[method].append(bool(problem.check(given)))
    return rates(passed)


NUMERIC = [kind for kind in practice.kinds() if isinstance(practice.problem(kind, 0).answer, float)]


@pytest.mark.parametrize("kind", NUMERIC)
def test_each_route_is_right_when_nothing_is_rounded(kind):
    for problem, question, _ in dealt(kind)[:20]:
        routes = RIGHT[kind](question, unrounded)
        assert routes == pytest.approx(dict.fromkeys(routes, problem.answer)), problem.seed


@pytest.mark.parametrize("kind", NUMERIC)
def test_right_work_passes_however_it_is_rounded(kind):
    limit = max(0.01, 2 / len(SEEDS))  # in a short run, one miss doesn't show a rate of 1%
    assert [each for each in right_work_failed(kind) if each[0] >= limit] == []


@pytest.mark.parametrize("kind", practice.kinds())
def test_wrong_methods_fail(kind):
    assert [each for each in wrong_work_passed(kind) if each[0] >= 0.01] == []


@pytest.mark.parametrize("kind", NUMERIC)
def test_the_question_says_how_many_digits_to_keep(kind):
    for problem, _, places in dealt(kind):
        last = problem.question.blocks[-1].text
        assert "in your working" in last and (places[-1] > places[0] or "every digit" in last)


@pytest.mark.parametrize(
    ("kind", "convention"),
    [
        ("soft-threshold", "1/(2n)"),
        ("rbf-kernel", "1/(2σ²)"),
        ("pagerank-pass", "add up to one"),
        ("closeness", "sum of its distances"),
        ("kmeans-sse", "Euclidean"),
        ("mailing-lift", "cumulative"),
    ],
)
def test_the_question_states_its_convention(kind, convention):
    assert convention in dealt(kind)[0][1].text


@pytest.mark.parametrize(
    ("kind", "method", "told"),
    [
        ("majority-vote", "mean accuracy, equal voters", "every voter the mean accuracy"),
        ("linkage-height", "weighted for average", "averaged the averages"),
        ("soft-threshold", "half the penalty", "λ/2"),
    ],
)
def test_a_classic_wrong_method_is_named(kind, method, told):
    given = [(problem, WRONG[kind](question).get(method)) for problem, question, _ in dealt(kind)]
    assert {told in p.check(value).message for p, value in given if value is not None} == {True}


def key_of(answer=0.25, **precision):
    return Draft("", [], "", answer, {"A slip.": 0.9}, [], [], **precision).key()


def test_one_rounded_answer_sets_the_tolerance():
    assert key_of().tolerance == 0.001
    assert key_of(slack=2, rounded=0.2501).tolerance == 0.002
    assert key_of(rounded=0.252).tolerance == 0.003
    with pytest.raises(Redraw):
        key_of(rounded=0.26)


def test_a_half_is_rounded_up():
    assert key_of(0.29, rounded=lambda r: [0.29 + 4 * (r(0.0625) - 0.062)]).check(0.294)


def test_roundings_that_cancel_do_not_hide_each_other():
    key = key_of(0.4, rounded=lambda r: [0.4 + 6 * (r(1 / 3) + r(2 / 3) - 1)])
    assert key.check(0.402) and key.check(0.398) and not key.check(0.404)


@pytest.mark.parametrize(("answer", "near", "far"), [(0.25, 0.2515, 0.26), ("oak", "oak", "elm")])
def test_a_draft_that_a_wrong_method_would_pass_is_drawn_again(answer, near, far):
    assert key_of(answer, also_wrong=[far]).answer == answer
    with pytest.raises(Redraw):
        key_of(answer, also_wrong=[far, near])


if __name__ == "__main__":
    for kind in sys.argv[1:] or practice.kinds():
        failed = right_work_failed(kind)[0] if kind in NUMERIC else (0, "")
        passed = wrong_work_passed(kind)[0]
        problems = [problem for problem, *_ in dealt(kind)[:500]]
        copied = np.mean([bool(a.check(b.answer)) for a, b in permutations(problems, 2)])
        print(
            f"{kind}: right work fails {failed[0]:.1%} [{failed[1]}],"
            f" wrong work passes {passed[0]:.1%} [{passed[1]}], a copy passes {copied:.1%}"
        )
