"""Each student's result, derived from the history, the marking and the gradebook."""

import math
from dataclasses import dataclass, field
from datetime import datetime

from course_tools.homework.assignment import Assignment
from course_tools.homework.counting import Standing, Version
from course_tools.homework.history import Decisions
from course_tools.homework.marking import Facts, Marked
from course_tools.homework.roster import Student


@dataclass
class Result:
    student: Student
    standing: Standing
    facts: Facts | None = None  # None until the file that counts is marked
    scores: dict[str, float | None] = field(default_factory=dict)  # None awaits the lecturer
    unsure: dict[str, str] = field(default_factory=dict)  # why, unless it is a written answer
    comments: dict[str, str] = field(default_factory=dict)
    hours_late: float | None = None
    penalty: float = 0
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        if self.doubts or self.standing.counted and not self.facts:
            return "check"
        if not self.facts:
            return "missing"
        return "pending" if None in self.scores.values() else "marked"

    @property
    def so_far(self) -> float:
        return sum(score or 0 for score in self.scores.values()) - self.penalty

    @property
    def mark(self) -> float | None:
        return self.so_far if self.status == "marked" else None


def of_class(assignment: Assignment) -> list[Result]:
    students = assignment.record.students
    results = [_result(assignment, students[k], v) for k, v in assignment.standings().items()]
    assignment.book.db.commit()
    return results


def _result(assignment: Assignment, student: Student, standing: Standing) -> Result:
    record, counted = assignment.record, standing.counted
    result = Result(student, standing, doubts=list(standing.doubts))
    marked = counted and Marked.load(assignment.folder, record, student)
    if counted and marked and _add_scores(assignment, result, counted, marked.facts):
        _add_lateness(assignment, result, counted)
        strays = [each.file for each in standing.versions if each.file.stray and each != counted]
        result.notes += [f"Not marked: {file.path!r}, as {file.fault}." for file in strays[:3]]
        result.notes += [f"Nor were {len(strays) - 3} more files."] * (len(strays) > 3)
    elif counted:
        result.notes.append(f"{counted.file} is not marked yet. Run `course homework grade` again.")

    decided = assignment.history.decisions.get(student.id, Decisions())
    accepted = decided.accepted.get(counted.file.digest if counted else "", [])
    result.notes += [each for each in result.doubts if each in accepted]
    result.doubts = [each for each in result.doubts if each not in accepted]
    return result


def _add_scores(assignment: Assignment, result: Result, counted: Version, facts: Facts) -> bool:
    """False if the marking is of another file or of earlier tests, as after an interrupted run."""
    record, stored = assignment.record, assignment.book.scores(result.student)
    shelf = stored.shelf
    is_current = facts.digest == counted.file.digest == shelf.digest
    if not (is_current and facts.revision == record.revision):
        return False
    result.facts, result.notes = facts, list(facts.notes)
    for part in facts.bases:
        if comment := shelf.current(part).comment:
            result.comments[part] = comment
    for part in record.parts:
        manual, lapsed = shelf.current(part), shelf.lapsed(part)
        score = stored.automatic.get(part) if manual.score is None else manual.score
        result.scores[part] = None if score is None else score + (manual.extra or 0)
        result.doubts += [manual.doubt] * bool(manual.doubt)
        if not 0 <= (manual.score or 0) <= record.parts[part]:
            result.doubts.append(f"{part} has {manual.score:g} by hand, of {record.parts[part]:g}.")
        if score is None and lapsed is not None:
            result.unsure[part] = f"The work has changed since it got {lapsed:g} by hand."
        elif score is None and part in facts.unsure:
            result.unsure[part] = facts.unsure[part]
    return True


def _add_lateness(assignment: Assignment, result: Result, counted: Version) -> None:
    record, due = assignment.record, assignment.book.due(result.student)
    when = counted.settled or counted.time
    time = datetime.fromisoformat(when) if when else None
    if due and time:
        result.hours_late = hours = max(0, (time - due).total_seconds() / 3600)
        share = math.ceil(hours / 24) * record.late_penalty / 100
        result.penalty = min(result.so_far, share * record.full_mark)
        if hours:
            result.notes.append(
                f"Handed in {hours:.2f} hours late, for a penalty of {result.penalty:g} points."
            )
    assignment.book.note_lateness(result.student, time, result.penalty)
    if not due or counted.times or counted.settled:
        return
    if not time and not counted.file.late:
        result.notes.append("The time of handing in is unknown, so there is no penalty.")
        return
    why = f"came after a file of {counted.time} UTC" if time else "was late, Canvas says"
    remarks = result.doubts if record.late_penalty else result.notes
    remarks.append(f"{counted.file} {why}, and its own time is unknown.")
