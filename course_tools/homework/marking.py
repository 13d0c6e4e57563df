"""Mark one submission. The result is a notebook that is safe to show, with its scores."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from threading import Event

import nbformat
from nbformat import NotebookNode

from course_tools.homework import by_hand, master, running
from course_tools.homework.by_hand import Finding
from course_tools.homework.explain import NO_MESSAGE
from course_tools.homework.folder import Folder
from course_tools.homework.handed_in import PICTURE, Cell
from course_tools.homework.kernel import Result
from course_tools.homework.rebuild import Work, body, rebuild
from course_tools.homework.record import Record
from course_tools.homework.roster import Student
from course_tools.homework.sandbox import Sandbox

PNG = re.compile(r"iVBORw0KGgo[A-Za-z0-9+/]*={0,2}")
MAX_PICTURE_BYTES = 4 * 2**20  # in one notebook
NOT_RUN = Result("Not attempted.")


@dataclass
class Facts:
    """What marking found. It is stored in the marked notebook's metadata."""

    digest: str
    scores: dict[str, float | None] = field(default_factory=dict)  # None awaits the lecturer
    notes: list[str] = field(default_factory=list)
    revision: int = 0
    timeout: float = 0
    memory: float = 0
    bases: dict[str, str] = field(default_factory=dict)
    unsure: dict[str, str] = field(default_factory=dict)  # why a part awaits the lecturer
    slips: dict[str, str] = field(default_factory=dict)  # why a part lost its points


@dataclass
class Marked:
    cells: list[NotebookNode]
    facts: Facts
    errors: dict[str, str] = field(default_factory=dict)  # by cell; these are not stored

    @classmethod
    def load(cls, folder: Folder, record: Record, student: Student) -> "Marked | None":
        try:
            stored = json.loads(folder.marked(record.name, student.slug).read_bytes())
            return cls(nbformat.from_dict(stored["cells"]), Facts(**stored["metadata"]["course"]))
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None

    def save(self, folder: Folder, record: Record, student: Student) -> None:
        notebook = master.notebook(self.cells, **asdict(self.facts))
        folder.write(folder.marked(record.name, student.slug), json.dumps(notebook).encode())


def mark(
    record: Record, student: Student, theirs: list[Cell], digest: str, sandbox: Sandbox, stop: Event
) -> Marked:
    work = rebuild(record, student, theirs)
    facts = Facts(digest, {}, work.notes, record.revision, sandbox.timeout, sandbox.memory)
    facts.bases = work.bases()
    own = [c for c in work.cells if c.source and master.role(c) in ("extra", *master.ANSWERS)]
    if theirs and not own:
        facts.notes.append("Nothing was attempted.")
    results, unsure = running.run(record, work, sandbox, stop) if own else ({}, {})

    findings = by_hand.judge_all(record, student, work, list(results.values()))
    for cell in work.cells:
        error = results.get(cell.id, NOT_RUN).error
        if master.role(cell) == "test":
            findings[cell.id] = Finding(not error, error or "Passed.", _gist(error))
            if cell.id in unsure:
                findings[cell.id] = Finding(None, f"{unsure[cell.id]}\n{error}")
        elif master.role(cell) == "written":
            findings[cell.id] = Finding(False, "No answer.")
            if work.written(cell):
                elsewhere = "Its cell is empty, but the answer may be in another."
                findings[cell.id] = Finding(None, "" if cell.source else elsewhere)
    for part, finding in findings.items():
        facts.scores[part] = None if finding.right is None else record.parts[part] * finding.right
        if finding.right is None and finding.message:
            facts.unsure[part] = finding.message.partition("\n")[0]
        elif finding.slip:
            facts.slips[part] = finding.slip
    for name, result in results.items():
        if result.fatal or result.error.startswith(("Syntax", "Indentation", "Memory")):
            facts.notes.append(f"{name}: {result.error.splitlines()[0]:.100}")
        if "[output cut short]" in result.text:
            facts.notes.append(f"{name}: its output was cut short.")
    errors = {name: result.error for name, result in results.items() if result.error}
    return Marked(list(_shown(record, student, work, results, findings)), facts, errors)


def as_typed(text: str) -> str:
    """A student's text for a Markdown cell, such that neither HTML nor Markdown nor TeX acts."""
    pieces = [
        f'<img alt="A pasted picture" src="{piece}">'
        if PICTURE.fullmatch(piece)
        else re.sub(r"[^\w ,.]|_", lambda found: f"&#{ord(found[0])};", piece)
        for piece in PICTURE.split(text)
    ]
    style = "white-space:pre-wrap;word-break:normal;font:inherit"
    return f'<pre style="{style}">{"".join(pieces)}</pre>'


def _shown(
    record: Record,
    student: Student,
    work: Work,
    results: dict[str, Result],
    findings: dict[str, Finding],
) -> Iterator[NotebookNode]:
    """The cells with what they printed and what we found, and each problem's worked solution."""
    room = MAX_PICTURE_BYTES
    for cell in work.cells:
        role, result = master.role(cell), results.get(cell.id, NOT_RUN)
        found = findings[cell.id].message if cell.id in findings else ""
        if cell.cell_type == "code":
            error = result.error * bool(cell.source or not found)
            lines = [found] if role == "test" else [result.text, error, found]
            text = "\n".join(line.rstrip() for line in lines if line)
            outputs: list[dict] = [
                {"output_type": "stream", "name": "stdout", "text": text}
            ] * bool(text)
            for picture in result.pictures:
                if PNG.fullmatch(picture) and (room := room - len(picture)) > 0:
                    data = {"data": {"image/png": picture}, "metadata": {}}
                    outputs.append({"output_type": "display_data", **data})
            cell.outputs = nbformat.from_dict(outputs)
        elif role in ("written", "extra"):
            cell.source = as_typed(body(cell.source) or found if role == "written" else cell.source)
        yield cell
        if role == "problem":
            solution = record.problem(student, cell)["solution"].replace("\n", " ")
            yield NotebookNode(Cell("markdown", f"<div>{solution}</div>").node(), id=f"w{cell.id}")


def _gist(error: str) -> str:
    """A test's message. One that has none is known by the call that failed."""
    return error.removeprefix(f"{NO_MESSAGE}\n").partition("\n")[0]
