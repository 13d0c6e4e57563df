"""Enter a download in the history: whose each file is, and whether it can be marked."""

from dataclasses import asdict
from pathlib import Path

from course_lib.errors import unknown
from course_tools.homework import exports, handed_in, master, roster, submissions
from course_tools.homework.assignment import Assignment
from course_tools.homework.folder import digest
from course_tools.homework.history import Download, Entry
from course_tools.homework.record import Record
from course_tools.homework.senders import Senders
from course_tools.homework.sorting import marker_of


def take_in(assignment: Assignment, source: Path, times: Path | None) -> Download:
    record = assignment.record
    files = submissions.collect(source)
    listed = _listed_times(assignment, times) if times else {}
    senders, entries = Senders(record.students.values()), []
    answers = _answer_cells(record)
    for file in files:
        origin = asdict(senders.of(file.path))
        origin["candidates"] = list(origin["candidates"])
        # A file that could not be read is known by its path and its fault.
        checksum = digest(ascii((file.path, file.fault)).encode() if file.fault else file.content)
        entries.append(entry := Entry(file.path, checksum, **origin, fault=file.fault))
        entry.saved = file.saved
        if file.fault:
            entry.stray = not _is_named_as_a_notebook(file.path)
            continue
        try:
            cells, facts = handed_in.read(file.content)
        except ValueError as error:
            entry.fault = str(error)
            entry.stray = entry.fault == handed_in.NOT_A_NOTEBOOK
            entry.stray &= not _is_named_as_a_notebook(file.path)
            continue
        assignment.folder.keep(record.name, file.content)
        entry.issued_to = handed_in.printable(facts.get("student", ""))
        if (other := handed_in.printable(facts.get("assignment", record.name))) != record.name:
            entry.fault, entry.stray = f"it is the notebook of another assignment, {other!r}", True
        elif not any(c.label in answers or marker_of(c.source, answers) for c in cells):
            entry.fault = handed_in.NO_ANSWERS
    assignment.history.add(
        download := Download(str(source.resolve()), entries, listed, source.is_dir())
    )
    assignment.save_history()
    return download


def take_roster(assignment: Assignment, path: Path, listed: roster.Roster) -> None:
    exports.adopt(assignment.folder, assignment.record, listed)
    if listed.times:
        assignment.history.add(Download(str(path.resolve()), [], listed.times))
        assignment.save_history()


def _answer_cells(record: Record) -> set[str]:
    """Every assignment has a "problem-1", so its code cells tell it from the others."""
    by_role = [("answer", "test"), master.ANSWERS]
    found = ({cell.id for cell in record.cells if master.role(cell) in each} for each in by_role)
    return next(filter(None, found))


def _is_named_as_a_notebook(path: str) -> bool:
    name = path.rstrip("/").rpartition("/")[2].lower()
    return ".ipynb" in name or name.endswith((".zip", ".rar", ".7z", ".gz", ".py"))


def _listed_times(assignment: Assignment, path: Path) -> dict[str, str]:
    record = assignment.record
    listed = roster.read_times(path, record.students.values())
    if listed.export:
        exports.adopt(assignment.folder, record, listed)
    elif strangers := listed.times.keys() - record.students.keys():
        raise unknown("student id", min(strangers), record.students)
    return {who: time for who, time in listed.times.items() if who in record.students}
