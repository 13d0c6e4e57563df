"""Keep nbgrader's gradebook, where formgrader finds the scores and saves the manual marks.

Its tables are used directly: its own methods commit at every step, and so could stop halfway.
"""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

from nbgrader import api
from sqlalchemy import JSON, Column, MetaData, String, Table, delete, insert, select, update

from course_tools.homework import master
from course_tools.homework.folder import Folder
from course_tools.homework.manual import Manual, Shelf
from course_tools.homework.marking import Facts
from course_tools.homework.record import Record
from course_tools.homework.roster import Student

# Our one table. It is in the same file so that it changes with the scores, or not at all.
SHELVES = Table(
    "course_shelf",
    MetaData(),
    Column("notebook_id", String(32), primary_key=True),
    Column("shelf", JSON),
)


@dataclass
class Scores:
    automatic: dict[str, float | None]
    shelf: Shelf


def has_submissions(folder: Folder, name: str) -> bool:
    with api.Gradebook(folder.database) as book:
        return any(each.name == name and each.num_submissions for each in book.assignments)


@contextmanager
def opened(folder: Folder, record: Record) -> Iterator["Book"]:
    with api.Gradebook(folder.database) as book:
        SHELVES.create(book.engine, checkfirst=True)
        yield Book(book, record)


class Book:
    """One assignment in the gradebook. Opening it brings it in line with the record."""

    def __init__(self, book: api.Gradebook, record: Record) -> None:
        self.db, self.record = book.db, record
        for student in record.students.values():
            # Formgrader puts names into its pages as they are.
            name = html.escape(student.name, quote=False).replace('"', "&quot;")
            self._put(api.Student, {"id": student.slug}, first_name=student.slug, last_name=name)
        named = {"name": record.name}
        self.assignment = self._put(api.Assignment, named, course_id=book.course_id)
        self.notebook = self._put(api.Notebook, named | {"assignment_id": self.assignment})
        notebook = self.db.get(api.Notebook, self.notebook)
        graded = {cell.name: cell for cell in notebook.grade_cells}
        answers = {cell.name: cell for cell in notebook.solution_cells}
        for cell in record.cells:
            if cell.id in record.parts and cell.id not in graded:
                facts = {"name": cell.id, "cell_type": cell.cell_type, "max_score": 0}
                graded[cell.id] = api.GradeCell(id=api.new_uuid(), notebook=notebook, **facts)
            if master.role(cell) in master.ANSWERS and cell.id not in answers:
                answers[cell.id] = api.SolutionCell(
                    id=api.new_uuid(), name=cell.id, notebook=notebook
                )
        self.db.add_all([*graded.values(), *answers.values()])
        for name, cell in graded.items():
            cell.max_score = record.parts.get(name, 0)  # an amendment may have dropped it
        self.graded = {cell.id: name for name, cell in graded.items()}
        self.answers = {cell.id: name for name, cell in answers.items()}
        self.db.commit()

    def scores(self, student: Student) -> Scores:
        notebook = self._notebook_of(student)
        stored = self.db.scalar(select(SHELVES.c.shelf).filter_by(notebook_id=notebook))
        shelf = Shelf.from_dict(stored) if stored else Shelf()
        grades, comments = self._rows(api.Grade, notebook), self._rows(api.Comment, notebook)
        for part in grades.keys() | comments.keys():
            grade, comment = grades.get(part, {}), comments.get(part, {})
            manual = Manual(grade.get("manual_score"), grade.get("extra_credit"))
            manual.comment = comment.get("manual_comment") or None
            shelf.enter(part, manual)
        return Scores({part: grade["auto_score"] for part, grade in grades.items()}, shelf)

    def store(self, student: Student, facts: Facts, shelf: Shelf | None = None) -> None:
        """Show this marking, with the manual marks that were given for the same work."""
        notebook, shelf = self._notebook_of(student), shelf or self.scores(student).shelf
        rested_on = shelf.bases
        shelf.move_to(facts.digest, facts.bases, self.record.parts)
        for model, cells in ((api.Grade, self.graded), (api.Comment, self.answers)):
            before, rows = self._rows(model, notebook), []
            for cell, part in cells.items():
                if part not in facts.bases:
                    continue
                # With a new id, a page that is still open on the old answer can't mark the new one.
                is_same = part in before and rested_on.get(part) in (None, facts.bases[part])
                row = {"id": before[part]["id"] if is_same else api.new_uuid()}
                row |= {"cell_id": cell, "notebook_id": notebook}
                manual = shelf.current(part)
                if model is api.Comment:
                    rows.append(row | {"manual_comment": manual.comment})
                    continue
                automatic = facts.scores[part] if shelf.lapsed(part) is None else None
                row |= {"auto_score": automatic, "manual_score": manual.score}
                row |= {"needs_manual_grade": automatic is None and manual.score is None}
                rows.append(row | {"extra_credit": manual.extra})
            self.db.execute(delete(model.__table__).where(*self._of(model, notebook)))
            if rows:
                self.db.execute(insert(model.__table__), rows)
        self.db.execute(delete(SHELVES).filter_by(notebook_id=notebook))
        self.db.execute(insert(SHELVES).values(notebook_id=notebook, shelf=asdict(shelf)))
        self.db.commit()

    def due(self, student: Student | None = None) -> datetime | None:
        due = self.db.scalar(select(api.Assignment.duedate).filter_by(id=self.assignment))
        extension = student and self.submission(student, api.SubmittedAssignment.extension)
        return due + extension if due and extension else due

    def set_due(self, due: datetime) -> None:
        self._put(api.Assignment, {"id": self.assignment}, duedate=due)
        self.db.commit()

    def set_extension(self, student: Student, extension: timedelta) -> None:
        self._put(api.SubmittedAssignment, self._whose(student), extension=extension)
        self.db.commit()

    def note_lateness(self, student: Student, time: datetime | None, penalty: float) -> None:
        """For nbgrader's own totals. We never read these back."""
        self._put(api.SubmittedAssignment, self._whose(student), timestamp=time)
        notebook = {"id": self._notebook_of(student)}
        self._put(api.SubmittedNotebook, notebook, late_submission_penalty=penalty)

    def submission(self, student: Student, column: Any) -> Any:
        return self.db.scalar(select(column).filter_by(**self._whose(student)))

    def _whose(self, student: Student) -> dict[str, str]:
        return {"assignment_id": self.assignment, "student_id": student.slug}

    def _notebook_of(self, student: Student) -> str:
        submission = self._put(api.SubmittedAssignment, self._whose(student))
        whose = {"assignment_id": submission, "notebook_id": self.notebook}
        return self._put(api.SubmittedNotebook, whose)

    def _of(self, model: Any, notebook: str) -> list[Any]:
        cells = self.graded if model is api.Grade else self.answers
        return [model.__table__.c.notebook_id == notebook, model.__table__.c.cell_id.in_(cells)]

    def _rows(self, model: Any, notebook: str) -> dict[str, Any]:
        """A student's grades or comments, by part."""
        rows = self.db.execute(select(model.__table__).where(*self._of(model, notebook))).mappings()
        return {(self.graded | self.answers)[row["cell_id"]]: row for row in rows}

    def _put(self, model: Any, key: dict[str, str], **values: object) -> str:
        """The id of the row with this key. It is made if need be, and given these values."""
        table = model.__table__
        row = self.db.execute(select(table).filter_by(**key)).mappings().first()
        if row is None:
            row = {"id": api.new_uuid()} | key | values
            self.db.execute(insert(table).values(row))
        elif any(row[name] != value for name, value in values.items()):
            self.db.execute(update(table).filter_by(**key).values(values))
        return row["id"]
