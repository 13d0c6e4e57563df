"""Clusters, itemsets, text and networks against libraries that we didn't write."""

import gc
import json
from itertools import combinations
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import skfuzzy
from hypothesis import assume, given
from hypothesis import strategies as st
from mlxtend.frequent_patterns import apriori, association_rules
from pytest import approx
from random_inputs import generators, points
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.pairwise import cosine_similarity

from course_lib import datasets, frequent_itemsets, worked

DIANA = json.loads((Path(__file__).parent / "reference" / "diana.json").read_text("utf-8"))
baskets = st.lists(st.sets(st.sampled_from("abcdefg"), max_size=6), min_size=1, max_size=70).filter(
    any
)
texts = st.lists(
    st.sampled_from(["red", "Bike", "old,", "a", "car", "vélo", "x2"]), max_size=8
).map(" ".join)


@given(generators, st.integers(1, 4))
def test_kmeans(rng, k):
    x = points(rng)
    solution = worked.kmeans(x, x[:k])
    assume("empty" not in solution.to_text())  # scikit-learn moves an empty cluster's centre
    library = KMeans(k, init=x[:k], n_init=1, tol=0).fit(x)
    assert solution.answer.centers == approx(library.cluster_centers_)
    assert solution.answer.labels.tolist() == library.labels_.tolist()
    assert solution.answer.sse == approx(library.inertia_)


def test_an_empty_cluster_keeps_its_centre():
    solution = worked.kmeans([1, 2, 3], [2, 50])
    assert solution.answer.centers.ravel().tolist() == [2, 50]
    assert "cluster is empty" in solution.to_text()


def test_a_tie_does_not_hang_on_rounding():
    solution = worked.kmeans([0.1, 0.2, 0.3], [0.1, 0.3], max_passes=1)  # 0.3 − 0.2 < 0.2 − 0.1
    assert solution.answer.labels.tolist() == [0, 0, 1]
    assert "tie" in solution.to_text()


@given(generators, st.sampled_from([1.5, 2, 3]), st.integers(1, 12))
def test_fuzzy_cmeans(rng, m, passes):
    x = points(rng)
    start = rng.dirichlet(np.ones(3), len(x))
    answer = worked.fuzzy_cmeans(x, memberships=start, m=m, tolerance=0, max_passes=passes).answer
    # Each of its rounds finds centres, then memberships: half a pass out of step with ours.
    shares = skfuzzy.cmeans(x.T.to_numpy(), 3, m, 0, passes, init=start.T)[1]
    centers = skfuzzy.cmeans(x.T.to_numpy(), 3, m, 0, passes + 1, init=start.T)[0]
    assert answer.centers == approx(centers, abs=1e-7)
    assert answer.memberships == approx(shares.T, abs=1e-7)


@given(generators, st.sampled_from(["single", "complete", "average", "ward"]), st.booleans())
def test_agglomerative(rng, linkage, from_distances):
    x = points(rng)
    answer = worked.hierarchical(squareform(pdist(x)) if from_distances else x, linkage, k=3).answer
    expected = hierarchy.linkage(x, linkage)
    assert answer.linkage_matrix == approx(expected)
    assert adjusted_rand_score(answer.labels, hierarchy.fcluster(expected, 3, "maxclust")) == 1


@given(generators)
def test_single_linkage_with_many_ties(rng):
    x = points(rng, columns=(2, 3)).round()
    assert worked.hierarchical(x).answer.heights == approx(hierarchy.linkage(x)[:, 2])


@pytest.mark.parametrize("case", DIANA)
def test_divisive_matches_r(case):
    answer = worked.hierarchical(case["points"], "divisive").answer
    assert hierarchy.cophenet(answer.linkage_matrix) == approx(case["cophenetic"], abs=1e-6)


@pytest.mark.parametrize("blank", [np.nan, 0])
@pytest.mark.parametrize("half", [np.tril, np.triu])
def test_half_a_distance_matrix(half, blank):
    whole = squareform([2, 6, 10, 5, 9, 4])
    table = pd.DataFrame(np.where(half(whole), whole, blank), columns=list("ABCD"))
    table.insert(0, "from", list("ABCD"))
    answer = worked.hierarchical(table, "complete").answer
    assert (answer.merges[0], answer.heights) == ((["A"], ["B"]), [2, 4, 10])


@given(baskets, st.integers(1, 100), st.integers(0, 100), st.sampled_from(["prefix", "any"]))
def test_apriori_by_brute_force(baskets, support, confidence, join):
    every_set = [frozenset(s) for size in range(1, 8) for s in combinations("abcdefg", size)]
    counts = {s: sum(s <= basket for basket in baskets) for s in every_set}
    frequent = {s: n for s, n in counts.items() if 100 * n >= support * len(baskets)}
    answer = worked.apriori(baskets, support / 100, confidence / 100, join=join).answer
    assert answer.itemsets == frequent
    assert {(rule.antecedent, rule.consequent) for rule in answer.rules} == {
        (left, s - left)
        for s in frequent
        for left in frequent
        if left < s and 100 * counts[s] >= confidence * counts[left]
    }


@given(baskets, st.integers(1, 4), st.sampled_from("CF"))
def test_gaps_repeats_and_unsold_items_change_no_count(baskets, min_count, order):
    every_set = [frozenset(s) for size in range(1, 8) for s in combinations("abcdefg", size)]
    counts = {s: sum(s <= basket for basket in baskets) for s in every_set}
    expected = {s: n / len(baskets) for s, n in counts.items() if n >= min_count}
    untidy = [[*basket, None, *basket, float("nan")] for basket in baskets]
    cells = np.array([[item in basket for item in "zgfedcba"] for basket in baskets], order=order)
    lines = pd.DataFrame([(i, item) for i, basket in enumerate(untidy) for item in basket])
    for form in (untidy, pd.DataFrame(cells, columns=[*"zgfedcba"], copy=False), lines):
        found = frequent_itemsets(form, min_count=min_count)
        assert found.set_index("itemsets")["support"].to_dict() == expected
    assert gc.isenabled()


def test_an_itemset_exactly_on_the_threshold_is_frequent():
    found = frequent_itemsets([["a", "b"]] * 7 + [["c"]] * 18, min_support=0.28)
    assert frozenset("ab") in set(found["itemsets"])


def test_frequent_itemsets_equal_mlxtend_in_every_input_form():
    rows = datasets.load("groceries")
    table = pd.crosstab(rows["basket"], rows["item"]) > 0
    expected = apriori(table, 0.015, use_colnames=True).set_index("itemsets")["support"].to_dict()
    for form in (rows, table, table.astype(int), rows.groupby("basket")["item"].agg(list)):
        found = frequent_itemsets(form, min_support=0.015)
        assert found.set_index("itemsets")["support"].to_dict() == approx(expected)
    assert association_rules(found, min_threshold=0.5)["lift"].max() > 2


@given(st.lists(texts, min_size=2, max_size=6).filter(lambda each: "red" in "".join(each)), texts)
def test_tfidf(documents, query):
    library = TfidfVectorizer().fit(documents)
    answer = worked.tfidf(documents, query, convention="sklearn").answer
    weights = library.transform(documents).toarray()
    assert answer.weights.to_numpy() == approx(weights)
    expected = cosine_similarity(library.transform([query]), weights)[0]
    assert list(answer.query_similarity.values()) == approx(expected)

    unsmoothed = TfidfVectorizer(token_pattern=r"\w+", smooth_idf=False).fit(documents).idf_ - 1
    counts = CountVectorizer(token_pattern=r"\w+").fit_transform(documents).toarray()
    weights = counts / counts.sum(axis=1, keepdims=True).clip(1) * unsmoothed / np.log(2)
    answer = worked.tfidf(documents).answer
    assert answer.weights.to_numpy() == approx(weights)
    assert answer.similarity.to_numpy() == approx(cosine_similarity(weights))


@given(st.integers(0, 10**6), st.integers(3, 16), st.booleans())
def test_centrality(seed, n, directed):
    graph = nx.gnp_random_graph(n, 0.25, seed, directed)
    edges = [*graph.edges, *((node, None) for node in nx.isolates(graph))]
    answer = worked.centrality(edges, directed=directed).answer
    assert answer.in_degree == dict(graph.to_directed().in_degree)
    assert answer.out_degree == dict(graph.to_directed().out_degree)
    assert answer.closeness == approx(nx.closeness_centrality(graph))
    assert answer.betweenness == approx(nx.betweenness_centrality(graph))
    assert answer.pagerank == approx(nx.pagerank(graph, tol=1e-13, max_iter=1000))
