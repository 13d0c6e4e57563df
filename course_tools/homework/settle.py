"""What a lecturer decides: a due date, and the doubts about one student."""

import math
from dataclasses import replace

from course_lib.errors import InputError, unknown
from course_tools.homework import grading, results, times
from course_tools.homework.assignment import Assignment
from course_tools.homework.history import Decisions, Download, Entry
from course_tools.homework.marking import Marked
from course_tools.homework.roster import Student
from course_tools.homework.sandbox import Sandbox


def settle(
    assignment: Assignment,
    sandbox: Sandbox,
    student: str,
    file: str | None,
    time: str | None,
    points: list[str],
) -> None:
    whom = assignment.record.student(student)
    decided = assignment.history.decisions.setdefault(whom.id, Decisions())
    given = dict(_read_points(assignment, each) for each in points)
    if file:
        sandbox.check(assignment.folder.root)
        _choose(assignment, whom, decided, file)
    counted = assignment.standings()[whom.id].counted
    if (time or given) and not counted:
        raise InputError(f"{whom} has handed nothing in. If a file is theirs, name it with --file.")
    if time and counted:
        decided.times[counted.file.digest] = times.stored(time)
    assignment.save_history()
    if file:
        grading.catch_up(assignment, sandbox, again=[whom.id])

    result = next(each for each in results.of_class(assignment) if each.student == whom)
    marked = Marked.load(assignment.folder, assignment.record, whom)
    if counted and not result.facts:
        raise InputError(f"{whom}: {result.notes[0]}")
    if given and marked:
        shelf = assignment.book.scores(whom).shelf
        for part, score in given.items():
            shelf.enter(part, replace(shelf.current(part), score=score))
            shelf.current(part).doubt = ""
        assignment.book.store(whom, marked.facts, shelf)
    elif not (file or time):
        accepted = decided.accepted.setdefault(counted.file.digest if counted else "", [])
        accepted += result.doubts
        assignment.save_history()
        for doubt in result.doubts:
            print(f"Accepted for {whom}: {doubt}")
        if not result.doubts:
            print(f"{whom} has nothing to check. A pending part needs --points PART=POINTS.")


def set_due(assignment: Assignment, when: str, student: str | None, penalty: float | None) -> None:
    record, book, due = assignment.record, assignment.book, times.utc(when)
    if penalty is not None and (student or not 0 <= penalty <= 100):
        raise InputError("--penalty is a percentage from 0 to 100, for the whole class.")
    if student is None:
        book.set_due(due)
    else:
        whom, for_the_class = record.student(student), book.due()
        if for_the_class is None or due < for_the_class:
            raise InputError("An extension ends after the class's due date. Set that date first.")
        book.set_extension(whom, due - for_the_class)
    if penalty is not None:
        record.late_penalty = penalty
        record.save(assignment.folder)
    print(
        f"{record.name} is due at {due:%Y-%m-%d %H:%M} UTC for {student or 'the class'}. Lateness"
        f" costs {record.late_penalty:g}% a day."
    )


def _read_points(assignment: Assignment, text: str) -> tuple[str, float]:
    part, _, number = text.partition("=")
    parts = assignment.record.parts
    if part not in parts:
        raise unknown("part", part, parts)
    try:
        score = float(number.replace(",", "."))
    except ValueError:
        score = math.nan
    if not 0 <= score <= parts[part]:
        raise InputError(f"Write {part}=POINTS, with a number from 0 to {parts[part]:g}.")
    return part, score


def _choose(assignment: Assignment, student: Student, decided: Decisions, wanted: str) -> None:
    """Make the file with this checksum, or this end of its path, the one that counts."""
    history = assignment.history
    by_sender = history.by_sender()
    found: dict[str, Entry] = {}
    for who in ("", student.id):  # if they have the same file themselves, theirs is meant
        for files in by_sender[who].values():
            for file in files:
                is_meant = len(wanted) >= 6 and file.digest.startswith(wanted.lower())
                if file.digest and (is_meant or file.path.endswith(wanted.replace("\\", "/"))):
                    found[file.digest] = file
    if len(found) != 1:
        choices = ", ".join(map(str, found.values())) or f"see {assignment.place / 'files.csv'}"
        raise InputError(
            f'"{wanted}" fits {len(found)} files that {student} may have sent. Give the checksum of'
            f" one: {choices}."
        )
    (file,) = found.values()
    if not file.sender:
        history.add(Download("settle", [replace(file, sender=student.id, candidates=[])]))
    decided.file, decided.downloads = file.digest, len(history.downloads)
