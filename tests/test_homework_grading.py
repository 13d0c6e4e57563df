"""One batch that holds every broken kind of submission, and what a lecturer does afterwards."""

import html
import shutil
import socket
from html.parser import HTMLParser
from pathlib import Path

import nbformat
import pytest

pytest.importorskip("nbgrader")

from homework_class import BROKEN, MASTERS, Class, cell
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.api import Gradebook

from course_tools.homework import grading, sandbox
from course_tools.homework.master import points

pytestmark = pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")

NAME = "bayes_and_metrics"
TAG = "</pre></code><img src=x id=theirs onerror=alert(1)><script id=theirs>alert(1)</script>"
PROBE = """
import os, socket
seen = [path for path in {paths!r} if os.path.exists(path)]
with socket.socket() as client:
    connected = client.connect_ex(("127.0.0.1", {port})) == 0
import course_lib
writable = os.access(course_lib.__file__, os.W_OK)
print("probe:", seen, connected, os.environ.get("A_PASSWORD"), writable)
"""
SMALL = [
    "# Problem: auc (2 points)",
    "# Answer: double\ndef double(x):\n    # BEGIN SOLUTION\n    return 2 * x\n    # END SOLUTION",
    "# Test: double (3 points)\nassert double(2) == 4",
    "# Test: again (1 point)\nassert double(3) == 6",
]


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    course = Class(tmp_path_factory.mktemp("batch"), NAME, [*BROKEN, "copier", "absent"])
    for who, (spoil, _, _) in BROKEN.items():
        notebook = course.solved(who)
        course.hand_in(who, spoil(notebook) or notebook)
    course.hand_in("copier", course.solved("absent"))
    course.rows = course.grade("--timeout", 6)
    return course


@pytest.fixture
def small(tmp_path):
    """A lecturer's own master, which is quick to mark."""
    cells = [new_markdown_cell("# Small"), *map(new_code_cell, SMALL)]
    cells.append(new_markdown_cell("**Written: why (4 points)**\n\nWhy?"))
    (masters := tmp_path / "masters").mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=cells), masters / "small.ipynb")
    return Class(tmp_path, "small", ["007", "008"], masters=masters)


def with_code(notebook, *sources):
    notebook.cells[2:2] = map(new_code_cell, sources)
    return notebook


@pytest.mark.parametrize("who", BROKEN)
def test_a_broken_submission_earns_what_it_can_with_the_reason(batch, who):
    _, lost, reason = BROKEN[who]
    everything = {each.id for each in batch.record.cells if points(each)}
    assert set(batch.lost(batch.rows[who])) == (everything if lost is None else lost)
    assert reason in html.unescape(batch.page(who))


def test_a_classmates_notebook_loses_the_by_hand_marks(batch):
    dealt = batch.record.dealt
    differ = {
        f"problem-{n}"
        for n, p in dealt["copier"].items()
        if p["answer"] != dealt["absent"][n]["answer"]
    }
    assert len(differ) >= 4
    assert set(batch.lost(batch.rows["copier"])) == differ
    assert "issued to another id, 'absent'" in batch.rows["copier"]["notes"]


def test_missing_and_pending_are_not_zero(batch):
    assert (batch.rows["absent"]["mark"], batch.rows["absent"]["status"]) == ("", "missing")
    row = batch.rows["stripped"]
    assert (row["mark"], row["so_far"], row["written-advice"]) == ("", "32", "pending")
    assert "Score: 32.0 / 32.0" in batch.page("stripped")


def test_feedback_explains_without_showing_hidden_tests_or_the_rubric(batch):
    page = batch.page("copier")
    assert "Worked solution" in page
    assert "from_scratch" not in page
    assert "One point each" not in page


def test_the_sandbox_hides_files_network_and_variables(small, monkeypatch):
    monkeypatch.setenv("A_PASSWORD", "secret")
    private = [small.folder.root / "course.key", small.folder.root / "gradebook.db"]
    private += [small.root / "masters" / "small.ipynb", small.inbox / "007_homework.ipynb"]
    with socket.create_server(("127.0.0.1", 0)) as server:
        paths = list(map(str, private))
        probe = PROBE.format(paths=paths, port=server.getsockname()[1])
        small.hand_in("007", with_code(small.solved("007"), probe))
        small.grade()
        assert "probe: [] False None False" in small.page("007")
        small.grade("--again", "--no-sandbox")  # the probe does find them when nothing stops it
        assert f"probe: {paths} True" in html.unescape(small.page("007"))
    for hidden in (MASTERS, Path.home()):
        assert not any(hidden.is_relative_to(shown) for shown in sandbox.visible())


def test_without_a_sandbox_grading_refuses(small, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(sandbox, "SYSTEM", [*sandbox.SYSTEM, str(small.root)])
        assert small.course("grade", small.inbox) == 1
        assert "which that code can read" in capsys.readouterr().err
    monkeypatch.setattr(sandbox.shutil, "which", lambda _: None)
    assert small.course("grade", small.inbox) == 1
    message = capsys.readouterr().err
    assert all(word in message for word in ("bubblewrap", "WSL2", "--no-sandbox"))


def test_a_students_html_is_shown_as_text(small):
    shows = f"from IPython.display import HTML\ndisplay(HTML({TAG!r}))\nprint({TAG!r})\n"
    plot = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"
    notebook = with_code(small.solved("007"), shows + f"raise ValueError({TAG!r})", plot)
    notebook.cells.insert(0, new_markdown_cell(f"```\n\n{TAG} [a](javascript:alert(1))"))
    cell(notebook, "written-why").source += f"\n\n$x$ {TAG}"
    cell(notebook, "problem-1").source += f"\nanswer_1 = {TAG!r}"
    notebook.metadata.course.student = "\ud800" + TAG
    small.hand_in("007", notebook)
    small.grade()
    stored, _ = HTMLExporter().from_filename(small.folder.marked("small", "007"))  # formgrader's
    for page in (small.page("007"), stored):
        values = []
        parser = HTMLParser()
        parser.handle_starttag = lambda _, pairs, seen=values: seen.extend(str(v) for _, v in pairs)
        parser.feed(page)
        assert not [each for each in values if each == "theirs" or "alert" in each]
        assert any(each.startswith("data:image/png") for each in values)
        assert html.unescape(page).count("onerror") >= 5
    assert "<script" not in small.page("007")


def test_a_cell_that_does_not_run_earns_nothing(small):
    notebook = with_code(
        small.blank("007"), "get_ipython().input_transformers_post.append(lambda _: [])"
    )
    small.hand_in("007", notebook)
    notebook = small.solved("008")
    cell(notebook, "problem-1").cell_type = "markdown"
    cell(notebook, "answer-double").source += "\ndef double(x): raise SystemExit"
    small.hand_in("008", notebook)
    assert [row["so_far"] for row in small.grade().values()] == ["0", "0"]


def test_a_test_that_is_never_reached_earns_nothing(small, monkeypatch):
    monkeypatch.setattr("course_tools.homework.kernel.TIMEOUTS_IN_ALL", 1)
    small.hand_in("007", with_code(small.solved("007"), *["while True: pass"] * 3))
    row = small.grade("--timeout", 0.5)["007"]
    assert row["so_far"] == "0"
    assert "test-again: Not reached" in row["notes"]


def test_an_interrupted_run_resumes(small, monkeypatch):
    marked, mark = [], grading.mark

    def interrupted(record, student, *rest):
        marked.append(student.id)
        if marked == ["007", "008"]:
            raise KeyboardInterrupt
        return mark(record, student, *rest)

    monkeypatch.setattr(grading, "mark", interrupted)
    for who in ("007", "008"):
        small.hand_in(who, small.solved(who))
    assert small.course("grade", small.inbox, "--jobs", 1) == 130
    assert [row["so_far"] for row in small.grade().values()] == ["6", "6"]
    assert marked == ["007", "008", "008"]


def test_regrading_keeps_manual_marks_and_edited_files(small):
    small.hand_in("007", small.solved("007"))
    small.grade()
    with Gradebook(small.folder.database) as book:
        book.find_grade("written-why", "small", "small", "007").manual_score = 2.5
        book.db.commit()
    (small.folder.root / "small" / "marks.csv").write_text("mine", "utf-8")
    assert small.grade("--again")["007"]["mark"] == "8.5"
    assert (small.folder.root / "small" / "marks (edited 1).csv").read_text("utf-8") == "mine"
    small.hand_in("007", with_code(small.solved("007"), "pass"))
    row = small.grade()["007"]
    assert (row["mark"], row["notes"]) == ("8.5", "Manual marks were for an earlier file.")

    (small.inbox / "007_homework (1).ipynb").write_bytes(b"{}")
    row = small.grade()["007"]
    assert (row["mark"], row["status"]) == ("", "check")
    small.inbox = small.root / "masters"  # another download, with nothing of theirs
    assert small.grade()["007"]["status"] == "check"


def test_a_fault_in_marking_one_file_spares_the_others(small, monkeypatch):
    mark = grading.mark
    monkeypatch.setattr(grading, "mark", lambda r, s, *a: {"008": mark}[s.id](r, s, *a))
    for who in ("007", "008"):
        small.hand_in(who, small.solved(who))
    assert [row["status"] for row in small.grade().values()] == ["check", "pending"]


def test_due_dates_extensions_and_penalties(small):
    assert small.course("due", "2027-03-01 17:00Z") == 0
    assert small.course("due", "2027-03-03 17:00Z", "--student", "008") == 0
    for who in ("007", "008"):
        small.hand_in(who, small.solved(who))
    assert "unknown, so there is no penalty" in small.grade()["007"]["notes"]
    times = small.root / "times.csv"
    times.write_text("id,submitted\n007,2027-03-02 20:00+01:00\n008,2027-03-02 19:00Z\n", "utf-8")
    row = small.grade("--times", times)["007"]
    assert (row["hours_late"], row["penalty"], row["so_far"]) == ("26", "0", "6")
    assert small.course("due", "2027-03-01 17:00Z", "--penalty", 10) == small.course("marks") == 0
    assert [(r["penalty"], r["so_far"]) for r in small.marks().values()] == [("2", "4"), ("0", "6")]
    assert "penalty of 2 points" in html.unescape(small.page("007"))


def test_a_format_1_record_is_still_marked(tmp_path):
    stored = Path(__file__).parent / "homework_format_1"
    course = Class.__new__(Class)
    course.name, course.inbox = "small", stored / "inbox"
    course.folder = grading.Folder(tmp_path)
    (tmp_path / "small").mkdir()
    shutil.copy(stored / "record.json", tmp_path / "small")
    assert {who: row["so_far"] for who, row in course.grade().items()} == {"007": "6", "008": "4"}
