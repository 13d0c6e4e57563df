"""The notebook that gets marked: the released master, with the student's text put in.

Only text is taken from a submission. Its outputs, points and tests count for nothing.
"""

import json
from collections import defaultdict
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_tools.homework.master import ANSWERS, MARKER, role
from course_tools.homework.record import Record
from course_tools.homework.roster import Student
from course_tools.homework.submissions import File

MAX_CELLS, MAX_TEXT = 500, 500_000


def rebuild(record: Record, student: Student, file: File) -> tuple[list[NotebookNode], list[str]]:
    """The cells, and notes on what was amiss. An answer that was not given is an empty cell."""
    try:
        theirs, facts = _read(file)
    except ValueError as error:
        theirs, facts, notes = [], {}, [f"The file was not marked: {error}."]
    else:
        notes = [] if theirs else ["The notebook is empty."]
    if facts.get("assignment", record.name) != record.name:
        notes.append(f"This is the notebook of another assignment, {facts['assignment']!r:.60}.")
    if facts.get("student", student.id) != student.id:
        notes.append(f"The notebook was issued to another id, {facts['student']!r:.60}.")

    blank = {cell.id: cell for cell in record.cells_for(student, blank=True)}
    found, extras = _sort(theirs, blank)
    if theirs and not any(role(blank[name]) in ("answer", "test") for name in found):
        notes.append("None of this assignment's code cells was found. Is it the right file?")
    cells, repaired = extras[""], []
    for cell in record.cells_for(student, blank=False):
        copies = found.get(cell.id, [])
        if role(cell) in ANSWERS:
            stub = blank[cell.id].source
            attempts = [each for each in dict.fromkeys(copies) if _body(each) not in _stubs(stub)]
            cell.source = "\n\n".join(attempts)
            if cell.cell_type == "code" and attempts:  # copies run in order, so the last one counts
                cells += [new_code_cell(each) for each in attempts[:-1]]
                cell.source = attempts[-1]
            if len(attempts) > 1:
                notes.append(f"{cell.id} occurs {len(attempts)} times.")
        elif role(cell) == "test" and copies != [blank[cell.id].source]:
            repaired.append(cell.id)
        cells += [cell, *extras[cell.id]]
    if repaired and found:
        notes.append(f"Edited, copied or deleted tests were restored: {', '.join(repaired)}.")
    for number, cell in enumerate(cells):
        if "nbgrader" not in cell.metadata:
            cell.id = f"extra-{number}"
    return cells, notes


def _sort(
    theirs: list[tuple[str, str, str]], blank: dict[str, NotebookNode]
) -> tuple[dict[str, list[str]], dict[str, list[NotebookNode]]]:
    """The text found for each released cell, and the student's own cells that follow each."""
    by_text = {cell.source: name for name, cell in blank.items()}
    names = [_marker(source) or by_text.get(source, "") for _, source, _ in theirs]
    found, extras, last = defaultdict(list), defaultdict(list), ""
    for (kind, source, label), name in zip(theirs, names, strict=True):
        if name not in blank and label in blank and label not in names:
            # An edited set-up cell may hold an import, so it runs as well as the master's.
            name = "" if role(blank[label]) == "given" and kind == "code" else label
        if name not in blank and kind != "code" and last.startswith(("prompt-", "written-")):
            name = "written-" + last.partition("-")[2]
        if name in blank and (kind == "code" or blank[name].cell_type != "code"):
            found[last := name].append(source)
        elif source:
            extras[last].append((new_code_cell if kind == "code" else new_markdown_cell)(source))
    return found, extras


def _marker(source: str) -> str:
    marker = MARKER.match(source)
    return f"{marker[1].lower()}-{marker[2]}" if marker else ""


def _body(source: str) -> str:
    return MARKER.sub("", source, count=1).strip()


def _stubs(stub: str) -> tuple[str, str]:
    return "", _body(stub)


def _read(file: File) -> tuple[list[tuple[str, str, str]], dict[str, Any]]:
    """Each cell's type, text and label; and what the notebook says of itself."""
    if file.fault:
        raise ValueError(file.fault)
    try:
        notebook = json.loads(file.content)
        cells = [
            (
                cell["cell_type"],
                "".join(cell["source"]).encode(errors="replace").decode().replace("\r\n", "\n"),
                str(_inside(cell, "metadata", "nbgrader").get("grade_id") or cell.get("id")),
            )
            for cell in notebook["cells"]
        ]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise ValueError("it is not a Jupyter notebook") from error
    if len(cells) > MAX_CELLS or sum(len(source) for _, source, _ in cells) > MAX_TEXT:
        raise ValueError(f"it has over {MAX_CELLS} cells or {MAX_TEXT:,} characters of text")
    cells = [(kind, source.strip("\n").rstrip(), label) for kind, source, label in cells]
    return cells, _inside(notebook, "metadata", "course")


def _inside(value: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}
