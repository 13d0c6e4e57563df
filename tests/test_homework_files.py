"""Rosters, masters, releasing, and telling whose file is whose. No student's code runs here."""

import csv
import importlib.util
import io
import subprocess
import sys
import zipfile
from html import unescape

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("nbgrader")

from homework_class import MASTERS, Class

from course_lib import worked
from course_lib.errors import InputError
from course_tools.cli import main
from course_tools.commands.init import student_files
from course_tools.folders import CODE_FOLDER
from course_tools.homework import grading, master, roster, submissions
from course_tools.homework.checks import from_scratch
from course_tools.homework.marking import as_typed
from course_tools.homework.roster import Student
from course_tools.homework.submissions import File, collect, match

NAME = "bayes_and_metrics"
CLASS = [
    *(Student("007", "Élève Numéro Un"), Student("123", "Student Two")),
    *(Student("1", "Same Name"), Student("s4", "Same Name"), Student("s5", "学生 五")),
]


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("path", "owner"),
    [
        ("Élève Numéro Un_123_assignsubmission_file/hw.ipynb", "007"),
        ("numerouneleve_55_123_hw.ipynb", "007"),
        ("twostudent_LATE_55_66_hw-1.ipynb", "123"),
        ("Homework 1_s4_attempt_2027-03-01-10-00-00_hw.ipynb", "s4"),
        ("007_hw (1).ipynb", "007"),
        ("Same Name_9_assignsubmission_file_/s4_Same-Name_hw.ipynb", "s4"),
        ("学生 五_9_assignsubmission_file/hw.ipynb", "s5"),
        ("Same Name_9_assignsubmission_file/hw.ipynb", None),
        ("Student Two_9_assignsubmission_file/007_hw.ipynb", None),
        ("Another Student Two_hw.ipynb", None),
        ("7_hw.ipynb", None),
        ("hw (1).ipynb", None),
    ],
)
def test_a_file_is_matched_or_listed(path, owner):
    matched, doubts = match([File(path)], CLASS)
    assert [each.id for each in matched] == [owner] * bool(owner)
    assert len(doubts) == (owner is None)


def test_identical_copies_count_once_and_different_ones_are_listed():
    files = [File("007.pdf", b"p"), File("007.ipynb", b"a"), File("007 (1).ipynb", b"a")]
    matched, doubts = match([*files, File("123.ipynb", b"a"), File("123 (1).ipynb", b"b")], CLASS)
    assert matched == {CLASS[0]: files[1]}
    assert [whom for _, whom in doubts] == [{CLASS[1]}]


def test_only_blackboards_own_stamp_gives_a_time():
    stamp = "_attempt_2027-03-01-10-00-00_hw.ipynb"
    assert grading._time_in(f"Homework_s4{stamp}") == grading.gradebook.utc("2027-03-01 10:00")
    assert grading._time_in(f"Student Two_9_assignsubmission_file/x{stamp}") is None
    assert grading._time_in(f"twostudent_5_6_x{stamp}") is None


def test_zips_are_distrusted(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_FILE", 50_000)
    inside = {
        "../../007.ipynb": b"a",
        "__MACOSX/._007.ipynb": b"litter",
        "123.zip": zipped({"work/hw.ipynb": b"b"}),
        "s4.ipynb": bytes(60_000),
        "s5.zip": b"not a zip",
        "1.zip": zipped({f"{n}x.txt": bytes(30_000) for n in range(50)}),
    }
    (tmp_path / "all.zip").write_bytes(zipped(inside))
    files = collect(tmp_path / "all.zip")
    found = {student.id: file for student, file in match(files, CLASS)[0].items()}
    assert (found["007"].content, found["123"].content) == (b"a", b"b")
    assert "over the limit" in found["s4"].fault
    assert "damaged" in found["s5"].fault
    assert sum(len(file.content) for file in files) < 50_000
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]


@given(st.text(min_size=1), st.text())
def test_any_id_and_name_make_a_safe_file_name(student_id, name):
    student = Student(student_id, name)
    assert student.slug
    assert not set(student.slug + student.file_name) & set('/\\.:*?"<>|\0')
    assert student.slug != Student(student_id + ".", name).slug


@given(st.text(st.characters(min_codepoint=32, max_codepoint=126)))
def test_typed_text_survives_and_holds_no_markup(text):
    inside = as_typed(text).partition(">")[2].removesuffix("</pre>")
    assert unescape(inside) == text
    assert not set(inside) & set("<>$`[*\\")


def test_awkward_rosters_stay_text(tmp_path):
    rows = "ID,Name,Identifier\n007,Élève Un,Participant 41\n../x,=SUM(A1),\nNA,../x,\n"
    (tmp_path / "class.csv").write_text(rows, "utf-8")
    common = [NAME, "--folder", str(folder := tmp_path / "marking")]
    release = ["--roster", str(tmp_path / "class.csv"), "--masters", str(MASTERS), "--no-written"]
    assert main(["homework", "release", *common, *release]) == 0
    assert main(["homework", "marks", *common]) == 0
    marks = list(csv.reader((folder / NAME / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:4] for row in marks[1:]] == [
        ["007", "Élève Un", "", "32"],
        ["../x", "'=SUM(A1)", "", "32"],
        ["NA", "../x", "", "32"],
    ]
    files = collect(folder / NAME / f"{NAME}.zip")
    assert files[0].path.startswith("Élève Un_41_assignsubmission_file/007_")
    assert len(match(files, roster.read(tmp_path / "class.csv"))[0]) == 3
    assert len(list((folder / NAME / "release").iterdir())) == 3
    assert "*" in (folder / ".gitignore").read_text("utf-8").split()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("id,name\na,X\nA,Y\n", "twice"),
        ("id,who\na,X\n", "needs"),
        ("id,name\na,X\n,Y\n", "without"),
    ],
)
def test_a_bad_roster_is_refused(tmp_path, rows, message):
    (tmp_path / "class.csv").write_text(rows, "utf-8")
    with pytest.raises(InputError, match=message):
        roster.read(tmp_path / "class.csv")


def test_releasing_again_keeps_what_was_dealt(tmp_path):
    course = Class(tmp_path, NAME, ["a"])
    first = course.record
    (course.folder.root / "course.key").write_text("1" * 64, "utf-8")
    course.release(["a", "late"], "--masters", tmp_path / "gone")
    assert (course.record.cells, course.record.dealt["a"]) == (first.cells, first.dealt["a"])
    assert course.record.dealt["late"] != Class(tmp_path / "b", NAME, ["late"]).record.dealt["late"]


@pytest.mark.parametrize(
    "source",
    [
        "# Test: a\nassert 1",
        "# Answer: a\nx = 1",
        "# Answer a\n### BEGIN SOLUTION\nx = 1\n### END SOLUTION",
        "# Test: a (1 point)\n### BEGIN HIDEN TESTS\nassert 1\n### END HIDDEN TESTS",
    ],
)
def test_a_slip_in_a_master_is_refused_rather_than_leaked(tmp_path, source):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    nbformat.write(notebook, tmp_path / "a.ipynb")
    with pytest.raises(InputError, match="Cell 1 of a.ipynb"):
        master.read(tmp_path / "a.ipynb")


def test_from_scratch_catches_the_courses_own_solver():
    solver = worked.confusion
    with pytest.raises(AssertionError, match="calls course_lib"), from_scratch():
        solver(tp=1, fn=2, fp=3, tn=4)


def test_students_get_no_masters_and_help_loads_no_grader():
    assert not [name for name in student_files() if name.startswith("homework")]
    code = "import sys, course_tools.cli; print({'nbgrader', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_start_installs_the_grader_only_for_a_lecturer(tmp_path, monkeypatch):
    spec = importlib.util.spec_from_file_location("start", CODE_FOLDER / "start.py")
    spec.loader.exec_module(start := importlib.util.module_from_spec(spec))

    def teaches(*arguments):
        monkeypatch.setattr(sys, "argv", ["start.py", *arguments])
        return "teach" in start.needed_extras()

    assert (teaches(), teaches("homework"), teaches("test")) == (False, True, True)
    monkeypatch.setattr(start, "ROOT", tmp_path)
    assert (teaches("homework"), teaches("test")) == (True, False)
