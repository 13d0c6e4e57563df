"""Run a submission, and tell the tests that it fails from those that it may only seem to fail."""

import ast
import re
from contextlib import closing, suppress
from threading import Event

from nbformat import NotebookNode

from course_tools.homework.kernel import NOT_REACHED, Kernel, Result
from course_tools.homework.master import role
from course_tools.homework.rebuild import Work, variable
from course_tools.homework.record import Record
from course_tools.homework.sandbox import Sandbox

# Code that fails like this may well have worked on the student's own machine. It wants a file, a
# package, the internet or the keyboard, or it writes to a data file.
NOT_HERE = re.compile(
    r"(FileNotFound|ModuleNotFound|DataUnavailable|URL|EOF)Error|Exception: File .* not found"
    r"|OSError: \[Errno 30\]"
)


def run(
    record: Record, work: Work, sandbox: Sandbox, stop: Event
) -> tuple[dict[str, Result], dict[str, str]]:
    """Each cell's result; and for a failed test that the lecturer must look at, the reason."""
    answers = [variable(cell) for cell in work.cells if role(cell) == "problem"]
    code = [cell for cell in work.cells if cell.cell_type == "code" and cell.source]
    asked_for = _asked_for(record)

    def in_a_new_kernel(cells: list[NotebookNode]) -> list[tuple[NotebookNode, Result]]:
        with closing(Kernel(sandbox, stop, answers, asked_for)) as kernel:
            return [(cell, kernel.run(cell.source, test=role(cell) == "test")) for cell in cells]

    first = in_a_new_kernel(code)
    results = {cell.id: result for cell, result in first}
    failed = {cell.id: cell for cell, result in first if role(cell) == "test" and result.error}
    unsure = {name: NOT_REACHED for name in failed if results[name].error == NOT_REACHED}
    failed = {name: cell for name, cell in failed.items() if not results[name].fatal}
    if hindrance := _hindrance(work, first):
        unsure |= dict.fromkeys(failed, hindrance)

    # They may have moved cells, or answered below a test and run it again. So try it their way.
    is_rearranged = [c.source for c in work.own_order] != [c.source for c in code]
    if failed and (is_rearranged or any(role(cell) == "extra" for cell in code)):
        hung = {cell.source for cell, result in first if result.fatal}
        theirs = [cell for cell in work.own_order if cell.source not in hung]
        for cell, result in in_a_new_kernel([*theirs, *failed.values()]):
            if cell.id in failed and results[cell.id].error.startswith(
                ("NameError", "NotImplemented")
            ):
                results[cell.id] = result  # there was no first answer, so this is their only one
            elif cell.id in failed and not result.error:
                unsure[cell.id] = "It passes when their cells are run in another order."
    return results, {name: why for name, why in unsure.items() if results[name].error}


def _hindrance(work: Work, results: list[tuple[NotebookNode, Result]]) -> str:
    """What kept some of their code from running here. Any failed test may be due to it."""
    for cell, result in results:
        if NOT_HERE.match(result.error) or result.fatal and role(cell) != "test":
            return f"Some code could not run here: {result.error.splitlines()[0]:.100}"
    for cell in work.cells:
        is_text = role(cell) == "extra" and cell.cell_type != "code"
        if is_text and re.search(r"(?m)^(# *Answer:|def \w+\()", cell.source):
            return "Some code stands in a text cell."
    return ""


def _asked_for(record: Record) -> list[str]:
    """The functions and variables that the master's answer cells define."""
    names = set()
    for cell in record.cells:
        if role(cell) == "answer":
            with suppress(SyntaxError):  # it has IPython's magics
                for node in ast.parse(cell.source).body:
                    if isinstance(node, ast.FunctionDef | ast.ClassDef):
                        names.add(node.name)
                    for target in getattr(node, "targets", []):
                        names |= {n.id for n in ast.walk(target) if isinstance(n, ast.Name)}
    return sorted(names)
