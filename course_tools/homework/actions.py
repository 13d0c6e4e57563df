"""Carry out one action of `course homework`, and write the results that follow from it."""

import math
import os
from pathlib import Path
from typing import Any

from course_tools.homework import amend, exports, grading, intake, release, reports, settle
from course_tools.homework import roster as rosters
from course_tools.homework.assignment import Assignment, opened
from course_tools.homework.folder import Folder
from course_tools.homework.sandbox import Sandbox


def run(
    action: str,
    folder: Folder,
    name: str,
    *,
    timeout: float = Sandbox.timeout,
    memory: float = Sandbox.memory,
    jobs: float | None = None,
    no_sandbox: bool = False,
    solutions: bool = False,
    **options: Any,
) -> None:
    at_a_time = math.ceil(jobs or min(4, os.cpu_count() or 1))
    sandbox = Sandbox(not no_sandbox, timeout, memory, at_a_time)
    if action == "release":
        release.release(folder, name, sandbox, **options)
        return
    with opened(folder, name) as assignment:
        match action:
            case "grade":
                grading.grade(assignment, sandbox, **options)
            case "amend":
                amend.amend(assignment, sandbox, **options)
            case "settle":
                settle.settle(assignment, sandbox, **options)
            case "due":
                settle.set_due(assignment, **options)
            case "marks":
                _set_export(assignment, **options)
    if action != "due" or (assignment.place / "marks.csv").exists():
        with opened(folder, name) as assignment:  # afresh, since an amendment replaces the record
            reports.write(assignment, solutions)


def _set_export(
    assignment: Assignment, roster: Path | None, column: str | None, out_of: float | None
) -> None:
    if roster:
        listed = rosters.read(roster, assignment.record.students.values())
        intake.take_roster(assignment, roster, listed)
    if column or out_of:
        exports.choose(assignment.folder, assignment.record, column, out_of)
