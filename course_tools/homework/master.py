"""Turn a master, whose cells name their role on the first line, into nbgrader's cell format."""

import re
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.preprocessors import ClearHiddenTests, ClearSolutions

from course_lib.errors import InputError, unknown
from course_tools.notebook_files import read_notebook

MARKER = re.compile(
    r"\s*(?:# *|\*\*)(Problem|Answer|Test|Written): *([\w-]{1,50})"
    r"(?: *\((\d+(?:\.\d+)?) points?\))?(?:\*\*)?[ \t\r]*$",
    re.ASCII | re.MULTILINE,
)
ANSWERS = ("problem", "answer", "written")  # the roles of the cells that a student fills in
GRADED = ("problem", "test", "written")
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
INSTRUCTIONS = """\
Put this file into your course folder, beside `start.py`, and open it with `python start.py`.{data}

The by-hand problems have your own numbers: replace each `None` with your answer, and write \
decimals with a point. Elsewhere, replace `YOUR CODE HERE` and the `raise` below it, and \
double-click `YOUR ANSWER HERE` to write there. Keep the first line of each cell. A test cell \
earns its points if it runs without an error. In marking, it also tries other inputs.

**To hand in**, choose *Kernel*, then *Restart Kernel and Run All Cells*, and see that nothing \
fails. Save with Ctrl+S (⌘S on a Mac). Then upload this `.ipynb` file itself: a PDF or a link \
can't be marked."""
DATA = " Copy what is in the `data` folder that came with it into the `data` folder there."
FORM = """\
# Run this cell to see how your answers will be read. It doesn't say whether they are right.
from course_lib.practice import check_form"""


def role(cell: NotebookNode) -> str:
    return cell.id.partition("-")[0]


def points(cell: NotebookNode) -> float:
    return cell.metadata.get("nbgrader", {}).get("points", 0)


def notebook(cells: list[NotebookNode], **facts: object) -> NotebookNode:
    result = new_notebook(metadata={"kernelspec": KERNEL, "course": facts})
    result.cells = cells
    return result


def read(path: Path, *, written: bool = True, data: bool = False) -> list[NotebookNode]:
    """The master's cells, built afresh: none of its outputs or metadata comes along."""
    cells: list[NotebookNode] = []
    for number, cell in enumerate(read_notebook(path).cells, 1):
        try:
            problem = 1 + sum(role(each) == "problem" for each in cells)
            new = _expand(cell, number, problem)
            if {each.id for each in new} & {each.id for each in cells}:
                raise ValueError("an earlier cell has the same name")
            blank(new)
        except (ValueError, RuntimeError) as error:
            raise InputError(f"Cell {number} of {path.name}: {error}") from error
        cells += new if written or role(new[0]) != "prompt" else []
    if not any(map(points, cells)):
        raise InputError(f"{path.name} has no cell with points. See docs/homework.md.")
    if problems := [place for place, cell in enumerate(cells) if role(cell) == "problem"]:
        cells.insert(problems[-1] + 1, _cell("form-0", FORM))
    instructions = _cell("given-0", INSTRUCTIONS.format(data=DATA * data), code=False)
    cells.insert(role(cells[0]) == "given", instructions)  # under the title, if there is one
    return cells


def find(name: str, masters: Path) -> Path:
    found = {path.stem: path for path in sorted(masters.glob("*.ipynb"))}
    if not found:
        raise InputError(f"There are no masters in {masters}. Name their folder with --masters.")
    if name not in found:
        raise unknown("assignment", name, found, str(masters))
    if not (name.isascii() and name.replace("-", "_").isidentifier()):
        raise InputError(f'Rename "{name}.ipynb" with letters, digits, "_" and "-" only.')
    return found[name]


def solution(cell: NotebookNode) -> str:
    return re.sub(r".*(BEGIN|END) SOLUTION.*\n?", "", cell.source).rstrip()


def blank(cells: list[NotebookNode]) -> list[NotebookNode]:
    """A copy without solutions, hidden tests and rubrics."""
    result = notebook([deepcopy(cell) for cell in cells if role(cell) != "rubric"])
    for step in (ClearSolutions(), ClearHiddenTests()):
        result, _ = step.preprocess(result, {})
    sources = {cell.id: cell.source for cell in cells}
    for cell in result.cells:
        if role(cell) in ("problem", "written"):  # these hold a stub already
            cell.source = sources[cell.id]
    return result.cells


def _expand(cell: NotebookNode, number: int, problem: int) -> list[NotebookNode]:
    source, code = cell.source.strip(), cell.cell_type == "code"
    for region in ("SOLUTION", "HIDDEN TESTS"):
        if source.count(f"BEGIN {region}") != source.count(f"END {region}"):
            raise ValueError(f"BEGIN {region} and END {region} must come in pairs")
    if not re.match(r"# *(Problem|Answer|Test):" if code else r"\*\*Written:", source, re.I):
        return [_cell(f"given-{number}", source, code=code)]
    marker = MARKER.match(source)
    if not marker or (marker[1].lower() in GRADED) != bool(marker[3]):
        raise ValueError("write its first line like `# Test: auc (3 points)` or `# Answer: auc`")
    kind, name, worth = marker[1].lower(), marker[2], float(marker[3] or 0)
    if kind == "problem":
        stub = f"{marker[0].replace(name, str(problem), 1)}\nanswer_{problem} = None"
        question = _cell(f"question-{problem}", name, code=False)  # the kind, until it is dealt
        return [question, _cell(f"problem-{problem}", stub, worth)]
    if kind == "written":
        prompt, *rubric = re.split(r".*(?:BEGIN|END) SOLUTION.*", source[marker.end() :])
        return [
            _cell(f"prompt-{name}", f"### In your own words\n\n{prompt.strip()}", code=False),
            _cell(f"written-{name}", f"{marker[0]}\n\nYOUR ANSWER HERE", worth, code=False),
            _cell(f"rubric-{name}", "**Rubric**\n" + "".join(rubric), code=False),
        ]
    if kind == "answer" and "BEGIN SOLUTION" not in source:
        raise ValueError("put the solution between `### BEGIN SOLUTION` and `### END SOLUTION`")
    return [_cell(f"{kind}-{name}", source, worth)]


def _cell(name: str, source: str, worth: float = 0, *, code: bool = True) -> NotebookNode:
    cell = (new_code_cell if code else new_markdown_cell)(source, id=name)
    solution, grade = role(cell) in ANSWERS, role(cell) in GRADED
    cell.metadata = {"deletable": False, "editable": solution}
    cell.metadata["nbgrader"] = {
        **{"grade_id": name, "schema_version": 3, "task": False},
        **{"solution": solution, "grade": grade, "locked": not solution},
        **({"points": worth} if grade else {}),
    }
    return cell
