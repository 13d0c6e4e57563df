"""The marks file and the feedback pages, from the gradebook."""

import csv
import io
import json
import math
import re
from pathlib import Path

import nbformat
import nbgrader
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook, SubmittedNotebook

from course_tools.homework import master
from course_tools.homework.folder import Folder
from course_tools.homework.marking import as_typed
from course_tools.homework.record import Record
from course_tools.homework.release import file_name
from course_tools.homework.roster import Student
from course_tools.writing import write_whole

FORMGRADER = Path(nbgrader.__file__).parent / "server_extensions" / "formgrader"
HEAD = (
    '<meta http-equiv="Content-Security-Policy"'
    """ content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">"""
    "<style>td, th { padding: 0.1em 0.7em !important } table { margin-bottom: 1em }</style>"
)
COLUMNS = ["id", "name", "mark", "out_of", "status", "so_far", "hours_late", "penalty", "notes"]


def read_marked(folder: Folder, record: Record, student: Student) -> NotebookNode | None:
    try:
        marked = json.loads(folder.marked(record.name, student.slug).read_bytes())
        return nbformat.from_dict(marked) if marked["metadata"]["course"]["digest"] else None
    except (FileNotFoundError, ValueError, KeyError):
        return None


class Reports:
    def __init__(self, folder: Folder, record: Record, book: Gradebook) -> None:
        self.folder, self.record, self.book = folder, record, book
        self.place = folder.root / record.name
        self.unmatched = self.place / "unmatched.json"
        self.doubts = json.loads(self.unmatched.read_bytes()) if self.unmatched.exists() else []
        self.rows: dict[Student, dict[str, object]] = {}
        self.exporter = HTMLExporter(
            template_name="feedback",
            extra_template_basedirs=[str(FORMGRADER / "templates")],
            extra_template_paths=[str(FORMGRADER / "static/node_modules/bootstrap/dist/css")],
            exclude_input_prompt=True,
            exclude_output_prompt=True,
            exclude_anchor_links=True,
        )

    def add(self, student: Student) -> None:
        """Work out the student's row, and write their page."""
        name, full = self.record.name, self.record.full_mark
        if not (marked := read_marked(self.folder, self.record, student)):
            self.rows[student] = {"status": "missing"}
            return
        submission = self.book.find_submission(name, student.slug)
        notebook, notes = submission.notebooks[0], list(marked.metadata.course.notes)
        scores = {
            grade.name: "pending" if grade.auto_score is grade.manual_score is None else grade.score
            for grade in notebook.grades
        }
        hours, earned = submission.total_seconds_late / 3600, notebook.score
        penalty = min(earned, math.ceil(hours / 24) * self.record.late_penalty / 100 * full)
        notebook.late_submission_penalty = penalty
        self.book.db.commit()
        if hours:
            notes.append(f"Handed in {hours:.2f} hours late, for a penalty of {penalty:g} points.")
        elif submission.duedate and not submission.timestamp:
            notes.append("The time of handing in is unknown, so there is no penalty.")
        pending = "pending" in scores.values()
        self.rows[student] = {
            **scores,
            "mark": "" if pending else earned - penalty,
            "status": "pending" if pending else "marked",
            "so_far": earned - penalty,
            "hours_late": hours if submission.duedate and submission.timestamp else "",
            "penalty": penalty,
            "notes": " ".join(notes),
        }
        page = self._page(marked, notebook, notes, earned - penalty)
        self.folder.write(
            self.place / "feedback" / file_name(name, student, ".html"), page.encode()
        )

    def note_doubts(self, source: str, new: list[tuple[str, set[Student]]], ids: set[str]) -> None:
        """A doubt about another download stands, until one of its students has a file matched."""
        kept = [old for old in self.doubts if old[2] != source and old[1] and not ids & {*old[1]}]
        self.doubts = kept + [[text, sorted(s.id for s in whom), source] for text, whom in new]
        write_whole(self.unmatched, json.dumps(self.doubts, indent=1).encode())

    def finish(self) -> None:
        doubts = [(text, whom) for text, whom, _ in self.doubts]
        parts = [cell.id for cell in self.record.cells if master.role(cell) in master.GRADED]
        writer = csv.DictWriter(table := io.StringIO(), COLUMNS + parts)
        writer.writeheader()
        for student in self.record.students.values():
            if student not in self.rows:
                self.add(student)
            row = self.rows[student]
            if own := [f"Not marked: {text}." for text, whom in doubts if student.id in whom]:
                notes = " ".join([*own, str(row.get("notes", ""))])
                row |= {"status": "check", "mark": "", "notes": notes.strip()}
            row |= {"id": student.id, "name": student.name, "out_of": self.record.full_mark}
            writer.writerow({column: _for_spreadsheet(value) for column, value in row.items()})
        self.folder.write(self.place / "marks.csv", table.getvalue().encode("utf-8-sig"))

        for text, _ in doubts:
            print(f"Not marked: {text}.")
        if doubts:
            print("Rename or remove those files, then grade again.")
        statuses = [row["status"] for row in self.rows.values()]
        print(
            ", ".join(f"{statuses.count(each)} {each}" for each in sorted(set(map(str, statuses))))
        )
        if penalised := sum(bool(row.get("penalty")) for row in self.rows.values()):
            print(f"{penalised} lost {self.record.late_penalty:g}% a day for lateness.")
        print(f"Wrote {self.place / 'marks.csv'}, and the pages in {self.place / 'feedback'}.")
        if "pending" in statuses:
            print("To mark the written answers, run `course homework formgrader`.")

    def _page(
        self, marked: NotebookNode, notebook: SubmittedNotebook, notes: list[str], score: float
    ) -> str:
        grades = {grade.name: grade for grade in notebook.grades}
        comments = {comment.name: comment.comment for comment in notebook.comments}
        visible = {cell.id: cell.source for cell in self.record.blank}
        cells = [cell for cell in marked.cells if master.role(cell) != "rubric"]
        out_of = self.record.full_mark
        for cell in cells:
            facts, grade = cell.metadata.get("nbgrader", {}), grades.get(cell.id)
            facts["comment"] = comments.get(cell.id)
            if master.role(cell) == "test":
                cell.source = visible[cell.id]
            if grade and grade.auto_score is grade.manual_score is None:
                out_of -= grade.max_score
                facts |= {"grade": False, "comment": "Pending: not marked yet."}
                notes = [*notes, f"A written answer worth {grade.max_score:g} is pending."]
            elif grade:
                facts["score"] = grade.score
        if notes:
            cells.insert(0, nbformat.v4.new_markdown_cell(as_typed("\n".join(notes)), id="notes"))
        heading = {"notebook": self.record.name, "score": score, "max_score": out_of}
        heading["late_penalty"] = notebook.late_submission_penalty
        page, _ = self.exporter.from_notebook_node(master.notebook(cells), {"nbgrader": heading})
        page = re.sub(r"(?s)<script\b.*?</script>", "", page)  # the template's, from the internet
        page = re.sub(r'(<li><a href="#((?:problem|test)-[\w-]+)">)[^<]+', r"\1\2", page)
        return page.replace("<head>", f"<head>{HEAD}", 1)


def _for_spreadsheet(value: object) -> str:
    """Text that would be taken for a formula gets an apostrophe."""
    if isinstance(value, int | float):
        return f"{round(value, 2):g}"
    text = re.sub(r"[\x00-\x1f]", " ", str(value))
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", text)  # some spreadsheets split at ";"
