"""What a generator returns, and the tests that a draft must pass before it is dealt."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from course_lib.practice.key import Answer, Key, Slip
from course_lib.solution import Block, Step
from course_lib.solution.notation import counted

MAX_SLACK = 3  # units of the last decimal place


class Redraw(Exception):
    """These numbers make a poor problem."""


def require(condition: object) -> None:
    if not condition:
        raise Redraw


def apart(*values: float, by: float = 0.0) -> bool:
    """No two are within `by`. Rounding keeps a float's last bit from deciding it."""
    return all(round(abs(a - b) - by, 9) > 0 for a, b in combinations(values, 2))


@dataclass(frozen=True)
class Draft:
    title: str
    question: list[Block | str]
    label: str  # names the answer in the solution's last line
    answer: Answer
    slips: Mapping[str, Answer]  # each message, with the answer that earns it
    hints: list[str]
    steps: list[Step]
    places: int = 3  # 0 for a whole number, which must be exact
    slack: float = 1  # the tolerance, in units of the last place
    rounded: float | None = None  # the answer if every step is rounded, where that error grows
    form: str = ""  # how to write an answer that is not a number

    def instruction(self) -> str:
        if self.form or not self.places:
            return self.form or "Give your answer as a whole number."
        return f"Give your answer as a number, to {counted(self.places, 'decimal place')}."

    def key(self) -> Key:
        """Raises Redraw if the answer is trivial, is in a hint, or could be taken for a slip."""
        slips = tuple(Slip(self._as_asked(value), text) for text, value in self.slips.items())
        answer = _tidy(self.answer)
        every = [answer, *(slip.answer for slip in slips)]
        if not isinstance(answer, float):
            require(all(every) and len(set(every)) == len(every))
            return Key(answer, 0.0, slips)
        tolerance = self._tolerance(answer)
        values = [each for each in every if isinstance(each, float)]
        require(all(map(math.isfinite, values)) and apart(*values, by=4 * tolerance))
        in_hints = map(float, re.findall(r"\d+(?:\.\d+)?", " ".join(self.hints)))
        require(all(apart(abs(answer), seen, by=tolerance) for seen in (0, 0.5, 1, *in_hints)))
        return Key(answer, tolerance, slips)

    def _as_asked(self, slip: Answer) -> Answer:
        """Whoever is asked for a whole number will round a slip that isn't one."""
        slip = _tidy(slip)
        return round(slip, 0) if isinstance(slip, float) and not self.places else slip

    def _tolerance(self, answer: float) -> float:
        if not self.places:
            return 0.0
        slack = self.slack
        if self.rounded is not None:
            drift = round(abs(self.rounded - answer) * 10**self.places, 6)
            slack = max(slack, math.ceil(drift + 0.5))  # the half is for the final rounding
        require(slack <= MAX_SLACK)
        return slack / 10**self.places


def _tidy(answer: Answer) -> Answer:
    return answer if isinstance(answer, str | frozenset) else round(float(answer), 10) + 0.0
