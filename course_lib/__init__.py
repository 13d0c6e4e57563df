"""The course's helper library: data sets, worked solutions, and a few algorithms of its own."""

from course_lib.lazy import lazy_names

__getattr__, __dir__, __all__ = lazy_names(
    __name__,
    {
        "TreeClassifier": ".algorithms.tree.estimator",
        "auto_arima": ".algorithms.arima",
        "frequent_itemsets": ".algorithms.itemsets",
        "read_baskets": ".datasets.baskets",
        "read_table": ".datasets.tables",
    },
)
