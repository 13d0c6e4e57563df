"""course homework: release an assignment, grade it, and finish the marking."""

import math
import os
import sqlite3
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from course_lib.errors import CourseError
from course_tools.homework.folder import Folder


def main(action: str, folder: Path, name: str = "", **options: Any) -> int:
    if not find_spec("nbgrader"):
        raise CourseError(
            "This needs nbgrader. Run it as `python start.py homework ...`, which installs that;"
            ' with conda, run `pip install -e ".[teach]"` in the course folder.'
        )
    from sqlalchemy.exc import DBAPIError

    # To make a gradebook, nbgrader runs `alembic` by name, and start.py does not activate .venv.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    place, name = Folder(folder), name.removesuffix(".ipynb")
    if action == "formgrader":
        from course_tools.homework import formgrader

        return formgrader.serve(place, **options)
    try:
        place.key() if action == "release" else place.require_released(name)
        with place.locked():
            _run(action, place, name, **options)
    except (OSError, DBAPIError, sqlite3.Error) as error:
        raise CourseError(
            f"Stopped while working in {place.root}: {getattr(error, 'orig', error)}. No mark is"
            " lost. Mend that, and run the command again."
        ) from error
    return 0


def _run(
    action: str,
    folder: Folder,
    name: str,
    timeout: float = 30,
    memory: float = 2,
    jobs: float | None = None,
    no_sandbox: bool = False,
    solutions: bool = False,
    **options: Any,
) -> None:
    from course_tools.homework import amend, exports, grading, release, reports, roster, settle
    from course_tools.homework.assignment import opened
    from course_tools.homework.sandbox import Sandbox

    at_a_time = math.ceil(jobs or min(4, os.cpu_count() or 1))
    sandbox = Sandbox(not no_sandbox, timeout, memory, at_a_time)
    if action == "release":
        release.release(folder, name, sandbox, **options)
        return
    with opened(folder, name) as assignment:
        record = assignment.record
        if action == "grade":
            grading.grade(assignment, sandbox, **options)
        elif action == "amend":
            amend.amend(assignment, sandbox, **options)
        elif action == "settle":
            settle.settle(assignment, sandbox, **options)
        elif action == "due":
            settle.set_due(assignment, **options)
            if not (assignment.place / "marks.csv").exists():
                return
        else:
            if options["roster"]:
                exports.adopt(
                    folder, record, roster.read(options["roster"], record.students.values())
                )
            if options["column"] or options["out_of"]:
                exports.choose(folder, record, options["column"], options["out_of"])
    with opened(folder, name) as assignment:  # afresh, since an amendment replaces the record
        reports.write(assignment, solutions)
