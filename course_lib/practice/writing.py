"""Write a question's tables, and cut a worked solution down to what was asked."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from course_lib.solution import Math, Step, Table
from course_lib.solution.as_text import inline
from course_lib.solution.notation import decimal


def table(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> Table:
    cells = [[cell if isinstance(cell, str) else decimal(cell) for cell in row] for row in rows]
    return Table(list(header), cells)


def table_of(columns: Mapping[str, Any]) -> Table:
    return table(list(columns), zip(*columns.values(), strict=True))


def plus(values: Iterable[float]) -> str:
    """Such as "3 + 4 − 2"."""
    return " + ".join(map(decimal, values)).replace("+ −", "− ")


def up_to(step: Step, start: str) -> Step:
    """The step as far as the line of working that begins with `start`."""
    return step.part(0, _find(step, start) + 1)


def only(step: Step, *starts: str) -> Step:
    """The step's opening words and tables, and just the lines that begin with `starts`."""
    opening = step.blocks[: _find(step, "")]
    return Step(step.title, opening + [step.blocks[_find(step, start)] for start in starts])


def _find(step: Step, start: str) -> int:
    for place, block in enumerate(step.blocks):
        if isinstance(block, Math) and inline(block.parts).startswith(start):
            return place
    raise LookupError(f'No line of "{step.title}" begins with "{start}".')
