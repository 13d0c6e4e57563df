"""course homework: release an assignment, grade it, and finish the marking."""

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

    from course_tools.homework import actions

    # To make a gradebook, nbgrader runs `alembic` by name, and start.py does not activate .venv.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    place, name = Folder(folder), name.removesuffix(".ipynb")
    if action == "formgrader":
        from course_tools.homework import formgrader

        return formgrader.serve(place, **options)
    try:
        if action == "release":
            place.key()  # which makes the folder
        else:
            place.require_released(name)
        with place.locked():
            actions.run(action, place, name, **options)
    except (OSError, DBAPIError, sqlite3.Error) as error:
        raise CourseError(
            f"Stopped while working in {place.root}: {getattr(error, 'orig', error)}. No mark is"
            " lost. Mend that, and run the command again."
        ) from error
    return 0
