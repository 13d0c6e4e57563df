"""Mark a by-hand problem. It is done outside the sandbox, so the right answer never enters it."""

import ast
import re
from dataclasses import dataclass, replace
from typing import Any

from course_lib.practice import Key
from course_lib.practice.verdict import is_blank
from course_tools.homework.kernel import Result
from course_tools.homework.master import ANSWERS, role
from course_tools.homework.rebuild import Work, variable
from course_tools.homework.record import Record
from course_tools.homework.roster import Student


@dataclass(frozen=True)
class Finding:
    right: bool | None  # None: the lecturer must look
    message: str
    slip: str | None = None


BLANK = Finding(False, "Not attempted.")


def judge_all(
    record: Record, student: Student, work: Work, results: list[Result]
) -> dict[str, Finding]:
    code = [
        c.source for c in work.cells if c.cell_type == "code" and role(c) in ("extra", *ANSWERS)
    ]
    findings = {}
    for cell in work.cells:
        if role(cell) == "problem":
            name, problem = variable(cell), record.problem(student, cell)
            values = [each.values[name] for each in results if name in each.values]
            findings[cell.id] = judge(problem, name, values, code, work.tried(cell))
    if any(each.right is None for each in findings.values()):
        unsure = Finding(None, "It is blank, but the answer may be with another problem's.")
        findings |= {part: unsure for part, each in findings.items() if each == BLANK}
    return findings


def judge(
    problem: dict[str, Any], variable: str, values: list[str], code: list[str], tried: bool
) -> Finding:
    """`values` are those that the variable took, in order, and `code` is the student's cells."""
    key = Key.from_dict(problem["key"])
    given = [each for each in map(_value, values) if not is_blank(each)]
    lines = re.findall(rf"(?m)^ *{variable} *=([^#\n]*)", "\n".join(code))
    typed = [each.strip() for each in lines if each.strip() != "None"]
    if given and key.read(given[-1]):
        answer, message = given[-1], ""
    elif typed and (key.check(typed[-1]) or key.form == "number" and key.read(typed[-1])):
        # Python takes 0,797 for two numbers, and 80% or a bare word for an error. A person doesn't.
        answer, message = typed[-1], f'Read as "{typed[-1]:.60}". '
    elif given or typed or tried:
        return Finding(None, f"Something was written, but {variable} holds no {key.form}.")
    else:
        return BLANK
    verdict = key.check(answer)
    if not verdict and any(map(key.check, given + typed)):
        return Finding(None, f"{variable} had the right value, and was then set to another.")
    if not (verdict or verdict.slip) and _says_more(key, answer):
        return Finding(None, f"{variable} holds more than the {key.form} that was asked for.")
    # The keys of format 1 leave too little room for steps that were rounded.
    is_near = replace(key, tolerance=5 * key.tolerance).check(answer)
    if is_near and not (verdict or verdict.slip or problem.get("allows_for_rounding")):
        return Finding(None, f"{variable} is close. It may be right work with its steps rounded.")
    return Finding(bool(verdict), message + verdict.message, verdict.slip)


def _says_more(key: Key, answer: object) -> bool:
    """Such as "Rowan, at 3 km", or "AB (40%), AC (60%)" for a set of pairs."""
    if isinstance(key.answer, frozenset):
        asked = _shapes(key.answer)
        return not any(_shapes(each) <= asked for each in key.read(answer))
    return isinstance(key.answer, str) and key.answer.casefold() in str(answer).casefold()


def _shapes(members: frozenset[str]) -> set[tuple[int, bool]]:
    return {(len(each), each.isalpha()) for each in members}


def _value(text: str) -> object:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return object()
