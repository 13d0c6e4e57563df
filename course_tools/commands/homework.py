"""course homework: release an assignment, grade it, and finish the marking."""

import math
import os
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from course_lib.errors import CourseError, InputError
from course_tools import jupyter
from course_tools.homework.folder import Folder

# Formgrader alone: a notebook editor would run a student's code outside the sandbox.
EXTENSIONS = {"nbgrader.server_extensions.formgrader": True} | dict.fromkeys(
    ["jupyterlab", "notebook", "jupyter_lsp", "jupyter_server_terminals"], False
)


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
        on = not options.pop("no_sandbox")
        sandbox = Sandbox(on, options.pop("timeout"), options.pop("memory"))
        options["jobs"] = math.ceil(options["jobs"] or min(4, os.cpu_count() or 1))
        grading.grade(place, record, sandbox=sandbox, **options)
    elif action == "due":
        gradebook.set_due(place, record, **options)
    else:
        with Gradebook(place.database) as book:
            reports.Reports(place, record, book).finish()
    return 0


def _formgrader(folder: Folder, port: int, no_browser: bool) -> int:
    if not (folder.root / "autograded").is_dir():
        raise InputError(f"Nothing is graded in {folder.root}. Grade first, or give --folder.")
    # Formgrader lists what has these folders. They stay empty, so Autograde there runs nothing.
    for marked in folder.root.glob("autograded/*/*/*.ipynb"):
        for place in ("source", f"submitted/{marked.parents[1].name}"):
            (folder.root / place / marked.stem).mkdir(parents=True, exist_ok=True)
    if not (config := folder.root / "nbgrader_config.py").exists():
        config.write_text(
            'get_config().Exchange.root = "source"  # unused, but must exist\n', "utf-8"
        )
    print("When you are done, press Ctrl-C twice and run `course homework marks NAME`.", flush=True)
    settings = [
        *("--ServerApp.ip=127.0.0.1", f"--ServerApp.port={port}", "--ServerApp.allow_root=True"),
        f"--ServerApp.open_browser={not no_browser}",
        "--ServerApp.default_url=/formgrader/gradebook",
        *(f"--ServerApp.jpserver_extensions={name}={on}" for name, on in EXTENSIONS.items()),
    ]
    os.environ.pop("JUPYTER_TOKEN", None)  # so that Jupyter makes a new one, and prints it
    return jupyter.run_module(["jupyter_server", *settings], folder.root)
