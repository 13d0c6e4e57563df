"""The kinds of problem. "gain-ratio", under "trees", is `gain_ratio` in generators/trees.py."""

TOPICS = {
    "bayes": ("naive-bayes", "naive-bayes-smoothed"),
    "metrics": ("precision-recall", "f1-score", "auc"),
    "neighbours": ("distance", "knn-mean", "nearest-row"),
    "selection": ("fold-arithmetic",),
    "regression": ("least-squares", "soft-threshold"),
    "logistic": ("logistic-probability", "logistic-step"),
    "svm": ("svm-margin", "rbf-kernel", "svm-multiclass-votes"),
    "trees": ("entropy", "information-gain", "gain-ratio", "gini-split"),
    "ensembles": ("majority-vote", "adaboost-weight"),
    "clustering": ("kmeans-sse", "fuzzy-membership", "linkage-height"),
    "baskets": ("rule-confidence", "rule-lift", "frequent-itemsets"),
    "forecasting": ("arma-forecast", "differencing"),
    "text": ("tfidf-weight", "cosine-similarity"),
    "networks": ("closeness", "betweenness", "pagerank-pass"),
    "business": ("mailing-lift",),
}
TOPIC_OF = {kind: topic for topic, names in TOPICS.items() for kind in names}


def topics() -> dict[str, list[str]]:
    """Each topic with its kinds, in the order of the lectures."""
    return {topic: list(names) for topic, names in TOPICS.items()}


def kinds() -> list[str]:
    """The names that `problem` takes."""
    return list(TOPIC_OF)
