"""Recognise the released cells in a student's notebook, however they were merged or edited."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from nbformat import NotebookNode

from course_tools.homework.handed_in import Cell, trimmed
from course_tools.homework.master import ANSWERS, MARKER, role


@dataclass(frozen=True)
class Placed:
    cell: Cell
    name: str  # the released cell that it is, or else the one that it follows
    is_added: bool


def place(
    theirs: list[Cell], released: Mapping[str, NotebookNode], handed_out: dict[str, list[str]]
) -> Iterator[Placed]:
    """By its marker line or its text, or failing those by its label or its place."""
    by_text = {text: name for name, texts in handed_out.items() for text in texts}
    cells = [piece for cell in theirs for piece in _split_at_markers(cell, handed_out)]
    present = {by_text.get(cell.source) for cell in cells}
    answers = {name for name, cell in released.items() if role(cell) in ANSWERS}
    lost = [text for text, name in by_text.items() if text and name not in present | answers]
    cells = [piece for cell in cells for piece in _split_around(cell, lost, answers)]

    names = [by_text.get(cell.source) or marker_of(cell.source, handed_out) for cell in cells]
    last = ""
    for cell, name in zip(cells, names, strict=True):
        if name and name not in released:
            continue  # a test that an amendment has dropped
        if not name and cell.label in released and cell.label not in names:
            # Any other cell that they edited may hold an import or an answer, so it is kept too.
            last = cell.label
            name = last if role(released[last]) in (*ANSWERS, "test") else ""
        if not name and cell.kind != "code" and last.startswith(("prompt-", "written-")):
            name = "written-" + last.partition("-")[2]
        last = name or last
        is_released = bool(name) and (cell.kind == "code" or released[name].cell_type != "code")
        if is_released or cell.source:
            yield Placed(cell, last, not is_released)


def marker_of(source: str, names: Container[str]) -> str:
    """The released cell that a line of this text names, such as "# Answer: auc"."""
    return next(filter(None, (_named(line, names) for line in source.split("\n"))), "")


def _split_at_markers(cell: Cell, names: Container[str]) -> Iterator[Cell]:
    """Undo the merging of cells. What stands above an answer's first line stays with the answer."""
    lines = cell.source.split("\n")
    starts = [n for n, line in enumerate(lines) if _named(line, names)]
    if starts and not marker_of(cell.source, names).startswith("test-"):
        del starts[0]
    for start, stop in pairwise(sorted({0, *starts, len(lines)})):
        yield Cell(cell.kind, trimmed("\n".join(lines[start:stop])), "" if start else cell.label)


def _split_around(cell: Cell, texts: list[str], answers: Container[str]) -> list[Cell]:
    """What was typed above or below the text of a question, a set-up or a test is a cell apart."""
    if cell.label not in answers and not marker_of(cell.source, answers):
        for text in sorted(texts, key=len, reverse=True):
            above, found, below = f"\n{cell.source}\n".partition(f"\n{text}\n")
            if found:
                return [Cell(cell.kind, trimmed(each)) for each in (above, text, below)]
    return [cell]


def _named(line: str, names: Container[str]) -> str:
    """An indented line, or "# Test: auc" without its points, is a student's own comment."""
    marker = MARKER.match(line) if line[:1] in ("#", "*") else None
    if not marker or (marker[1] == "Test" and not marker[3]):
        return ""
    name = f"{marker[1].lower()}-{marker[2]}"
    return name if name in names else ""
