"""What was released: the master's cells and each student's problems. Marking reads only this."""

import hmac
import json
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import nbformat
from nbformat import NotebookNode

from course_lib import practice
from course_lib.errors import InputError, unknown
from course_lib.solution import as_html, as_markdown
from course_tools.homework import master
from course_tools.homework.folder import Folder
from course_tools.homework.roster import Student
from course_tools.homework.runner import plain
from course_tools.writing import write_whole

FORMAT = 1


@dataclass
class Record:
    name: str
    cells: list[NotebookNode]
    students: dict[str, Student] = field(default_factory=dict)
    dealt: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)  # by id and problem
    late_penalty: float = 0  # per cent of the full mark, for each day begun

    @classmethod
    def load(cls, folder: Folder, name: str) -> "Record":
        path = folder.root / name / "record.json"
        released = [each.parent.name for each in sorted(folder.root.glob("*/record.json"))]
        if not released:
            raise InputError(
                f"Nothing was released from {folder.root}. Run `course homework release` first,"
                " or name your folder with --folder."
            )
        if name not in released:
            raise unknown("released assignment", name, released, str(folder.root))
        try:
            stored = json.loads(path.read_bytes())
            if (version := stored.pop("format")) == FORMAT:
                stored["cells"] = nbformat.from_dict(stored["cells"])
                stored["students"] = {k: Student(**v) for k, v in stored["students"].items()}
                return cls(**stored)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path} is damaged ({error}). Restore your backup.") from error
        raise InputError(f"{path} has format {version}. Update the course to read it.")

    def save(self, folder: Folder) -> None:
        text = json.dumps({"format": FORMAT, **asdict(self)}, indent=1, ensure_ascii=False)
        write_whole(folder.root / self.name / "record.json", text.encode())

    def enrol(self, student: Student, key: bytes) -> None:
        """Deal a new student's problems. Whoever has some keeps them."""
        self.students[student.id] = student
        if student.id not in self.dealt:
            kinds = [cell.source for cell in self.cells if master.role(cell) == "question"]
            self.dealt[student.id] = {
                str(number): _deal(kind, number, _seed(key, self.name, number, student.id))
                for number, kind in enumerate(kinds, 1)
            }

    def problem(self, student: Student, cell: NotebookNode) -> dict[str, Any]:
        return self.dealt[student.id][cell.id.partition("-")[2]]

    def cells_for(self, student: Student, *, blank: bool) -> list[NotebookNode]:
        cells = deepcopy(self.blank if blank else self.cells)
        for cell in cells:
            if master.role(cell) == "question":
                cell.source = self.problem(student, cell)["question"]
        return cells

    @cached_property
    def blank(self) -> list[NotebookNode]:
        return master.blank(self.cells)

    @property
    def full_mark(self) -> float:
        return sum(map(master.points, self.cells))


def _seed(key: bytes, *parts: object) -> int:
    return int.from_bytes(hmac.digest(key, json.dumps(parts).encode(), "sha256")[:16])


def _deal(kind: str, number: int, seed: int) -> dict[str, Any]:
    problem = practice.problem(kind, seed=seed)
    question = as_markdown.render("", [(f"Problem {number}", problem.question.blocks)])
    steps = [(step.title, step.blocks) for step in problem.solution().steps]
    return {
        "question": "#" + question.removeprefix("# ").lstrip(),
        "key": problem.key.to_dict(),
        "answer": repr(plain(problem.answer)),
        "solution": as_html.fragment("Worked solution", steps, as_html.JUPYTER_HEADINGS),
    }
