"""The notebook that gets marked: the released master, with the student's text put in.

Only text is taken from a submission. Its outputs, points and tests count for nothing.
"""

import ast
import json
import re
from collections import defaultdict
from dataclasses import dataclass, field

from nbformat import NotebookNode

from course_tools.homework.folder import digest
from course_tools.homework.handed_in import Cell
from course_tools.homework.master import ANSWERS, MARKER, role
from course_tools.homework.record import Record
from course_tools.homework.roster import Student
from course_tools.homework.sorting import Placed, place


@dataclass
class Work:
    cells: list[NotebookNode] = field(default_factory=list)  # an answer not given is an empty cell
    notes: list[str] = field(default_factory=list)
    beside: dict[str, list[str]] = field(default_factory=dict)  # what they added at each question
    own_order: list[NotebookNode] = field(default_factory=list)  # the code, as they arranged it

    def tried(self, problem: NotebookNode) -> bool:
        """Whether they wrote anything at this problem, or anywhere that names it."""
        number = problem.id.partition("-")[2]
        named = re.compile(rf"(?i)\b(problem|answer|question|q)[\W_]{{0,3}}{number}\b")
        own = [body(c.source) for c in self.cells if role(c) in ("extra", "problem")]
        return bool(problem.source or self.beside[problem.id] or any(map(named.search, own)))

    def written(self, cell: NotebookNode) -> list[str]:
        """A written answer. With none in its place, any other words of theirs may be it."""
        near = [cell.source, *filter(_holds_words, self.beside[cell.id])]
        others = [each for each in self.cells if role(each) in ("extra", "written")]
        words = [c.source for c in others if c.cell_type != "code" or _holds_words(c.source)]
        return list(filter(None, near)) or list(filter(None, words))

    def bases(self) -> dict[str, str]:
        """A checksum of what each part's marks rest on. A manual mark lasts as long as that."""
        added = [c.source for c in self.cells if role(c) == "extra" and c.cell_type == "code"]
        texts, answers = {}, []
        for cell in self.cells:
            if role(cell) == "answer":
                answers.append(cell.source)
                texts[cell.id] = [cell.source]
            elif role(cell) == "test":
                texts[cell.id] = answers + added
            elif role(cell) == "problem":
                assigning = [each for each in added if variable(cell) in each]
                texts[cell.id] = [cell.source, *self.beside[cell.id], *assigning]
            elif role(cell) == "written":
                texts[cell.id] = self.written(cell)
        return {part: digest(json.dumps(text).encode())[:16] for part, text in texts.items()}


def variable(problem: NotebookNode) -> str:
    return problem.id.replace("problem-", "answer_")


def body(source: str) -> str:
    """An answer without its first line."""
    return MARKER.sub("", source, count=1).strip()


def rebuild(record: Record, student: Student, theirs: list[Cell]) -> Work:
    released = {cell.id: cell for cell in record.cells_for(student, blank=False)}
    handed_out = record.handed_out(student)
    placed = list(place(theirs, {k: v for k, v in released.items() if k in handed_out}, handed_out))
    found: dict[str, list[Cell]] = defaultdict(list)
    added: dict[str, list[Cell]] = defaultdict(list)
    for each in placed:
        (added if each.is_added else found)[each.name].append(each.cell)

    work, repaired = Work([each.node() for each in added[""]]), []
    for name, cell in released.items():
        copies = [each.source for each in found[name]]
        if role(cell) in ANSWERS:
            attempts = [
                each for each in dict.fromkeys(copies) if not _is_stub(each, handed_out[name])
            ]
            cell.source = "\n\n".join(attempts)
            if cell.cell_type == "code" and len(attempts) > 1:  # they run in order: the last counts
                work.cells += [Cell("code", each).node() for each in attempts[:-1]]
                work.notes.append(f"{name} occurs {len(attempts)} times.")
                cell.source = attempts[-1]
            asked = name.replace("problem-", "question-").replace("written-", "prompt-")
            work.beside[name] = [
                each.source for each in added[asked] + added[name] * (asked != name)
            ]
        elif role(cell) == "test":
            is_deleted = not copies and not record.revision  # an amendment may have added it
            if is_deleted or len(copies) > 1 or set(copies) - set(handed_out[name]):
                repaired.append(name)
        work.cells += [cell] * (role(cell) != "form") + [each.node() for each in added[name]]
    if repaired and any(found.values()):
        work.notes.append(f"Edited, copied or deleted tests were restored: {', '.join(repaired)}.")
    for number, cell in enumerate(work.cells):
        cell.setdefault("id", f"extra-{number}")
    work.own_order = _in_their_order(placed, released, handed_out)
    return work


def _in_their_order(
    placed: list[Placed], released: dict[str, NotebookNode], handed_out: dict[str, list[str]]
) -> list[NotebookNode]:
    """Their code, edits of tests included, with the master's own where they left that alone."""
    cells, tested = [], set()
    for each in placed:
        if each.cell.kind != "code":
            continue
        kind = "extra" if each.is_added else role(released[each.name])
        if each.is_added or not _is_stub(each.cell.source, handed_out[each.name]):
            cells.append(NotebookNode(id="extra", source=each.cell.source))
        if kind in ("given", "test") and each.name not in tested:
            cells.append(released[each.name])
            tested.add(each.name)
    return cells


def _is_stub(source: str, handed_out: list[str]) -> bool:
    return body(source) in ["", *map(body, handed_out)]


def _holds_words(source: str) -> bool:
    """Whether a code cell has a comment, a string, a lone word, or what is not Python at all."""
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    is_lone_word = source.isidentifier() and isinstance(statements[0], ast.Expr)
    return is_lone_word or any(mark in source for mark in "#'\"")
