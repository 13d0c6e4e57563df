"""Mark a by-hand problem. It is done outside the sandbox, so the right answer never enters it."""

import ast
import re
from dataclasses import dataclass, replace
from typing import Any

from course_lib.practice import Key
from course_lib.practice.verdict import is_blank


@dataclass(frozen=True)
class Finding:
    right: bool | None  # None: the lecturer must look
    message: str
    slip: str | None = None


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
        return Finding(False, "Not attempted.")
    verdict = key.check(answer)
    if not verdict and any(map(key.check, given + typed)):
        return Finding(None, f"{variable} had the right value, and was then set to another.")
    # The keys of format 1 leave too little room for steps that were rounded.
    is_near = replace(key, tolerance=5 * key.tolerance).check(answer)
    if is_near and not (verdict or verdict.slip or problem.get("allows_for_rounding")):
        return Finding(None, f"{variable} is close. It may be right work with its steps rounded.")
    return Finding(bool(verdict), message + verdict.message, verdict.slip)


def _value(text: str) -> object:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return object()
