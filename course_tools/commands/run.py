"""course run: execute lectures without a browser, and perhaps store their outputs."""

import os
import re
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError

from course_lib.datasets.downloads import obtain
from course_lib.datasets.registry import DOWNLOADS
from course_lib.errors import CourseError
from course_tools import execution, folders
from course_tools.writing import write_whole

MAX_WORKERS = 4  # each kernel can take several hundred megabytes


def main(lectures: list[str], save: bool) -> int:
    paths = folders.lectures(folders.course_folder(), lectures)
    _download_ahead(paths)
    print(f"Running {len(paths)} lecture{'' if len(paths) == 1 else 's'}.", flush=True)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_WORKERS))
    failures = 0
    try:
        jobs = {pool.submit(_run, path, save): path for path in paths}
        for done, job in enumerate(as_completed(jobs), 1):
            try:
                outcome = job.result()
            except (CourseError, OSError, RuntimeError, ValueError) as error:  # a dead kernel too
                outcome = f"FAILED: {error}"
                failures += 1
            print(f"[{done}/{len(paths)}] {jobs[job].stem}: {outcome}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"{len(paths) - failures} passed, {failures} failed")
    return 1 if failures else 0


def _download_ahead(paths: list[Path]) -> None:
    """Here the progress bar is seen, and it stays out of the stored outputs."""
    for path in paths:
        with suppress(CourseError):  # the lecture itself will say what is wrong
            for name in DOWNLOADS.keys() & folders.downloads_used(path):
                obtain(DOWNLOADS[name])


def _run(path: Path, save: bool) -> str:
    before, started = path.read_bytes(), time.perf_counter()
    try:
        notebook = execution.execute(path)
    except CellExecutionError as error:
        raise CourseError(re.sub(r"\x1b\[[\d;]*m", "", str(error))) from error  # without colours
    outcome = f"ran in {time.perf_counter() - started:.1f} s"
    if simulated := execution.stand_ins_shown(notebook):
        outcome += f" on a SIMULATED stand-in for {', '.join(simulated)}"
    if not save:
        return outcome
    if simulated:
        raise CourseError(f"{outcome}, so it was not saved. Run `course fetch` first.")
    if path.read_bytes() != before:
        raise CourseError(f"{outcome}, but was edited meanwhile, so it was not saved.")
    write_whole(path, (nbformat.writes(notebook) + "\n").encode("utf-8"))
    return f"{outcome}, saved"
