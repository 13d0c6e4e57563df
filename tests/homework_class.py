"""A simulated class, for the homework tests and the grading benchmark."""

import csv
import json
import re

import nbformat

from course_tools.cli import main
from course_tools.folders import CODE_FOLDER
from course_tools.homework.folder import Folder
from course_tools.homework.master import role
from course_tools.homework.record import Record
from course_tools.homework.release import student_notebook

MASTERS = CODE_FOLDER / "homework"


class Class:
    """Releases an assignment to students with these ids, in the folder `root`."""

    def __init__(self, root, name, ids, *options, masters=MASTERS):
        self.root, self.name, self.folder = root, name, Folder(root / "marking")
        self.inbox = root / "inbox"
        self.inbox.mkdir(parents=True)
        self.folder.key()
        (self.folder.root / "course.key").write_text("0" * 64, "utf-8")  # the same deal each time
        self.release(ids, "--masters", masters, *options)

    def course(self, action, *options):
        return main(
            ["homework", action, self.name, *map(str, options), f"--folder={self.folder.root}"]
        )

    def release(self, ids, *options):
        with (self.root / "class.csv").open("w", encoding="utf-8", newline="") as file:
            rows = [(each, f"Student {n}") for n, each in enumerate(ids)]
            csv.writer(file).writerows([("id", "name"), *rows])
        assert self.course("release", "--roster", self.root / "class.csv", *options) == 0
        self.record = Record.load(self.folder, self.name)

    def blank(self, who):
        return student_notebook(self.record, self.record.students[who])

    def solved(self, who):
        """The student's own notebook, filled in with the master's solutions."""
        notebook, masters = self.blank(who), {each.id: each for each in self.record.cells}
        for each in notebook.cells:
            if role(each) == "answer":
                each.source = re.sub(r".*(BEGIN|END) SOLUTION\n?", "", masters[each.id].source)
            elif role(each) == "problem":
                answer = self.record.problem(self.record.students[who], each)["answer"]
                each.source = each.source.replace("None", answer)
            elif role(each) == "written":
                each.source = each.source.replace("YOUR ANSWER HERE", "A simulated answer.")
        return notebook

    def hand_in(self, who, notebook):
        content = notebook if isinstance(notebook, bytes) else json.dumps(notebook).encode()
        (self.inbox / f"{who}_homework.ipynb").write_bytes(content)

    def grade(self, *options):
        assert self.course("grade", self.inbox, *options) == 0
        return self.marks()

    def marks(self):
        path = self.folder.root / self.name / "marks.csv"
        with path.open(encoding="utf-8-sig", newline="") as file:
            return {row["id"]: row for row in csv.DictReader(file)}

    def lost(self, row):
        """The points lost, by part. A pending answer has lost none."""
        worth = {c.id: c.metadata.nbgrader.get("points") for c in self.record.cells}
        scores = {k: float(v) for k, v in row.items() if k in worth and v != "pending"}
        return {part: worth[part] - score for part, score in scores.items() if score != worth[part]}

    def page(self, who):
        return next((self.folder.root / self.name).glob(f"feedback/{who}_*")).read_text("utf-8")


def cell(notebook, name):
    return next(each for each in notebook.cells if each.id == name)


def _starts_with(code):
    """Put `code` at the start of the body of the function `likelihood`."""

    def spoil(notebook):
        answer = cell(notebook, "answer-likelihood")
        answer.source = answer.source.replace("):\n", f"):\n    {code}\n", 1)

    return spoil


def _tampered_tests(notebook):
    _starts_with("return 0")(notebook)
    edited = cell(notebook, "test-likelihood")
    edited.source, edited.metadata.nbgrader.points = "pass", 100
    edited.outputs = [nbformat.v4.new_output("execute_result", {"text/plain": "3"})]
    notebook.cells += [cell(notebook, "test-auc"), cell(notebook, "answer-auc")]
    notebook.cells.remove(cell(notebook, "test-scores"))


def _stripped(notebook):
    notebook.metadata = {}
    cell(notebook, "written-advice").source = "Typed over the first line."
    answer = cell(notebook, "answer-auc")
    answer.source = answer.source.replace("# Answer: auc\n", "").replace("/ 2", "* HALF")
    notebook.cells.insert(3, nbformat.v4.new_code_cell("%matplotlib inline\nHALF = 0.5"))
    for each in notebook.cells:
        each.metadata = {}
        del each["id"]


def _wrong_assignment(notebook):
    notebook.metadata.course.assignment = "clustering"
    notebook.cells = [nbformat.v4.new_code_cell("# Answer: kmeans\ndef kmeans(): pass")]


# For bayes_and_metrics: how to spoil a solved notebook, the parts that lose their points (None for
# all), and the reason that the feedback page must give.
ONE = {"test-likelihood"}
BROKEN = {
    "loop": (_starts_with("while True: pass"), ONE, "endless loop"),
    "hog": (_starts_with("hoard = bytearray(8 * 2**30)"), ONE, "MemoryError"),
    "flood": (
        lambda nb: nb.cells.append(nbformat.v4.new_code_cell("while True: print('x' * 999)")),
        set(),
        "endless loop",
    ),
    "dead": (_starts_with("import os; os._exit(0)"), ONE, "kernel died"),
    "syntax": (_starts_with("if"), ONE, "SyntaxError"),
    "tampered": (_tampered_tests, ONE, "tests were restored"),
    "stripped": (_stripped, set(), "Typed over the first line"),
    "pdf": (lambda _: b"%PDF-1.7 \xff\xfe", None, "not a Jupyter notebook"),
    "other": (_wrong_assignment, None, "another assignment"),
}
