"""Read a file that a student handed in, trusting nothing in it."""

import json
from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from nbformat import NotebookNode

from course_tools.homework.master import MARKER

MAX_CELLS, MAX_TEXT = 500, 500_000
NOT_A_NOTEBOOK = "it is not a Jupyter notebook"
NO_ANSWERS = "it has none of this assignment's answer cells"


@dataclass(frozen=True)
class Cell:
    kind: str
    source: str
    label: str = ""  # the name that its metadata gives it

    def node(self) -> NotebookNode:
        cell = NotebookNode(cell_type="markdown", source=self.source, metadata=NotebookNode())
        if self.kind == "code":
            cell.update(cell_type="code", outputs=[], execution_count=None)
        return cell


def read(content: bytes) -> tuple[list[Cell], dict[str, Any]]:
    """The cells, and what the notebook says of itself. A ValueError says why there are none."""
    try:
        notebook = json.loads(content)
        cells = [
            Cell(
                cell["cell_type"],
                _trimmed("".join(cell["source"]).encode(errors="replace").decode()),
                str(_inside(cell, "metadata", "nbgrader").get("grade_id") or cell.get("id")),
            )
            for cell in notebook["cells"]
        ]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise ValueError(NOT_A_NOTEBOOK) from error
    if len(cells) > MAX_CELLS or sum(len(cell.source) for cell in cells) > MAX_TEXT:
        raise ValueError(f"it has over {MAX_CELLS} cells or {MAX_TEXT:,} characters of text")
    return cells, _inside(notebook, "metadata", "course")


def marker_of(source: str, names: Container[str]) -> str:
    """The released cell that a line of this text names, such as "# Answer: auc"."""
    return next(filter(None, (_named(line, names) for line in source.split("\n"))), "")


def split_at_markers(cells: list[Cell], names: Container[str]) -> list[Cell]:
    """Undo the merging of cells. What stands above an answer's first line stays with the answer."""
    pieces = []
    for cell in cells:
        lines = cell.source.split("\n")
        starts = [n for n, line in enumerate(lines) if _named(line, names)]
        if starts and not marker_of(cell.source, names).startswith("test-"):
            del starts[0]
        for start, stop in pairwise(sorted({0, *starts, len(lines)})):
            label = "" if start else cell.label
            pieces.append(Cell(cell.kind, _trimmed("\n".join(lines[start:stop])), label))
    return pieces


def printable(value: object) -> str:
    return "".join(filter(str.isprintable, str(value)[:200]))


def _named(line: str, names: Container[str]) -> str:
    """An indented line, or "# Test: auc" without its points, is a student's own comment."""
    marker = MARKER.match(line) if line[:1] in ("#", "*") else None
    if not marker or (marker[1] == "Test" and not marker[3]):
        return ""
    name = f"{marker[1].lower()}-{marker[2]}"
    return name if name in names else ""


def _trimmed(source: str) -> str:
    return source.replace("\r\n", "\n").strip("\n").rstrip()


def _inside(value: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}
