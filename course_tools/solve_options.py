"""The options of `course solve`, method by method. Each is named after its Python parameter."""

import argparse
import math
from fractions import Fraction
from pathlib import Path
from typing import Any

FORMATS = ["text", "markdown", "html", "latex", "json"]


def number(text: str) -> float:
    """0.4, 2/5 or 40%."""
    try:
        return (
            math.e
            if text == "e"
            else float(Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1))
        )
    except (ValueError, ZeroDivisionError, OverflowError):
        raise argparse.ArgumentTypeError(
            f'"{text}" is not a number such as 0.4, 2/5 or 40%'
        ) from None


def names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def numbers(text: str) -> list[float]:
    return [*map(number, names(text))]


def option(help: str, type: Any = str, **more: Any) -> dict[str, Any]:
    return {"help": help, "type": type, **more}


def switch(help: str, parameter: str, value: Any) -> dict[str, Any]:
    return {"help": help, "dest": parameter, "action": "store_const", "const": value}


COLUMNS = {"columns": option("use only these columns, as a,b,c", names)}
TARGET = {"target": option("the column to predict (default: the last)", metavar="COL")}
QUERY = {"query": option("one value of the row to classify", metavar="COL=VALUE", action="append")}
CLASSIFIER = TARGET | QUERY | COLUMNS
POSITIVE = {"positive": option("the positive class (default: the later in sorted order)")}
ACTUAL = {"target": option("the column of actual classes", metavar="COL", required=True)} | POSITIVE
CENTERS = COLUMNS | {
    "center": option("a starting centre: a row's name, or 2,2", action="append", dest="centers"),
    "k": option("with no centres: start from the first k different rows", int),
    "max-passes": option("stop after this many passes", int),
}
METRICS = "euclidean, manhattan, minkowski, hamming, jaccard, tanimoto, mahalanobis or cosine"

# For each method: what it does, an example, and its options.
METHODS: dict[str, tuple[str, str, dict[str, dict[str, Any]]]] = {
    "naive_bayes": (
        "classify by naive Bayes",
        "data/weather.csv --target play --query outlook=sunny --query windy=true",
        CLASSIFIER
        | {
            "alpha": option("add this to every count (default: 0)", number),
            "ddof": option("a variance divides by n minus this (default: 1)", int),
            "categorical": option("numeric columns to count as categories, as a,b", names),
        },
    ),
    "logistic": (
        "fit or apply a logistic regression",
        "data/loan.csv --target repaid --query savings=3",
        CLASSIFIER
        | POSITIVE
        | {
            "coefficients": option("use these, intercept first: --coefficients=-4,1.5", numbers),
            "gradient-steps": option("take this many steps in place of the full fit", int),
            "learning-rate": option("of the gradient steps (default: 0.1)", number),
            "threshold": option("the p from which to predict positive (default: 0.5)", number),
        },
    ),
    "knn": (
        "predict from the nearest neighbours",
        "data/tissue.csv --target quality --query durability=3 --query strength=7 --k 3",
        CLASSIFIER
        | {
            "k": option("how many neighbours (default: 3)", int),
            "metric": option(METRICS),
            "p": option("the power of the minkowski metric", number),
            "scale": option("zscore or minmax (default: none)"),
            "predict": option("vote or mean"),
        },
    ),
    "svm": (
        "find the widest margin between two classes",
        "data/svm_eight.csv --target y --query x1=0.6 --query x2=0.9",
        CLASSIFIER
        | POSITIVE
        | {"C": option("the penalty of a soft margin (default: hard)", number)},
    ),
    "tree": (
        "grow a decision tree",
        'data/buy_computer.csv --target buys --query "age=<30" --query student=yes',
        CLASSIFIER
        | {
            "algorithm": option("id3 (default), c45 or cart"),
            "max-depth": option("the most questions on a path", int),
            "min-leaf": option("the fewest rows in a branch (default: c45 2, cart 1)", int),
            "confidence": option("c45 prunes harder when it is lower (default: 0.25)", number),
            "unpruned": switch("c45: no error-based pruning", "confidence", None),
            "no-threshold-penalty": switch("c45: no charge for cuts", "threshold_penalty", False),
            "ccp-alpha": option("cart prunes splits that save at most this per leaf", number),
        },
    ),
    "adaboost": (
        "boost stumps",
        "data/buy_computer.csv --target buys --rounds 3",
        CLASSIFIER
        | {
            "rounds": option("how many stumps (default: 3)", int),
            "criterion": option("choose stumps by error (default) or gini"),
        },
    ),
    "vote": ("find the accuracy of a panel of voters", "data/advisers.csv", COLUMNS),
    "kmeans": ("cluster by k-means", "data/five_points.csv --center A --center C", CENTERS),
    "fuzzy_cmeans": (
        "cluster by fuzzy c-means",
        "data/five_points.csv --center 2,2 --center 1,1",
        CENTERS
        | {
            "m": option("the fuzzifier (default: 2)", number),
            "tolerance": option("stop when no membership changes by more (default: 1e-6)", number),
        },
    ),
    "hierarchical": (
        "build a tree of clusters, from points or a distance matrix",
        "data/five_points.csv --linkage complete --k 2",
        COLUMNS
        | {
            "linkage": option("single (default), complete, average, ward or divisive"),
            "metric": option("euclidean (default) or manhattan"),
            "k": option("also cut the tree into this many clusters", int),
            "distances": switch("the file is a distance matrix", "distances", True),
            "points": switch("the file holds points", "distances", False),
        },
    ),
    "apriori": (
        "find frequent itemsets and rules",
        "docs/examples/baskets.txt --min-support 0.4 --min-confidence 0.6",
        {
            "min-support": option("as a share of the baskets", number),
            "min-count": option("or as a number of baskets", int),
            "min-confidence": option("of a rule (default: 0.6)", number),
            "join": option("prefix (default) or any"),
            "max-size": option("the most items in a set", int),
            "layout": option("lines, rows (invoice and item) or table (0/1), if it isn't plain"),
            "basket": option("the invoice column", metavar="COL"),
            "item": option("the item column", metavar="COL"),
        },
    ),
    "confusion": (
        "count a confusion matrix and its metrics",
        "docs/examples/screening.csv --target actual --predicted predicted",
        ACTUAL | {"predicted": option("the column of predicted classes", metavar="COL")},
    ),
    "roc": (
        "build a ROC curve and its area",
        "docs/examples/screening.csv --target actual --score score",
        ACTUAL | {"score": option("the column of scores", metavar="COL")},
    ),
    "tfidf": (
        "weigh terms and compare documents: one a line in a .txt file, or a column of a table",
        'docs/examples/documents.txt --query "old red bike"',
        {
            "query": option("a text to match against the documents", metavar="TEXT"),
            "column": option("the column of texts (default: the last)", metavar="COL"),
            "convention": option("textbook (default) or sklearn"),
            "base": option("of the textbook's logarithm: 2 (default), 10 or e", number),
            "stop-words": option("words to drop, as a,the", names),
        },
    ),
    "centrality": (
        "rank the nodes of a network, given as two columns: from and to",
        "docs/examples/links.csv",
        COLUMNS
        | {
            "undirected": switch("ties run both ways", "directed", False),
            "damping": option("of PageRank (default: 0.85)", number),
        },
    ),
}
FOR_EVERY_METHOD = {
    "format": option("default: text", choices=FORMATS, default="text"),
    "output": option("write to this new file", Path, metavar="FILE"),
    "sheet": option("which sheet of a workbook"),
    "decimal": option("the decimal mark, where the file leaves it open", choices=[".", ","]),
    "encoding": option("such as cp1250, for a file that is neither Unicode nor Western European"),
}


def add_methods(parser: argparse.ArgumentParser) -> None:
    methods = parser.add_subparsers(dest="method", required=True, metavar="METHOD")
    for name, (summary, example, options) in METHODS.items():
        method = methods.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=f"example:\n  course solve {name} {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            argument_default=argparse.SUPPRESS,  # so that each default is stated once, in Python
            allow_abbrev=False,
        )
        method.add_argument("file", type=Path, metavar="FILE", help="a CSV, TSV or xlsx file")
        for flag, settings in (options | FOR_EVERY_METHOD).items():
            method.add_argument(f"--{flag}", **settings)
