"""Run lecture 24's aggregation and itemsets on simulated data that outgrows the workers' memory.

Run from the project's folder:

    python -m benchmarks.scaling_out
"""

import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

import dask.dataframe as dd
import nbformat
import numpy as np
import pandas as pd
import psutil

from course_lib import datasets

LECTURE = Path(__file__).parents[1] / "notebooks" / "24_scaling_out_with_dask.ipynb"
TAG = "benchmark"
MB = 10**6
WORKER_LIMIT = 500 * MB  # Dask pauses a worker at 80% of this, and the libraries take their share
TABLE_SIZE = 3000 * MB
PARTITION_SIZE = 12 * MB
PERCENT = 1


def read_lecture() -> SimpleNamespace:
    """What the lecture's tagged cells define."""
    notebook = nbformat.reads(LECTURE.read_text("utf-8"), as_version=4)
    sources = [cell.source for cell in notebook.cells if TAG in cell.metadata.get("tags", [])]
    if not sources:
        raise SystemExit(f'No cell of {LECTURE.name} is tagged "{TAG}". Restore the tags.')
    names: dict[str, Any] = {"__name__": "__main__"}  # so functions travel as from a notebook
    exec("\n".join(sources), names)
    return SimpleNamespace(**names)


def simulate(table: pd.DataFrame, folder: Path, name: str) -> tuple[list[Path], np.ndarray]:
    """Write resampled rows as Parquet. Return the files, and how often each row was drawn."""
    rng = np.random.default_rng(seed=0)
    row_size = table.memory_usage(index=False).sum() / len(table)
    files = [folder / f"{name}-{number}.parquet" for number in range(TABLE_SIZE // PARTITION_SIZE)]
    draws = np.zeros(len(table), dtype=np.int64)
    for file in files:
        rows = rng.integers(len(table), size=math.ceil(PARTITION_SIZE / row_size))
        table.iloc[rows].to_parquet(file, index=False)
        draws += np.bincount(rows, minlength=len(table))
    print(
        f"Simulated {name}: {draws.sum():,} rows in {len(files)} files,"
        f" {draws.sum() * row_size / MB:,.0f} MB in memory,"
        f" {sum(file.stat().st_size for file in files) / MB:,.0f} MB on disk"
    )
    return files, draws


def weighted_totals(purchases: pd.DataFrame, draws: np.ndarray) -> pd.DataFrame:
    """The right monthly totals: each original row counts as often as it was drawn."""
    month = purchases["date"].dt.strftime("%Y%m").astype("int32").rename("month")
    amounts = purchases.assign(purchases=1)[["purchases", "cds", "cents"]]
    return amounts.mul(draws, axis=0).groupby(month).sum()


def weighted_itemsets(baskets: pd.DataFrame, draws: np.ndarray) -> dict[frozenset[str], int]:
    """The right itemsets, by a depth-first search that shares no code with the lecture's."""
    holds, n_baskets = baskets.to_numpy(), draws.sum()

    def extend(columns: list[int], rows: np.ndarray) -> Iterator[tuple[frozenset[str], int]]:
        for column in range(columns[-1] + 1 if columns else 0, holds.shape[1]):
            kept = rows[holds[rows, column]]
            count = int(draws[kept].sum())
            if 100 * count >= PERCENT * n_baskets:
                yield frozenset(baskets.columns[[*columns, column]]), count
                yield from extend([*columns, column], kept)

    return dict(extend([], np.arange(len(baskets))))


def peak_memory(processes: list[psutil.Process], done: threading.Event) -> np.ndarray:
    """Each process's highest resident memory, sampled every 10 ms until `done` is set."""
    peaks = np.zeros(len(processes))
    while not done.wait(0.01):
        peaks = np.maximum(peaks, [process.memory_info().rss for process in processes])
    return peaks


def measure(lecture: SimpleNamespace, job: Callable[[Any], Any]) -> Any:
    """Run `job(client)` on a fresh cluster, print its time and memory, and return its answer."""
    with lecture.connect(memory_limit=WORKER_LIMIT) as client, ThreadPoolExecutor(1) as watcher:
        workers = client.run(os.getpid)
        processes = [psutil.Process(pid) for pid in [os.getpid(), *workers.values()]]
        done = threading.Event()
        peaks = watcher.submit(peak_memory, processes, done)
        start = time.perf_counter()
        try:
            answer = job(client)
        finally:
            done.set()
        seconds = time.perf_counter() - start
        if client.run(os.getpid) != workers:
            raise SystemExit("A worker was restarted. Lower PARTITION_SIZE or raise WORKER_LIMIT.")
    own, *of_workers = (f"{peak / MB:.0f} MB" for peak in peaks.result())
    print(f"  {seconds:.1f} s; peaks: workers {', '.join(of_workers)}; client and scheduler {own}")
    return answer


def run_aggregation(lecture: SimpleNamespace, folder: Path) -> None:
    purchases = datasets.load("cdnow")
    purchases["cents"] = (100 * purchases["dollars"]).round().astype("int64")
    # Only the columns that the job reads may count towards the table's size.
    files, draws = simulate(purchases[["date", "cds", "cents"]], folder, "purchases")

    def job(client: Any) -> pd.DataFrame:
        return client.compute(lecture.monthly_totals(dd.read_parquet(files))).result()

    totals = measure(lecture, job).sort_index()
    pd.testing.assert_frame_equal(totals, weighted_totals(purchases, draws), check_exact=True)
    print(f"  The totals of all {len(totals)} months are exact.")


def run_itemsets(lecture: SimpleNamespace, folder: Path) -> None:
    groceries = datasets.load("groceries").assign(held=1)
    baskets = groceries.pivot(index="basket", columns="item", values="held").notna()
    files, draws = simulate(baskets, folder, "baskets")
    found = measure(lecture, lambda client: lecture.son(client, files, PERCENT))
    if found != weighted_itemsets(baskets, draws):
        raise SystemExit("The cluster's itemsets differ from the right ones.")
    print(f"  All {len(found)} itemsets and their counts are exact.")


def main() -> None:
    lecture = read_lecture()
    print(f"Two workers, each limited to {WORKER_LIMIT // MB} MB")
    for run in (run_aggregation, run_itemsets):
        with TemporaryDirectory() as folder:
            run(lecture, Path(folder))


if __name__ == "__main__":
    main()
