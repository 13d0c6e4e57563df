"""course lab: open the lectures in JupyterLab."""

import re
from pathlib import Path

from course_tools import folders, jupyter


def main(arguments: list[str]) -> int:
    has_folder = bool(arguments) and not arguments[0].startswith("-")
    folder = folders.course_folder(arguments.pop(0) if has_folder else None)
    settings = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{folders.FIRST_LECTURE.as_posix()}",
    ]
    _prepare_settings()
    print("Opening JupyterLab. Keep this window open; press Ctrl-C twice to stop.", flush=True)
    return jupyter.run_module(["jupyterlab", *settings, *arguments], folder)


def _prepare_settings() -> None:
    settings = Path(jupyter.environment()["JUPYTERLAB_SETTINGS_DIR"])
    # The slideshow remembers that it was on, and would hide the menus at the next start.
    slideshow = settings / "jupyterlab-slideshow" / "plugin.jupyterlab-settings"
    if slideshow.exists():
        text = slideshow.read_text("utf-8")  # JSON with comments, which must survive
        slideshow.write_text(re.sub(r'("active"\s*:\s*)true', r"\1false", text), "utf-8")
    # Otherwise JupyterLab opens with a question about its newsletter, in front of the class.
    path = settings / "@jupyterlab" / "apputils-extension" / "notification.jupyterlab-settings"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text('{"fetchNews": "false"}', "utf-8")
