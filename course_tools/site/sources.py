"""Lay out what Sphinx reads: the lectures with their stored outputs, and the manual."""

import shutil
from pathlib import Path

import nbformat

from course_lib.display.sliders import WIDGET_VIEW
from course_lib.errors import InputError
from course_tools import folders

CONTENTS = """
```{{toctree}}
:hidden:
:caption: {caption}

{pages}
```
"""


def gather(course: Path, source: Path) -> None:
    """Only what is named here is published, so no homework can slip in."""
    manual = [*sorted((course / "docs").glob("*.md")), course / "data" / "README.md"]
    extras = [*(course / "docs").glob("*.png"), course / "LICENSE", course / "CONTRIBUTING.md"]
    lectures = folders.lectures(course, [])
    for path in filter(Path.exists, [*manual, *extras, *lectures]):
        copy = source / path.relative_to(course)
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(path, copy)
        if path in lectures:
            _prepare(copy)

    front_page = (course / "README.md").read_text("utf-8")
    manual += filter(Path.exists, [course / "CONTRIBUTING.md"])
    for caption, paths in {"Lectures": lectures, "Manual": manual}.items():
        pages = "\n".join(path.relative_to(course).with_suffix("").as_posix() for path in paths)
        front_page += CONTENTS.format(caption=caption, pages=pages)
    (source / "index.md").write_text(front_page, "utf-8")


def _prepare(lecture: Path) -> None:
    try:
        notebook = nbformat.reads(lecture.read_text("utf-8"), as_version=4)
    except ValueError as error:
        raise InputError(f"{lecture.name} is not a readable notebook: {error}") from error
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata["tags"] = ["hide-input"]
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)  # the web has no kernel: show the still
    lecture.write_text(nbformat.writes(notebook), "utf-8")
