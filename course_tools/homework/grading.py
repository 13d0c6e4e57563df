"""Bring the marking up to date with the history, several notebooks at a time."""

from collections.abc import Container
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from threading import Event

from tqdm import tqdm

from course_lib.errors import CourseError
from course_lib.solution.notation import counted
from course_tools.homework import handed_in, intake
from course_tools.homework.assignment import Assignment
from course_tools.homework.forking import preloaded
from course_tools.homework.history import Decisions, Entry
from course_tools.homework.marking import Marked, mark
from course_tools.homework.roster import Student
from course_tools.homework.sandbox import Sandbox
from course_tools.homework.trial import require_full_marks


def grade(
    assignment: Assignment, sandbox: Sandbox, source: Path, times: Path | None, again: bool
) -> None:
    sandbox.check(assignment.folder.root, source)
    before = assignment.standings()
    files = intake.take_in(assignment, source, times).files
    print(f"Found {counted(len(files), 'file')} in {source}.")
    keys, senders = {file.key for file in files}, set()
    for who, standing in assignment.standings().items():
        here = [each for each in standing.versions if each.keys & keys]
        student, was, now = assignment.record.students[who], before[who].counted, standing.counted
        senders |= {who} if here else set()
        if was and now and was.file.digest != now.file.digest:
            print(f"{student}: {now.file} now counts, in place of {was.file}.")
        elif now and now not in here and (older := [e for e in here if not e.file.fault]):
            print(f"{student}: {older[-1].file} is older than {now.file}, which still counts.")
    catch_up(assignment, sandbox, again=senders if again else ())


def catch_up(assignment: Assignment, sandbox: Sandbox, again: Container[str] = ()) -> None:
    """Mark each file that counts, unless it is marked already under the present tests."""
    folder, record = assignment.folder, assignment.record
    waiting: dict[Student, tuple[Entry, float, float]] = {}
    for who, standing in assignment.standings().items():
        if not standing.counted:
            continue
        student, file = record.students[who], standing.counted.file
        marked = None if who in again else Marked.load(folder, record, student)
        if not marked or marked.facts.digest != file.digest:
            waiting[student] = file, 0, 0
        elif marked.facts.revision != record.revision:  # with the limits that they had before
            waiting[student] = file, marked.facts.timeout, marked.facts.memory
    if not waiting:
        return
    print(f"Marking {counted(len(waiting), 'notebook')}.", flush=True)

    def mark_one(student: Student, file: Entry, timeout: float, memory: float) -> Marked:
        timeout, memory = max(timeout, sandbox.timeout), max(memory, sandbox.memory)
        limited = replace(supplied, timeout=timeout, memory=memory)
        # What is not this assignment's notebook earns nothing, unless the lecturer chose it.
        is_chosen = assignment.history.decisions.get(student.id, Decisions()).file == file.digest
        is_read = not file.fault or is_chosen and folder.kept(record.name, file.digest).exists()
        cells = handed_in.read(assignment.kept(file.digest))[0] if is_read else []
        return mark(record, student, cells, file.digest, limited, stop)

    stop, pool = Event(), ThreadPoolExecutor(sandbox.jobs)
    code = [cell.source for cell in record.cells if cell.cell_type == "code"]
    with sandbox.supplied(assignment.data()) as cold, preloaded(cold, code) as supplied:
        try:
            # If the model answer fails here, the fault is ours, and nobody must lose points by it.
            trial = pool.submit(require_full_marks, record, supplied, stop)
            tasks = {pool.submit(mark_one, each, *waiting[each]): each for each in waiting}
            trial.result()
            for task in tqdm(as_completed(tasks), total=len(tasks), unit="notebook", disable=None):
                student = tasks.pop(task)
                try:
                    marked = task.result()
                except (CourseError, OSError):
                    raise
                except Exception as error:  # whatever one file does, the rest are marked
                    print(f"{student}: marking {waiting[student][0]} raised {error!r:.200}.")
                    continue
                assignment.book.store(student, marked.facts)
                marked.save(folder, record, student)  # last: this says that the student is done
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
