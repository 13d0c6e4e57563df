"""Grade a class's submissions side by side."""

import json
import re
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from threading import Event

from nbgrader.api import Gradebook
from tqdm import tqdm

from course_lib.errors import CourseError, InputError, unknown
from course_tools.folders import CODE_FOLDER
from course_tools.homework import gradebook, roster, submissions
from course_tools.homework.folder import Folder, digest
from course_tools.homework.marking import mark
from course_tools.homework.record import Record
from course_tools.homework.reports import Reports, read_marked
from course_tools.homework.sandbox import Sandbox

BLACKBOARD_TIME = re.compile(r"_attempt_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)")


def grade(
    folder: Folder,
    record: Record,
    source: Path,
    sandbox: Sandbox,
    *,
    jobs: int,
    times: Path | None = None,
    again: bool = False,
) -> None:
    sandbox.check(folder.root, source, Path.home(), CODE_FOLDER / "homework")
    listed_times = _read_times(times, record) if times else {}
    matched, doubts = submissions.match(submissions.collect(source), record.students.values())
    earlier = {student: read_marked(folder, record, student) for student in matched}
    changed = {
        student
        for student, marked in earlier.items()
        if marked and marked.metadata.course.digest != digest(matched[student].content)
    }
    waiting = [each for each in matched if again or each in changed or not earlier[each]]
    print(f"Matched {len(matched)} submissions; {len(matched) - len(waiting)} are marked already.")
    gradebook.register(folder, record)

    stop, pool = Event(), ThreadPoolExecutor(jobs)
    with Gradebook(folder.database) as book:
        reports = Reports(folder, record, book)
        try:
            tasks = {pool.submit(mark, record, s, matched[s], sandbox, stop): s for s in waiting}
            for task in tqdm(as_completed(tasks), total=len(tasks), unit="notebook", disable=None):
                student = tasks.pop(task)
                try:
                    marked = task.result()
                except CourseError:
                    raise
                except Exception as error:  # whatever one file does, the rest are marked
                    doubts.append((f"{matched[student].path!r} raised {error!r:.200}", {student}))
                    continue
                if gradebook.store(book, record.name, student, marked) and student in changed:
                    marked.metadata.course.notes.append("Manual marks were for an earlier file.")
                if student in changed or not earlier[student]:
                    time = listed_times.get(student.id) or _time_in(matched[student].path)
                    gradebook.set_time(book, record.name, student, time)
                # Written last: this file is what says that the student is done.
                folder.write(folder.marked(record.name, student.slug), json.dumps(marked).encode())
                reports.add(student)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
        for student_id, time in listed_times.items():
            gradebook.set_time(book, record.name, record.students[student_id], time)
            reports.rows.pop(record.students[student_id], None)
        reports.note_doubts(str(source.resolve()), doubts, {each.id for each in matched})
        reports.finish()


def _read_times(path: Path, record: Record) -> dict[str, datetime]:
    rows = [row for row in roster.read_columns(path, ["id", "submitted"], []) if row["submitted"]]
    for row in rows:
        if row["id"] not in record.students:
            raise unknown("student id", row["id"], record.students)
    return {row["id"]: gradebook.utc(row["submitted"]) for row in rows}


def _time_in(path: str) -> datetime | None:
    """Blackboard's stamp. In Moodle's and Canvas's names, only a student could have put one."""
    found = BLACKBOARD_TIME.search(path)
    before = path[: found.start()] if found else ""
    if found and "_assignsubmission_" not in before and not submissions.CANVAS.search(before):
        with suppress(InputError):
            return gradebook.utc("{} {}:{}:{}".format(*found.groups()))
    return None
