"""Worked solutions: give a method a small table, and it shows every step."""

from course_lib.lazy import lazy_names

METHODS = [
    *("naive_bayes", "logistic", "knn", "svm", "tree", "adaboost", "vote"),
    *("kmeans", "fuzzy_cmeans", "hierarchical", "apriori"),
    *("confusion", "roc", "tfidf", "centrality"),
]

__getattr__, __dir__, __all__ = lazy_names(__name__, {name: f".{name}_steps" for name in METHODS})
