"""course homework: release an assignment, grade it, and finish the marking."""

import math
import os
import secrets
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from course_lib.errors import CourseError, InputError
from course_tools import jupyter
from course_tools.homework.folder import Folder


def main(action: str, folder: Path, name: str = "", **options: Any) -> int:
    if not find_spec("nbgrader"):
        raise CourseError(
            "This needs nbgrader. Run it as `python start.py homework ...`, which installs that;"
            ' with conda, run `pip install -e ".[teach]"` in the course folder.'
        )
    from nbgrader.api import Gradebook

    from course_tools.homework import gradebook, grading, release, reports
    from course_tools.homework.record import Record
    from course_tools.homework.sandbox import Sandbox

    # To make a gradebook, nbgrader runs `alembic` by name, and start.py does not activate .venv.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    place, name = Folder(folder), name.removesuffix(".ipynb")
    if action == "formgrader":
        return _formgrader(place, **options)
    if action == "release":
        release.release(place, name, **options)
        return 0
    record = Record.load(place, name)
    if action == "grade":
        on, timeout, memory = (
            not options.pop("no_sandbox"),
            *map(options.pop, ["timeout", "memory"]),
        )
        options["jobs"] = math.ceil(options["jobs"] or min(4, os.cpu_count() or 1))
        grading.grade(place, record, sandbox=Sandbox(on, timeout, memory), **options)
    elif action == "due":
        gradebook.set_due(place, record, **options)
    else:
        with Gradebook(place.database) as book:
            reports.Reports(place, record, book).finish()
    return 0


def _formgrader(folder: Folder, port: int, no_browser: bool) -> int:
    if not (folder.root / "autograded").is_dir():
        raise InputError(f"Nothing is graded in {folder.root}. Grade first, or give --folder.")
    print("When you are done, press Ctrl-C twice and run `course homework marks NAME`.", flush=True)
    settings = [
        *("--ServerApp.ip=127.0.0.1", f"--ServerApp.port={port}", "--ServerApp.allow_root=True"),
        f"--ServerApp.open_browser={not no_browser}",
        "--ServerApp.default_url=/formgrader/gradebook",
        "--ServerApp.jpserver_extensions=nbgrader.server_extensions.formgrader=True",
    ]
    os.environ["JUPYTER_TOKEN"] = secrets.token_hex(24)
    return jupyter.run_module(["jupyter_server", *settings], folder.root)
