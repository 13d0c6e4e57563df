"""The options of `course homework`. Nothing heavy is imported here, so help is instant."""

import argparse
from pathlib import Path


def positive(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise ValueError(text)
    return float(text)


def add_actions(homework: argparse.ArgumentParser) -> None:
    actions = homework.add_subparsers(dest="action", required=True, metavar="ACTION")

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        parser = actions.add_parser(name, help=summary, description=summary)
        if name != "formgrader":
            parser.add_argument("name", metavar="NAME", help="the assignment")
        parser.add_argument(
            "--folder", type=Path, default=Path("marking"), help="your files (default: marking)"
        )
        return parser

    release = action("release", "write each student's notebook, and a zip of them").add_argument
    release("--roster", type=Path, required=True, help="a table with the columns id and name")
    release("--masters", type=Path, metavar="DIR", help="your own masters (default: homework)")
    release("--no-written", dest="written", action="store_false", help="omit written answers")

    grade = action("grade", "mark the submissions; write the marks and feedback").add_argument
    grade("source", type=Path, metavar="FOLDER_OR_ZIP")
    grade("--times", type=Path, metavar="FILE", help="a table with the columns id and submitted")
    grade("--again", action="store_true", help="also run the files that are marked already")
    grade("--jobs", type=positive, help="notebooks at a time (default: the cores, up to 4)")
    grade("--timeout", type=positive, default=30, help="seconds for a cell (default: 30)")
    grade("--memory", type=positive, default=2, help="GB for a notebook (default: 2)")
    grade("--no-sandbox", action="store_true", help="let students' code do all that you can")

    formgrader = action("formgrader", "mark the written answers in a browser").add_argument
    formgrader("--port", type=int, default=8890)
    formgrader("--no-browser", action="store_true", help="only print the address")

    action("marks", "write the marks and feedback again, from the gradebook")

    due = action("due", "set the due date, or one student's extension").add_argument
    due("when", metavar="WHEN", help='such as "2027-03-01 17:00"')
    due("--student", metavar="ID", help="extend to WHEN for this student alone")
    due("--penalty", type=float, metavar="PERCENT", help="of the full mark, for each day begun")
