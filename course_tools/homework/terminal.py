"""Tell the lecturer who has no final mark, why, and the one step that settles it."""

import shlex
from collections import Counter

from course_tools.homework.assignment import Assignment
from course_tools.homework.results import Result

MAX_NAMED = 30  # in a list that needs no decision


def tell(assignment: Assignment, results: list[Result]) -> None:
    record = assignment.record
    settle = f"course homework settle {record.name}"
    if assignment.folder.root != assignment.folder.DEFAULT.resolve():
        settle += f" --folder {shlex.quote(str(assignment.folder.root))}"

    _section(
        "For your information",
        [f"{r.student}: {note}" for r in results for note in r.notes if r.facts and _is_news(note)],
    )
    unclaimed = [file for _, file in assignment.history.unclaimed()]
    _section(
        "Not marked, as the sender is unknown",
        [
            f"{file}{f', issued to {file.issued_to!r}' * bool(file.issued_to)}"
            f"{f': {file.fault}' * bool(file.fault)}"
            for file in sorted(unclaimed, key=lambda file: file.stray)
        ],
        f"If one is a student's: {settle} ID --file FILE"
        + "\n  Platforms' usernames and numbers come from their exports: see `marks --roster`.",
    )
    _section(
        "Check",
        [
            f"{r.student}: {why}"
            for r in results
            if r.status == "check"
            for why in r.doubts + ([] if r.facts else r.notes)
        ],
        f"To accept the result as it is: {settle} ID\n  To change it, add --file FILE, --time WHEN"
        " or --points PART=POINTS.",
        everything=True,
    )
    _section(
        "Pending",
        [f"{r.student}, {part}: {why}" for r in results for part, why in r.unsure.items()],
        f"Give the points in `course homework formgrader`, or: {settle} ID --points PART=POINTS",
        everything=True,
    )
    written = [r for r in results if sum(s is None for s in r.scores.values()) > len(r.unsure)]
    _names("Written answers to mark in `course homework formgrader`", written)
    _names("Missing", [result for result in results if result.status == "missing"])
    _names(f"Lost {record.late_penalty:g}% a day for lateness", [r for r in results if r.penalty])
    if record.late_penalty:
        untimed = [r for r in results if r.facts and r.hours_late is None]
        _names("No time of handing in, so no penalty", untimed)
    statuses = Counter(result.status for result in results)
    print(", ".join(f"{count} {status}" for status, count in sorted(statuses.items())))


def _is_news(note: str) -> bool:
    """Lateness has its own lines."""
    return not note.startswith(("Handed in", "The time of handing in"))


def _section(title: str, lines: list[str], way_out: str = "", everything: bool = False) -> None:
    if lines:
        shown = lines if everything else _first(lines)
        print("\n  ".join([f"{title}:", *shown, *filter(None, [way_out])]))


def _names(title: str, results: list[Result]) -> None:
    if results:
        print(f"{title}: {', '.join(_first([str(result.student) for result in results]))}.")


def _first(items: list[str]) -> list[str]:
    more = len(items) - MAX_NAMED
    return items[:MAX_NAMED] + [f"and {more} more (see marks.csv and files.csv)"] * (more > 0)
