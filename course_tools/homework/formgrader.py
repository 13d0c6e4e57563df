"""Serve formgrader's manual grading, and nothing else of it.

Its other screens know nothing of our history, and its feedback pages hold the hidden tests. This
module is also the Jupyter server extension that does so.
"""

import os
import re
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, DictLoader
from nbgrader.server_extensions.formgrader import apihandlers, handlers
from nbgrader.server_extensions.formgrader.formgrader import FormgradeExtension
from tornado import web

from course_lib.errors import InputError
from course_tools import jupyter
from course_tools.homework.folder import Folder

START = "/formgrader/gradebook"
MANUAL = re.compile(
    r"/formgrader/(gradebook|submissions/|fonts/"
    r"|api/(assignments$|notebooks/|submitted_notebook|grades?\b|comments?\b))"
)
NO_SIDEBAR = (
    "{% extends 'base.tpl' %}{% block title %}Manual Grading{% endblock %}"
    "{% block sidebar %}{% endblock %}"
)
# No notebook editor either: it would run a student's code outside the sandbox.
OTHERS = [
    *("jupyterlab", "notebook", "jupyter_lsp", "jupyter_server_terminals"),
    *(
        f"nbgrader.server_extensions.{name}"
        for name in ("formgrader", "assignment_list", "course_list", "validate_assignment")
    ),
]


class CommentsAsTyped(web.RequestHandler):
    """The script whose comment box would otherwise invite Markdown."""

    def get(self, name: str) -> None:
        script = Path(handlers.static_path, name).read_text("utf-8")
        self.set_header("Content-Type", "text/javascript")
        self.write(script.replace("supports Markdown and MathJax", "shown as you type them"))


def serve(folder: Folder, port: int, no_browser: bool) -> int:
    if not (folder.root / "autograded").is_dir():
        raise InputError(f"Nothing is graded in {folder.root}. Grade first, or give --folder.")
    for marked in folder.root.glob("autograded/*/*/*.ipynb"):  # it lists what has these folders
        for place in ("source", f"submitted/{marked.parents[1].name}"):
            (folder.root / place / marked.stem).mkdir(parents=True, exist_ok=True)
    if not (config := folder.root / "nbgrader_config.py").exists():
        config.write_text(
            'get_config().Exchange.root = "source"  # unused, but must exist\n', "utf-8"
        )
    print("When you are done, press Ctrl-C twice and run `course homework marks NAME`.", flush=True)
    extensions = {__name__: True} | dict.fromkeys(OTHERS, False)
    settings = [
        *("--ServerApp.ip=127.0.0.1", f"--ServerApp.port={port}", "--ServerApp.allow_root=True"),
        *(f"--ServerApp.open_browser={not no_browser}", f"--ServerApp.default_url={START}"),
        *(f"--ServerApp.jpserver_extensions={name}={on}" for name, on in extensions.items()),
    ]
    os.environ.pop("JUPYTER_TOKEN", None)  # so that Jupyter makes a new one, and prints it
    return jupyter.run_module(["jupyter_server", *settings], folder.root)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    formgrader = FormgradeExtension(parent=server)
    formgrader.root_dir, formgrader.log = server.root_dir, server.log
    formgrader.initialize([])
    formgrader.init_tornado_settings(server.web_app)
    templates = server.web_app.settings["nbgrader_jinja2_env"]
    ours = DictLoader({"gradebook_base.tpl": NO_SIDEBAR})
    templates.loader = ChoiceLoader([ours, templates.loader])
    stock = [*handlers.default_handlers, *apihandlers.default_handlers]
    routes = [
        *(route for route in stock if MANUAL.match(route[0])),
        ("/formgrader/static/(js/formgrade_models.js)", CommentsAsTyped),
        ("/formgrader/static/(.*)", web.StaticFileHandler, {"path": handlers.static_path}),
        ("/formgrader/?", web.RedirectHandler, {"url": START, "permanent": False}),
    ]
    server.web_app.add_handlers(".*$", routes)
