"""course lab: open the lectures in JupyterLab."""

from pathlib import Path

from course_tools import folders, jupyter


def main(arguments: list[str]) -> int:
    has_folder = bool(arguments) and not arguments[0].startswith("-")
    folder = folders.course_folder(arguments.pop(0) if has_folder else None)
    settings = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{folders.FIRST_LECTURE.as_posix()}",
    ]
    _decline_news()
    print("Opening JupyterLab. Keep this window open; press Ctrl-C twice to stop.", flush=True)
    return jupyter.run_module(["jupyterlab", *settings, *arguments], folder)


def _decline_news() -> None:
    """Otherwise JupyterLab opens with a question about its newsletter, in front of the class."""
    settings = Path(jupyter.environment()["JUPYTERLAB_SETTINGS_DIR"])
    path = settings / "@jupyterlab" / "apputils-extension" / "notification.jupyterlab-settings"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text('{"fetchNews": "false"}', "utf-8")
