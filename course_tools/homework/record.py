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
from course_tools.homework.roster import Export, Student
from course_tools.homework.runner import plain
from course_tools.writing import write_whole

FORMAT = 2


@dataclass
class Record:
    name: str
    cells: list[NotebookNode]
    students: dict[str, Student] = field(default_factory=dict)
    dealt: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)  # by id and problem
    late_penalty: float = 0  # per cent of the full mark, for each day begun
    masters: str = ""  # the folder that the master came from
    data: dict[str, str] = field(default_factory=dict)  # each data file's digest, by its path
    revision: int = 0  # how often it was amended
    earlier: dict[str, list[str]] = field(default_factory=dict)  # each cell as handed out before
    export: Export | None = None
    column: str = ""  # the export's column for these marks
    out_of: float | None = None  # its maximum, where the lecturer gave one
    format: int = FORMAT

    @classmethod
    def load(cls, folder: Folder, name: str) -> "Record":
        path = folder.root / name / "record.json"
        try:
            stored = json.loads(path.read_bytes())
            if (version := stored["format"]) in range(1, FORMAT + 1):
                stored["cells"] = nbformat.from_dict(stored["cells"])
                stored["students"] = {k: Student(**v) for k, v in stored["students"].items()}
                stored["export"] = stored.get("export") and Export(**stored["export"])
                return cls(**stored)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path} is damaged ({error}). Restore your backup.") from error
        raise InputError(f"{path} has format {version}. Update the course to read it.")

    def save(self, folder: Folder) -> None:
        text = json.dumps(asdict(self), indent=1, ensure_ascii=False)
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

    def student(self, student_id: str) -> Student:
        if student_id not in self.students:
            raise unknown("student id", student_id, self.students)
        return self.students[student_id]

    def problem(self, student: Student, cell: NotebookNode) -> dict[str, Any]:
        return self.dealt[student.id][cell.id.partition("-")[2]]

    def cells_for(self, student: Student, *, blank: bool) -> list[NotebookNode]:
        cells = deepcopy(self.blank if blank else self.cells)
        for cell in cells:
            cell.source = self._source_for(student, cell, cell.source)
        return cells

    def handed_out(self, student: Student) -> dict[str, list[str]]:
        """Every text that each cell has had in this student's copy, the present one first."""
        texts = {cell.id: [cell.source] for cell in self.blank}
        for name, earlier in self.earlier.items():
            texts[name] = texts.get(name, []) + earlier
        return {
            name: [self._source_for(student, NotebookNode(id=name), t).rstrip() for t in each]
            for name, each in texts.items()
        }

    def _source_for(self, student: Student, cell: NotebookNode, source: str) -> str:
        if master.role(cell) == "question":
            return self.problem(student, cell)["question"]
        if master.role(cell) == "form":
            keys = {n: practice.Key.from_dict(p["key"]) for n, p in self.dealt[student.id].items()}
            calls = [f'check_form("Problem {n}", answer_{n}, "{k.form}")' for n, k in keys.items()]
            return "\n".join([source, "", *calls])
        if cell.id == "given-0":
            name, student_id = map(as_markdown.escape, (student.name, student.id))
            return f"For {name} ({student_id}).\n\n{source}"
        return source

    def file_name(self, student: Student, suffix: str) -> str:
        return f"{student.slug}_{student.file_name}_{self.name}{suffix}"

    @cached_property
    def blank(self) -> list[NotebookNode]:
        return master.blank(self.cells)

    @cached_property
    def parts(self) -> dict[str, float]:
        """The points of each cell that has some."""
        return {c.id: master.points(c) for c in self.cells if master.role(c) in master.GRADED}

    @property
    def full_mark(self) -> float:
        return sum(self.parts.values())


def _seed(key: bytes, *parts: object) -> int:
    return int.from_bytes(hmac.digest(key, json.dumps(parts).encode(), "sha256")[:16])


def _deal(kind: str, number: int, seed: int) -> dict[str, Any]:
    problem = practice.problem(kind, seed=seed)
    question = as_markdown.render("", [(f"Problem {number}", problem.question.blocks)])
    steps = [(step.title, step.blocks) for step in problem.solution().steps]
    return {
        "question": "#" + question.removeprefix("# ").lstrip(),
        "key": problem.key.to_dict(),
        "allows_for_rounding": True,
        "answer": repr(plain(problem.answer)),
        "solution": as_html.fragment("Worked solution", steps, as_html.JUPYTER_HEADINGS),
    }
