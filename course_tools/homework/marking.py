"""Mark one submission. The result is a notebook that is safe to show, with its scores."""

import ast
import json
import re
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from threading import Event

import nbformat
from nbformat import NotebookNode

from course_tools.homework import by_hand, master
from course_tools.homework.explain import NO_MESSAGE
from course_tools.homework.folder import Folder
from course_tools.homework.handed_in import Cell
from course_tools.homework.kernel import NOT_REACHED, Kernel, Result
from course_tools.homework.rebuild import Work, body, rebuild, variable
from course_tools.homework.record import Record
from course_tools.homework.roster import Student
from course_tools.homework.sandbox import Sandbox

PNG = re.compile(r"iVBORw0KGgo[A-Za-z0-9+/]*={0,2}")
MAX_PICTURE_BYTES = 4 * 2**20  # in one notebook
# Code that fails like this may well have worked on the student's own machine.
NOT_HERE = (
    *("FileNotFoundError", "ModuleNotFoundError", "DataUnavailableError", "URLError"),
    *("OSError: [Errno 30]", NOT_REACHED),  # 30: a data file is read-only
)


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
    results = _run(record, work, sandbox, stop) if own else {}
    excused = _excused(work, results)

    shown, room = [], MAX_PICTURE_BYTES
    for cell in work.cells:
        role, result = master.role(cell), results.get(cell.id, Result("Not attempted."))
        shown.append(cell := nbformat.from_dict(cell))
        lines = [result.text, result.error]
        if role == "written":
            facts.scores[cell.id] = None if work.written(cell) else 0
            if work.written(cell) and not cell.source:
                facts.unsure[cell.id] = "Its cell is empty, but the answer may be in another."
            cell.source = as_typed(body(cell.source) or facts.unsure.get(cell.id, "No answer."))
        elif role == "extra" and cell.cell_type != "code":
            cell.source = as_typed(cell.source)
        elif role == "test":
            finding = by_hand.Finding(not result.error, result.error or "Passed.")
            if cell.id in excused:
                finding = by_hand.Finding(None, f"{result.error} The code may be right, though.")
            _note(facts, cell, finding, _gist(result.error))
            lines = [finding.message]
        elif role == "problem":
            problem, name = record.problem(student, cell), variable(cell)
            values = [each.values[name] for each in results.values() if name in each.values]
            texts = [each.source for each in own if each.cell_type == "code"]
            tried = bool(cell.source or work.beside[cell.id])
            finding = by_hand.judge(problem, name, values, texts, tried)
            _note(facts, cell, finding, finding.slip or "")
            lines = [result.text, result.error * bool(cell.source), finding.message]
            solution = "<div>" + problem["solution"].replace("\n", " ") + "</div>"
            shown.append(Cell("markdown", solution).node())
            shown[-1].id = f"w{cell.id}"
        if cell.cell_type != "code":
            continue
        if result.fatal or result.error.startswith(("Syntax", "Indentation", "Memory")):
            facts.notes.append(f"{cell.id}: {result.error.splitlines()[0]:.100}")
        if "[output cut short]" in result.text:
            facts.notes.append(f"{cell.id}: its output was cut short.")
        if text := "\n".join(line.rstrip() for line in lines if line):
            cell.outputs = [NotebookNode(output_type="stream", name="stdout", text=text)]
        for picture in result.pictures:
            if PNG.fullmatch(picture) and (room := room - len(picture)) > 0:
                output = {"output_type": "display_data", "data": {"image/png": picture}}
                cell.outputs.append(nbformat.from_dict(output | {"metadata": {}}))
    return Marked(shown, facts, {name: each.error for name, each in results.items() if each.error})


def as_typed(text: str) -> str:
    """A student's text for a Markdown cell, such that neither HTML nor Markdown nor TeX acts."""
    escaped = re.sub(r"[^\w ,.]|_", lambda found: f"&#{ord(found[0])};", text)
    return f'<pre style="white-space:pre-wrap;word-break:normal;font:inherit">{escaped}</pre>'


def _note(facts: Facts, cell: NotebookNode, finding: by_hand.Finding, slip: str) -> None:
    if finding.right is None:
        facts.scores[cell.id], facts.unsure[cell.id] = None, finding.message.partition("\n")[0]
    else:
        facts.scores[cell.id] = master.points(cell) * finding.right
    if slip and finding.right is False:
        facts.slips[cell.id] = slip


def _gist(error: str) -> str:
    """A test's message. One that has none is known by the call that failed."""
    return error.removeprefix(f"{NO_MESSAGE}\n").partition("\n")[0]


def _run(record: Record, work: Work, sandbox: Sandbox, stop: Event) -> dict[str, Result]:
    code = [cell for cell in work.cells if cell.cell_type == "code" and cell.source]
    answers = [variable(cell) for cell in work.cells if master.role(cell) == "problem"]
    with closing(Kernel(sandbox, stop, answers, _asked_for(record))) as kernel:
        results = {c.id: kernel.run(c.source, test=master.role(c) == "test") for c in code}
        # A student may have answered in a new cell below the test, and run the cells out of order.
        last_added = max((n for n, c in enumerate(code) if master.role(c) == "extra"), default=0)
        for cell in code[:last_added]:
            if (
                master.role(cell) == "test"
                and results[cell.id].error
                and not results[cell.id].fatal
            ):
                again = kernel.run(cell.source, test=True)
                if not again.error or results[cell.id].error.startswith("NameError"):
                    results[cell.id] = again
    return results


def _asked_for(record: Record) -> list[str]:
    """The functions and variables that the master's answer cells define."""
    names = set()
    for cell in record.cells:
        if master.role(cell) == "answer":
            with suppress(SyntaxError):  # it has IPython's magics
                for node in ast.parse(cell.source).body:
                    if isinstance(node, ast.FunctionDef | ast.ClassDef):
                        names.add(node.name)
                    for target in getattr(node, "targets", []):
                        names |= {n.id for n in ast.walk(target) if isinstance(n, ast.Name)}
    return sorted(names)


def _excused(work: Work, results: dict[str, Result]) -> set[str]:
    """The cells that failed for want of something that the student may have had."""
    excused, not_run = set(), list(work.not_run)
    for cell in work.cells:
        result = results.get(cell.id, Result())
        missing = re.match(r"NameError: name '(\w+)'", result.error)
        if result.error.startswith(NOT_HERE) or missing and _defines(not_run, missing[1]):
            excused.add(cell.id)
        if master.role(cell) != "test" and (cell.id in excused or result.fatal):
            not_run.append(cell.source)
    return excused


def _defines(texts: list[str], name: str) -> bool:
    lines = [line[:200] for text in texts for line in text.split("\n")]
    definition = re.compile(rf"\b(def|class|import|as) +{name}\b|^[\w, ]*\b{name}\b[\w, ]*=[^=]")
    return any(map(definition.search, lines))
