"""Mark the master's own solution, just as a student's would be."""

from dataclasses import replace
from threading import Event

from course_lib.display.banner import HEADLINE
from course_lib.errors import InputError
from course_tools.homework import master
from course_tools.homework.handed_in import Cell
from course_tools.homework.marking import mark
from course_tools.homework.record import Record
from course_tools.homework.roster import Student
from course_tools.homework.sandbox import Sandbox


def model_answer(record: Record, student: Student) -> list[Cell]:
    solved = {cell.id: cell for cell in record.cells}
    cells = []
    for cell in record.cells_for(student, blank=True):
        if master.role(cell) == "answer":
            cell.source = master.solution(solved[cell.id])
        elif master.role(cell) == "problem":
            cell.source = cell.source.replace("None", record.problem(student, cell)["answer"])
        elif master.role(cell) == "written":
            cell.source = cell.source.replace("YOUR ANSWER HERE", "As in the rubric.")
        cells.append(Cell(cell.cell_type, cell.source, cell.id))
    return cells


def try_master(record: Record, sandbox: Sandbox, data: dict[str, bytes]) -> None:
    """The master is the lecturer's own code, so a machine with no sandbox runs it without."""
    with replace(sandbox, on=sandbox.on and not sandbox.fault()).supplied(data) as supplied:
        require_full_marks(record, supplied, Event())


def require_full_marks(record: Record, sandbox: Sandbox, stop: Event) -> None:
    student = next(iter(record.students.values()))
    sandbox = replace(sandbox, lenient=False, timeout=max(sandbox.timeout, Sandbox.timeout))
    marked = mark(record, student, model_answer(record, student), "", sandbox, stop)
    scores, cells = marked.facts.scores, marked.cells
    said = {c.id: "".join(out.get("text", "") for out in c.get("outputs", [])) for c in cells}
    if any(HEADLINE in text for text in said.values()):
        raise InputError(
            f"{record.name} would be marked on simulated data, as a download is not on this"
            " machine. Run `python start.py fetch` first."
        )
    automatic = [part for part in record.parts if not part.startswith("written-")]
    if lost := [part for part in automatic if scores[part] != record.parts[part]]:
        reasons = "".join(f"\n  {name}: {error}" for name, error in marked.errors.items())
        raise InputError(
            f"The model answer to {record.name} does not get the points of {', '.join(lost)}, so"
            f" right answers wouldn't either.{reasons}\nMend that first. A data file belongs in a"
            ' folder "data" beside the master, and is read as "data/NAME". After a release, take a'
            " corrected master in with `course homework amend`."
        )
