"""Take a corrected master after its release, mark again, and say what changed."""

from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from nbformat import NotebookNode

from course_lib.errors import InputError
from course_tools.homework import assignment as assignments
from course_tools.homework import grading, master, release, results
from course_tools.homework.assignment import Assignment
from course_tools.homework.record import Record
from course_tools.homework.results import Result
from course_tools.homework.sandbox import Sandbox
from course_tools.homework.trial import try_master

OURS = ("given-0", "form-0")  # the cells that `release` adds to a master


def amend(assignment: Assignment, sandbox: Sandbox, masters: Path | None) -> None:
    folder, old = assignment.folder, assignment.record
    masters = masters or (Path(old.masters) if old.masters else None)
    written = any(master.role(cell) == "written" for cell in old.cells)
    read, data = release.read_master(old.name, masters, written)
    path = Path(read.masters, f"{old.name}.ipynb")
    _keep_names(old.cells, read.cells)
    new = replace(old, cells=read.cells, masters=read.masters, data=read.data)
    new.revision += 1
    if any(download.files for download in assignment.history.downloads):
        sandbox.check(folder.root, path)

    before = results.of_class(assignment)
    if changes := _changes(old, new):
        try_master(new, sandbox, data)
        new.earlier = dict(old.earlier)
        for cell in old.blank:
            new.earlier[cell.id] = [*dict.fromkeys([cell.source, *old.earlier.get(cell.id, [])])]
        release.keep_data(folder, new.name, data)
        new.save(folder)
    print("\n".join(changes) or f"{path} is as it was released.")
    with assignments.opened(folder, old.name) as amended:
        grading.catch_up(amended, sandbox)
        moved = list(filter(None, map(_moved, before, results.of_class(amended))))
    print("\n".join(moved) or "Nobody's points changed.")


def _keep_names(old: list[NotebookNode], new: list[NotebookNode]) -> None:
    """Students hold the old notebook, so only tests may come and go."""

    def fixed(cells: list[NotebookNode]) -> list[NotebookNode]:
        return [c for c in cells if master.role(c) != "test" and c.id not in OURS]

    def described(cell: NotebookNode | None) -> str:
        if cell is None:
            return "nothing"
        names = {"given": f"a {cell.cell_type} cell", "question": f"the problem {cell.source}"}
        return names.get(master.role(cell), cell.id)

    for was, now in zip_longest(fixed(old), fixed(new)):
        if described(was) != described(now):
            raise InputError(
                f"The master now has {described(now)} where the release had {described(was)}. An"
                " amendment may reword cells, change points, and add or drop tests. The other"
                " cells and the kinds of problem must stay."
            )
        now.id = now.metadata.nbgrader.grade_id = was.id


def _changes(old: Record, new: Record) -> list[str]:
    def texts(cells: list[NotebookNode]) -> dict[str, str]:
        return {cell.id: cell.source for cell in cells if cell.id not in OURS}

    was, now = (
        texts(each.cells) | {f"data/{k}": v for k, v in each.data.items()} for each in (old, new)
    )
    changed = [name for name in now | was if was.get(name) != now.get(name)]
    lines = [
        f"{'Added' if name not in was else 'Changed' if name in now else 'Dropped'}: {name}."
        for name in changed
    ]
    if new.full_mark != old.full_mark:
        lines.append(f"The full mark was {old.full_mark:g}, and is now {new.full_mark:g}.")
    if texts(old.blank) != texts(new.blank) or old.data != new.data:
        lines.append("The students' copies show the old version. `release` writes new ones.")
    return lines


def _moved(was: Result, now: Result) -> str:
    def text(result: Result, part: str) -> str:
        if part not in result.scores:
            return "none"
        score = result.scores[part]
        return "pending" if score is None else f"{score:g}"

    parts = [
        f"{part} {text(was, part)} → {text(now, part)}"
        for part in now.scores | was.scores
        if text(was, part) != text(now, part)
    ]
    return f"{now.student}: {was.so_far:g} → {now.so_far:g} ({', '.join(parts)})." * bool(parts)
