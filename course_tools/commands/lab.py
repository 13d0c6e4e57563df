"""course lab: open the lectures in JupyterLab."""

from course_tools import folders, jupyter


def main(arguments: list[str]) -> int:
    has_folder = bool(arguments) and not arguments[0].startswith("-")
    folder = folders.course_folder(arguments.pop(0) if has_folder else None)
    settings = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{folders.FIRST_LECTURE.as_posix()}",
        # No pop-up in front of a class, and no call home.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    print("Opening JupyterLab. Keep this window open; press Ctrl-C twice to stop.", flush=True)
    return jupyter.run_module(["jupyterlab", *settings, *arguments], folder)
