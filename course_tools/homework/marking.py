"""Mark one submission. The result is a notebook that is safe to show, with its scores."""

import ast
import re
from contextlib import closing
from threading import Event
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from course_lib import practice
from course_tools.homework import master
from course_tools.homework.folder import digest
from course_tools.homework.kernel import Kernel, Result
from course_tools.homework.rebuild import rebuild
from course_tools.homework.record import Record
from course_tools.homework.roster import Student
from course_tools.homework.runner import MAX_VALUE
from course_tools.homework.sandbox import Sandbox
from course_tools.homework.submissions import File

PNG = re.compile(r"iVBORw0KGgo[A-Za-z0-9+/]*={0,2}")
MAX_PICTURE_BYTES = 4 * 2**20  # in one notebook


def mark(
    record: Record, student: Student, file: File, sandbox: Sandbox, stop: Event
) -> NotebookNode:
    cells, notes = rebuild(record, student, file)
    attempted = any(
        cell.source and master.role(cell) in ("extra", *master.ANSWERS) for cell in cells
    )
    scores: dict[str, float | None] = {}
    shown, room = [], MAX_PICTURE_BYTES
    with closing(Kernel(sandbox, stop)) as kernel:
        for cell in cells:
            role, worth = master.role(cell), master.points(cell)
            shown.append(cell)
            if cell.cell_type != "code":
                if role == "written":
                    scores[cell.id] = None if cell.source else 0  # None awaits the lecturer
                if role in ("written", "extra"):
                    cell.source = as_typed(cell.source or "No answer.")
                continue
            result = Result("Not attempted.")
            if attempted and cell.source:
                variable = cell.id.replace("problem-", "answer_") if role == "problem" else ""
                result = kernel.run(cell.source, test=role == "test", variable=variable)
            lines = [result.text, result.error]
            if role == "test":
                scores[cell.id], lines = 0 if result.error else worth, [result.error or "Passed."]
            elif role == "problem":
                problem = record.problem(student, cell)
                right, verdict = _by_hand(problem, result)
                scores[cell.id], lines = worth * right, [result.text, verdict]
                shown.append(new_markdown_cell(_one_block(problem["solution"]), id=f"w{cell.id}"))
            if result.fatal or result.error.startswith(("Syntax", "Indentation", "Memory")):
                notes.append(f"{cell.id}: {result.error:.100}")
            if "[output cut short]" in result.text:
                notes.append(f"{cell.id}: its output was cut short.")
            if text := "\n".join(line.rstrip() for line in lines if line):
                cell.outputs = [new_output("stream", name="stdout", text=text)]
            for picture in result.pictures:
                if PNG.fullmatch(picture) and (room := room - len(picture)) > 0:
                    cell.outputs.append(new_output("display_data", {"image/png": picture}))
    if not attempted and not notes:
        notes.append("Nothing was attempted.")
    return master.notebook(shown, digest=digest(file.content), scores=scores, notes=notes)


def as_typed(text: str) -> str:
    """A student's text for a Markdown cell, such that neither HTML nor Markdown nor TeX acts."""
    escaped = re.sub(r"[^\w ,.]|_", lambda found: f"&#{ord(found[0])};", text)
    return f'<pre style="white-space:pre-wrap;word-break:normal;font:inherit">{escaped}</pre>'


def _one_block(html: str) -> str:
    return "<div>" + html.replace("\n", " ") + "</div>"


def _by_hand(problem: dict[str, Any], result: Result) -> tuple[bool, str]:
    """Done out here, so that the right answer never enters the sandbox."""
    if result.error:
        return False, result.error
    try:
        given = ast.literal_eval(result.value[:MAX_VALUE])
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return False, f"{result.value:.60} can't be read as an answer."
    verdict = practice.Key.from_dict(problem["key"]).check(given)
    return verdict.status == "right", verdict.message
