"""What a generator returns, and the tests that a draft must pass before it is dealt."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from course_lib.practice.key import Answer, Key, Slip
from course_lib.solution import Block, Step
from course_lib.solution.notation import counted

Round = Callable[[float], float]
Routes = Callable[[Round], Iterable[float]]  # the answer by each method, given how to round a step

MAX_SLACK = 5  # units of the last decimal place
MAX_SHARE = 0.01  # of the answer, where that is more: rounding costs a large answer more units
MIXED_HABITS = 20  # students who round some steps and not others


class Redraw(Exception):
    """These numbers make a poor problem."""


def require(condition: object) -> None:
    if not condition:
        raise Redraw


def apart(*values: float, by: float = 0.0) -> bool:
    """No two are within `by`. Rounding keeps a float's last bit from deciding it."""
    return all(round(abs(a - b) - by, 9) > 0 for a, b in combinations(values, 2))


def half_up(value: float, places: int) -> float:
    """As people round. The excess over a half lifts a half that a float holds just too low."""
    return math.copysign(int(abs(value) * 10**places + 0.500001), value) / 10**places


def habits(places: int) -> list[Round]:
    """Round every step; keep one more place, as told; or round some, so fewer errors cancel."""

    def sometimes(value: float, student: int) -> float:
        # A far digit is the coin, so that one student treats equal values alike on any machine.
        heads = int(value * 1e6 * math.pi * math.sqrt(student)) % 2
        return half_up(value, places) if heads else value

    always = [partial(half_up, places=kept) for kept in (places, places + 1)]
    return [*always, *(partial(sometimes, student=i + 1) for i in range(MIXED_HABITS))]


@dataclass(frozen=True)
class Draft:
    title: str
    question: list[Block | str]
    label: str  # names the answer in the solution's last line
    answer: Answer
    slips: Mapping[str, Answer]  # each message, with the answer that earns it
    hints: list[str]
    steps: list[Step] | Callable[[], list[Step]]  # a function spares the drafts that are redrawn
    places: int = 3  # 0 for a whole number, which must be exact
    slack: float = 1  # the least tolerance, in units of the last place
    rounded: Routes | float | None = None  # the right methods, or one's result with steps rounded
    form: str = ""  # how to write an answer that is not a number
    also_wrong: Sequence[Answer] = ()  # what wrong methods give that have no message of their own

    def instruction(self) -> str:
        if self.form or not self.places:
            return (
                self.form or "Give your answer as a whole number. Keep every digit in your working."
            )
        return (
            f"Give your answer as a number, to {counted(self.places, 'decimal place')}."
            f" Keep at least {self.places + 1} decimal places in your working."
        )

    def key(self) -> Key:
        """Raises Redraw if the answer is trivial, is in a hint, or a wrong method nears it."""
        slips = tuple(Slip(self._as_asked(value), text) for text, value in self.slips.items())
        answer = _tidy(self.answer)
        every = [answer, *(slip.answer for slip in slips)]
        others = [*map(self._as_asked, self.also_wrong)]
        if not isinstance(answer, float):
            require(all(every) and len(set(every)) == len(every) and answer not in others)
            return Key(answer, 0.0, slips)
        tolerance = self._tolerance(answer)
        values = [each for each in every if isinstance(each, float)]
        require(all(map(math.isfinite, values)) and apart(*values, by=4 * tolerance))
        # Twice the tolerance, since a wrong method's steps get rounded too.
        require(all(apart(answer, x, by=2 * tolerance) for x in others if isinstance(x, float)))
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
        units = 10**self.places
        drifts = [round(abs(each - answer) * units, 6) for each in self._rounded_answers()]
        # The half is for the final rounding.
        slack = max([self.slack, *(math.ceil(drift + 0.5) for drift in drifts)])
        require(slack <= max(MAX_SLACK, MAX_SHARE * abs(answer) * units))
        return slack / units

    def _rounded_answers(self) -> list[float]:
        if callable(self.rounded):
            return [each for r in habits(self.places) for each in self.rounded(r)]
        return [] if self.rounded is None else [self.rounded]


def _tidy(answer: Answer) -> Answer:
    return answer if isinstance(answer, str | frozenset) else round(float(answer), 10) + 0.0
