"""The options of `course homework`. Nothing heavy is imported here, so help is instant."""

import argparse
from collections.abc import Callable
from pathlib import Path


def positive(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise ValueError(text)
    return float(text)


def add_actions(homework: argparse.ArgumentParser) -> None:
    actions = homework.add_subparsers(dest="action", required=True, metavar="ACTION")

    def action(name: str, summary: str) -> Callable[..., object]:
        add = actions.add_parser(name, help=summary, description=summary).add_argument
        if name != "formgrader":
            add("name", metavar="NAME", help="the assignment")
        add("--folder", type=Path, default=Path("marking"), help="your files (default: marking)")
        if name in ("release", "grade", "amend", "settle"):
            add("--timeout", type=positive, default=30, help="seconds for a cell (default: 30)")
            add("--memory", type=positive, default=2, help="GB for a notebook (default: 2)")
        if name in ("grade", "amend", "settle"):
            add("--jobs", type=positive, help="notebooks at a time (default: the cores, up to 4)")
            add("--no-sandbox", action="store_true", help="let students' code do all that you can")
        if name in ("grade", "amend", "settle", "marks", "due"):
            add(
                "--solutions", action="store_true", help="put model code and rubric in the feedback"
            )
        return add

    roster = "a table with the columns id and name, or your platform's export"
    release = action("release", "write each student's notebook, and a zip of them")
    release("--roster", type=Path, required=True, help=roster)
    release("--masters", type=Path, metavar="DIR", help="your own masters (default: homework)")
    release("--no-written", dest="written", action="store_false", help="omit written answers")

    times = "Moodle's grading worksheet, or a table with the columns id and submitted"
    grade = action("grade", "mark the submissions; write the marks and feedback")
    grade("source", type=Path, metavar="FOLDER_OR_ZIP")
    grade("--times", type=Path, metavar="FILE", help=times)
    grade("--again", action="store_true", help="also run the files that are marked already")

    formgrader = action("formgrader", "mark the written answers in a browser")
    formgrader("--port", type=int, default=8890)
    formgrader("--no-browser", action="store_true", help="only print the address")

    marks = action("marks", "write the marks and feedback again, from the gradebook")
    marks("--roster", type=Path, help="a newer export of your platform, to write the marks into")
    marks("--column", metavar="TITLE", help="this assignment's column in that export")
    marks("--out-of", type=positive, metavar="N", help="its maximum, if the export has none")

    settle = action("settle", "decide a student's doubts; with no option, accept their result")
    settle("student", metavar="ID")
    settle("--file", help="the file that counts: its checksum, or the end of its path")
    settle("--time", metavar="WHEN", help="when that file was handed in")
    settle("--points", nargs="+", action="extend", default=[], metavar="PART=POINTS")

    amend = action("amend", "take a corrected master after its release, and mark again")
    amend("--masters", type=Path, metavar="DIR", help="default: where it was released from")

    due = action("due", "set the due date, or one student's extension")
    due("when", metavar="WHEN", help='such as "2027-03-01 17:00"')
    due("--student", metavar="ID", help="extend to WHEN for this student alone")
    due("--penalty", type=float, metavar="PERCENT", help="of the full mark, for each day begun")
