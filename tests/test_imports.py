"""Nobody waits for a heavy library that they don't use."""

import subprocess
import sys

import pytest

HEAVY = {
    *("IPython", "ipywidgets", "matplotlib", "nbgrader", "numpy", "pandas"),
    *("pooch", "scipy", "sklearn", "sphinx", "statsmodels"),
}


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("from course_lib import datasets, display, practice, worked", ""),
        ("from course_tools.cli import build_parser; build_parser()", ""),
        ("from course_lib.practice import Key", ""),
        ("from course_lib import datasets; datasets.load('pima')", "numpy pandas"),
        ("from course_lib import read_table", "numpy pandas"),
        ("from course_lib import auto_arima, frequent_itemsets", "numpy pandas scipy"),
        ("from course_lib import worked; worked.tree, worked.naive_bayes", "numpy pandas scipy"),
    ],
)
def test_only_what_is_used_is_loaded(code, needed):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules)"], text=True
    )
    assert HEAVY & set(loaded.split()) <= set(needed.split())
