"""The notebook that gets marked: the released master, with the student's text put in.

Only text is taken from a submission. Its outputs, points and tests count for nothing.
"""

import ast
import json
from collections import defaultdict
from dataclasses import dataclass, field

from nbformat import NotebookNode

from course_tools.homework.folder import digest
from course_tools.homework.handed_in import Cell, marker_of, split_at_markers
from course_tools.homework.master import ANSWERS, MARKER, role
from course_tools.homework.record import Record
from course_tools.homework.roster import Student


@dataclass
class Work:
    cells: list[NotebookNode] = field(default_factory=list)  # an answer not given is an empty cell
    notes: list[str] = field(default_factory=list)
    beside: dict[str, list[str]] = field(default_factory=dict)  # what they added at each question
    not_run: list[str] = field(default_factory=list)  # their Markdown, and their edits of tests

    def written(self, cell: NotebookNode) -> list[str]:
        """A written answer. With none in its place, any words that they added may be it."""
        near = [cell.source, *filter(_holds_words, self.beside[cell.id])]
        added = [each for each in self.cells if role(each) == "extra"]
        words = [c.source for c in added if c.cell_type != "code" or _holds_words(c.source)]
        return list(filter(None, near)) or words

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
    released = record.cells_for(student, blank=False)
    handed_out = record.handed_out(student)
    found, added = _sort(split_at_markers(theirs, handed_out), released, handed_out)
    work, repaired = Work(), []
    own = list(added[""])
    for cell in released:
        copies = found[cell.id]
        if role(cell) in ANSWERS:
            stubs = ["", *map(body, handed_out[cell.id])]
            attempts = [each for each in dict.fromkeys(copies) if body(each) not in stubs]
            cell.source = "\n\n".join(attempts)
            if cell.cell_type == "code" and attempts:  # copies run in order, so the last one counts
                own += [Cell("code", each) for each in attempts[:-1]]
                cell.source = attempts[-1]
                if len(attempts) > 1:
                    work.notes.append(f"{cell.id} occurs {len(attempts)} times.")
            asked = cell.id.replace("problem-", "question-").replace("written-", "prompt-")
            work.beside[cell.id] = [c.source for name in (asked, cell.id) for c in added[name]]
        elif role(cell) == "test":
            edited = [each for each in copies if each not in handed_out[cell.id]]
            work.not_run += edited
            if edited or len(copies) > 1 or not (copies or record.revision):
                repaired.append(cell.id)
        work.cells += [each.node() for each in own] + [cell] * (role(cell) != "form")
        own = list(added[cell.id])
    work.cells += [each.node() for each in own]
    if repaired and any(found.values()):
        work.notes.append(f"Edited, copied or deleted tests were restored: {', '.join(repaired)}.")
    for number, cell in enumerate(work.cells):
        if "nbgrader" not in cell.metadata:
            cell.id = f"extra-{number}"
            work.not_run += [cell.source] * (cell.cell_type != "code")
    return work


def _sort(
    theirs: list[Cell], released: list[NotebookNode], handed_out: dict[str, list[str]]
) -> tuple[dict[str, list[str]], dict[str, list[Cell]]]:
    """The text found for each released cell, and the student's own cells that follow each."""
    cells = {cell.id: cell for cell in released if cell.id in handed_out}
    by_text = {text: name for name, texts in handed_out.items() for text in texts}
    names = [marker_of(cell.source, handed_out) or by_text.get(cell.source, "") for cell in theirs]
    found, added, last = defaultdict(list), defaultdict(list), ""
    for cell, name in zip(theirs, names, strict=True):
        if name and name not in cells:
            continue  # a test that an amendment has dropped
        if not name and cell.label in cells and cell.label not in names:
            # Any other cell that they edited may hold an import or an answer, so it is kept too.
            last = cell.label
            name = last if role(cells[last]) in (*ANSWERS, "test") else ""
        if not name and cell.kind != "code" and last.startswith(("prompt-", "written-")):
            name = "written-" + last.partition("-")[2]
        last = name or last
        if name and (cell.kind == "code" or cells[name].cell_type != "code"):
            found[name].append(cell.source)
        elif cell.source:
            added[last].append(cell)
    return found, added


def _holds_words(source: str) -> bool:
    """Whether a code cell has a comment, a string, a lone word, or what is not Python at all."""
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    is_lone_word = source.isidentifier() and isinstance(statements[0], ast.Expr)
    return is_lone_word or any(mark in source for mark in "#'\"")
