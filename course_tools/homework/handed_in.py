"""Read a file that a student handed in, trusting nothing in it."""

import json
import re
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode

MAX_CELLS, MAX_TEXT = 500, 500_000
NOT_A_NOTEBOOK = "it is not a Jupyter notebook"
NO_ANSWERS = "it has none of this assignment's answer cells"
PICTURE = re.compile(r"(data:image/(?:png|jpeg|gif);base64,[A-Za-z0-9+/]+={0,2})")
GREETING = re.compile(r"For .{1,200} \((.{1,99})\)\.\n\nPut this file")  # outlasts the metadata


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
                trimmed(_with_pictures(cell).encode(errors="replace").decode()),
                str(_inside(cell, "metadata", "nbgrader").get("grade_id") or cell.get("id")),
            )
            for cell in notebook["cells"]
        ]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise ValueError(NOT_A_NOTEBOOK) from error
    texts = [c.source if c.kind == "code" else PICTURE.sub("", c.source) for c in cells]
    if len(cells) > MAX_CELLS or sum(map(len, texts)) > MAX_TEXT:
        raise ValueError(f"it has over {MAX_CELLS} cells or {MAX_TEXT:,} characters of text")
    facts = _inside(notebook, "metadata", "course")
    if greeting := next(filter(None, map(GREETING.match, texts)), None):
        facts.setdefault("student", re.sub(r"\\(.)", r"\1", greeting[1]))
    return cells, facts


def _with_pictures(cell: dict[str, Any]) -> str:
    """Jupyter keeps a pasted picture beside the text. We put it in the text, as Colab does."""
    text = "".join(cell["source"])
    for name in _inside(cell, "attachments"):
        for kind, data in _inside(cell, "attachments", name).items():
            link = f"data:{kind};base64,{''.join(''.join(data).split())}"
            if PICTURE.fullmatch(link) and f"attachment:{name}" in text[:MAX_TEXT]:
                text += f"\n{link}"
    return text


def printable(value: object) -> str:
    return "".join(filter(str.isprintable, str(value)[:200]))


def trimmed(source: str) -> str:
    return source.replace("\r\n", "\n").strip("\n").rstrip()


def _inside(value: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}
