"""Keep nbgrader's gradebook: the class, the marks, due dates and extensions. It counts in UTC."""

import html
from datetime import UTC, datetime

from nbformat import NotebookNode
from nbgrader.api import Gradebook, MissingEntry, SubmittedAssignment
from nbgrader.preprocessors import SaveCells

from course_lib.errors import InputError, unknown
from course_tools.homework import master
from course_tools.homework.folder import Folder
from course_tools.homework.record import Record
from course_tools.homework.roster import Student


def resources(folder: Folder, name: str, **more: str) -> dict[str, dict]:
    """How nbgrader's preprocessors are told what to work on."""
    return {"nbgrader": {"assignment": name, "notebook": name, "db_url": folder.database, **more}}


def register(folder: Folder, record: Record) -> None:
    with Gradebook(folder.database) as book:
        for student in record.students.values():
            # Formgrader puts names into its pages as they are.
            name = html.escape(student.name, quote=False).replace('"', "&quot;")
            book.update_or_create_student(student.slug, first_name=student.slug, last_name=name)
        if book.update_or_create_assignment(record.name).submissions:
            return
    SaveCells().preprocess(master.notebook(record.cells), resources(folder, record.name))


def has_submissions(folder: Folder, name: str) -> bool:
    with Gradebook(folder.database) as book:
        return any(each.name == name and each.submissions for each in book.assignments)


def store(book: Gradebook, name: str, student: Student, marked: NotebookNode) -> bool:
    """Save the automatic scores. Manual ones stay, and the result says whether there are any."""
    submission = _submission(book, name, student)
    grades = submission.notebooks[0].grades
    for grade in grades:
        grade.auto_score = marked.metadata.course.scores[grade.name]
        grade.needs_manual_grade = grade.auto_score is None and grade.manual_score is None
    book.db.commit()
    return any(grade.manual_score is not None for grade in grades)


def _submission(book: Gradebook, name: str, student: Student) -> SubmittedAssignment:
    with book.db.no_autoflush:  # or SQLAlchemy warns while nbgrader builds a new one
        return book.update_or_create_submission(name, student.slug)


def set_due(
    folder: Folder, record: Record, when: str, student: str | None, penalty: float | None
) -> None:
    due = utc(when)
    if penalty is not None and (student or not 0 <= penalty <= 100):
        raise InputError("--penalty is a percentage from 0 to 100, for the whole class.")
    with Gradebook(folder.database) as book:
        assignment = book.find_assignment(record.name)
        if student is None:
            assignment.duedate = due
        elif student not in record.students:
            raise unknown("student id", student, record.students)
        elif assignment.duedate is None or due < assignment.duedate:
            raise InputError("An extension ends after the class's due date. Set that date first.")
        else:
            submission = _submission(book, record.name, record.students[student])
            submission.extension = due - assignment.duedate
        book.db.commit()
    if penalty is not None:
        record.late_penalty = penalty
        record.save(folder)
    print(
        f"{record.name} is due at {due:%Y-%m-%d %H:%M} UTC for {student or 'the class'}. Lateness"
        f" costs {record.late_penalty:g}% a day. `course homework marks` updates the marks file."
    )


def set_time(book: Gradebook, name: str, student: Student, time: datetime | None) -> None:
    try:
        book.find_submission(name, student.slug).timestamp = time
    except MissingEntry:
        return
    book.db.commit()


def utc(text: str) -> datetime:
    """A time without an offset is in this machine's time zone."""
    try:
        if ":" not in text:
            raise ValueError("no time of day")
        return datetime.fromisoformat(text).astimezone(UTC).replace(tzinfo=None)
    except ValueError as error:
        raise InputError(
            f'Write the time "{text}" like "2027-03-01 17:00" or "2027-03-01 17:00+01:00".'
        ) from error
