"""One solution in every format, with the user's text left as text."""

import json
import re
import shutil
import subprocess
from html.parser import HTMLParser

import mistune
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from matplotlib.text import Text as DrawnText

from course_lib import worked
from course_lib.solution import Figure, Math, Over, Root, Solution, Step, Table, Text
from course_lib.solution.as_text import inline
from course_lib.solution.notation import decimal, exact, fraction

AWKWARD = ["<30", "$5", "a|b", "50%", "<script>", r"$\x_{#}^$ & *b* ~"]
CLASSES = [AWKWARD[1], AWKWARD[4]] * 3
WORDS = {"a_$b$": AWKWARD * 2, "[c]": CLASSES * 2}
POINTS = pd.DataFrame({"$x^": [1, 4, 2, 6, 3, 5.5], "_y%": [1, 5, 3, 4, 1, 7]}, AWKWARD)
LABELLED = POINTS.assign(c=CLASSES)
SOLVE = {
    "naive_bayes": lambda: worked.naive_bayes(WORDS, "[c]", ["<30"], alpha=1),
    "logistic": lambda: worked.logistic(POINTS[["$x^"]].assign(c=sorted(CLASSES)), "c", [2]),
    "knn": lambda: worked.knn(LABELLED, "c", [2, 2], metric="mahalanobis"),
    "svm": lambda: worked.svm(LABELLED, "c", [2, 2]),
    "tree": lambda: worked.tree(WORDS, "[c]", ["a|b"], algorithm="c45"),
    "adaboost": lambda: worked.adaboost(POINTS.assign(c=sorted(CLASSES)), "c", [2, 2]),
    "vote": lambda: worked.vote(dict.fromkeys(AWKWARD, 0.7)),
    "kmeans": lambda: worked.kmeans(POINTS, k=2),
    "fuzzy_cmeans": lambda: worked.fuzzy_cmeans(POINTS, k=2),
    "hierarchical": lambda: worked.hierarchical(POINTS, "ward"),
    "apriori": lambda: worked.apriori([AWKWARD[:3], AWKWARD[1:4], AWKWARD[2:]], 0.5),
    "confusion": lambda: worked.confusion(AWKWARD, AWKWARD[::-1]),
    "roc": lambda: worked.roc(POINTS[["_y%"]].assign(c=CLASSES), "c"),
    "tfidf": lambda: worked.tfidf(AWKWARD, "script 5"),
    "centrality": lambda: worked.centrality([*zip(AWKWARD, CLASSES[::-1], strict=True)]),
}
every_method = pytest.mark.parametrize("method", worked.METHODS)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.pieces, self.addresses = set(), [], []
        self.feed(html)
        self.text = "".join(self.pieces)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.pieces.append(data)


@every_method
def test_users_text_appears_as_typed(method):
    solution = SOLVE[method]()
    html = Page(solution.to_html())
    markdown = Page(
        mistune.create_markdown(escape=False, plugins=["table"])(solution.to_markdown())
    )
    steps = json.loads(solution.to_json())["steps"]
    cells = " ".join(
        c for step in steps for b in step["blocks"] for r in b.get("rows", []) for c in r
    )
    for text in AWKWARD:
        assert all(text in shown for shown in (solution.to_text(), html.text, markdown.text, cells))
    assert not {"script", "em"} & (html.tags | markdown.tags)
    assert all(address.startswith("data:") for address in html.addresses)
    assert all(piece == "$" for piece in html.pieces[8:] if "$" in piece)  # MathJax can't pair them
    assert steps[-1]["title"] == "Answer"


def test_drawings_do_not_read_text_as_mathematics(monkeypatch):
    drawn, draw = [], DrawnText.draw
    monkeypatch.setattr(DrawnText, "draw", lambda t, r: (drawn.append(t), draw(t, r)))
    SOLVE["tree"]().to_html()
    assert set(AWKWARD) <= {text.get_text() for text in drawn}
    assert not any(text.get_parse_math() for text in drawn)


@pytest.mark.skipif(
    not shutil.which("pdftotext") or not shutil.which("pdflatex"), reason="needs LaTeX"
)
def test_latex_compiles_and_prints_text_as_typed(tmp_path):
    from course_lib.solution.as_latex import document

    bodies = [SOLVE[method]().to_latex(standalone=False) for method in worked.METHODS]
    bodies.append(
        worked.apriori([["crème", "茶"], ["Łódź", "чай"]], 0.5).to_latex(standalone=False)
    )
    (tmp_path / "all.tex").write_text(document("\n".join(bodies)), "utf-8")
    run = subprocess.run(
        ["pdflatex", "-halt-on-error", "all.tex"], cwd=tmp_path, capture_output=True, input=b""
    )
    assert run.returncode == 0, run.stdout[-2000:]
    subprocess.run(["pdftotext", "all.pdf"], cwd=tmp_path, check=True)
    printed = (tmp_path / "all.txt").read_text("utf-8")
    assert all(text in printed for text in [*AWKWARD[:5], "crème"])


def test_in_jupyter_pictures_are_outputs_of_their_own():
    InteractiveShell.instance()
    try:
        with capture_output() as captured:
            SOLVE["tree"]()._ipython_display_()
    finally:
        InteractiveShell.clear_instance()
    kinds = [next(iter(output.data)) for output in captured.outputs]
    assert kinds == ["text/html", "image/png", "text/html"]


@given(st.text(st.characters(min_codepoint=33, max_codepoint=126), min_size=1, max_size=12))
def test_any_text_survives_markdown_and_html(text):
    solution = Solution("T", [Step("Answer", [Text(text), Table(["h"], [[text]])])], None)
    markdown = mistune.create_markdown(escape=False, plugins=["table"])(solution.to_markdown())
    assert Page(markdown).pieces.count(text) == 2
    assert Page(solution.to_html()).text.count(text) >= 2


def test_a_formula_reads_right_without_its_styles():
    formula = Math(Over("1 + 2", "3 × 4"), " + ", Root("a + b"))
    assert inline(formula.parts) == "(1 + 2)/(3 × 4) + √(a + b)"
    assert inline(formula.parts) in Page(Solution("T", [Step("A", [formula])], None).to_html()).text


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.24675, "0.2468"),
        (-0.0, "0"),
        (1200.0, "1200"),
        (-0.00529101, "−0.005291"),
        (2.4e-9, "2.4×10⁻⁹"),
    ],
)
def test_decimals(value, shown):
    assert decimal(value) == shown


@given(st.integers(1, 999), st.integers(2, 999))
def test_fractions_stay_fractions_and_roots_do_not(top, bottom):
    numerator, _, denominator = inline(fraction(top / bottom)).partition("/")
    assert int(numerator) * bottom == top * int(denominator or 1)
    assert "/" not in exact(top / bottom * 2**0.5)


def large_problems():
    rng = np.random.default_rng(0)
    x = pd.DataFrame(rng.normal(size=(600, 25))).add_prefix("x")
    table = x.assign(y=np.where(x["x0"] + rng.normal(size=600) > 0, "up", "down"))
    words = [[f"w{n}" for n in rng.integers(40, size=8)] for _ in range(600)]
    with_query = dict.fromkeys(["naive_bayes", "logistic", "knn", "adaboost"], (table, "y", x[:1]))
    return {method: (arguments, {}) for method, arguments in with_query.items()} | {
        "svm": ((table, "y"), {"C": 1}),
        "tree": ((table, "y"), {"algorithm": "c45"}),
        "vote": ((rng.uniform(0.4, 0.8, 600),), {}),
        "kmeans": ((x,), {"k": 25}),
        "fuzzy_cmeans": ((x,), {"k": 3}),
        "hierarchical": ((x,), {"linkage": "average"}),
        "apriori": ((words, 0.01), {}),
        "confusion": ((table["y"], table["y"][::-1]), {}),
        "roc": ((table["y"], x["x0"]), {}),
        "tfidf": (([" ".join(each) for each in words],), {}),
        "centrality": ((rng.integers(150, size=(600, 2)),), {}),
    }


@every_method
def test_a_large_table_is_shortened_and_says_so(method):
    arguments, options = large_problems()[method]
    solution = getattr(worked, method)(*arguments, **options)
    assert len(solution.to_text()) < 60_000
    assert re.search(r"The first \d+ of [\d,]+ rows are shown", solution.to_text())
    assert all(b.alt for step in solution.steps for b in step.blocks if isinstance(b, Figure))
