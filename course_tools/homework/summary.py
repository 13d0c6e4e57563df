"""One page for the lecturer: how the class did, and what to go over in the next lecture."""

import statistics
from collections import Counter
from html import escape

from course_tools.homework import feedback
from course_tools.homework.record import Record
from course_tools.homework.results import Result

BANDS, MAX_SLIPS = 10, 12
STYLE = """
th { text-align: left } td { vertical-align: top }
.number { text-align: right; white-space: nowrap }
.bar { background: #0072b2; height: 1em; margin-top: 0.25em; print-color-adjust: exact }
"""


def page(record: Record, results: list[Result]) -> str:
    statuses = Counter(result.status for result in results)
    counts = ", ".join(f"{count} {status}" for status, count in sorted(statuses.items()))
    body = [f"<h1>{escape(record.name)}: the class</h1>", f"<p>{counts}.</p>"]
    # A file that is in doubt may not be the student's work at all.
    scored = [result for result in results if result.status in ("marked", "pending")]
    if scored:
        body += _spread(record, scored) + _hardest(record, scored) + _slips(record, scored)
    return feedback.document(f"{record.name}: the class", body, STYLE)


def _spread(record: Record, results: list[Result]) -> list[str]:
    marks, full = [result.so_far for result in results], record.full_mark
    bands = Counter(min(int(round(mark / full * BANDS, 9)), BANDS - 1) for mark in marks)
    rows = [
        (f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}", str(bands[band]))
        for band in reversed(range(BANDS))
    ]
    lengths = [bands[band] / max(bands.values()) for band in reversed(range(BANDS))]
    pending = sum(result.status == "pending" for result in results)
    return [
        "<h2>The spread of marks</h2>",
        f"<p>Out of {full:g}, the lowest is {min(marks):.4g}, the median"
        f" {statistics.median(marks):.4g}, the mean {statistics.mean(marks):.3g} and the highest"
        f" {max(marks):.4g}.{f' {pending} can still rise, being pending.' * bool(pending)}</p>",
        _table(["Share of the full mark", "Students"], rows, lengths),
    ]


def _hardest(record: Record, results: list[Result]) -> list[str]:
    parts = []
    for part, title in feedback.titles(record).items():
        scores = [score for each in results if (score := each.scores[part]) is not None]
        is_pending = len(scores) < len(results) / 2  # those marked so far are the blank ones
        if scores and record.parts[part] and not is_pending:
            parts.append((statistics.mean(scores) / record.parts[part], title))
    rows = [(title, f"{share:.0%}") for share, title in sorted(parts)]
    shares = [share for share, _ in sorted(parts)]
    return ["<h2>The hardest parts first</h2>", _table(["Part", "Points earned"], rows, shares)]


def _slips(record: Record, results: list[Result]) -> list[str]:
    titles = feedback.titles(record)
    slips = Counter(
        (part, slip)
        for result in results
        for part, slip in (result.facts.slips if result.facts else {}).items()
        if (result.scores[part] or 0) < record.parts[part]
    )
    lines = [
        f"<li><b>{count / len(results):.0%}</b> ({count}) in {escape(titles[part])}: "
        f"“{escape(slip[:200])}”</li>"
        for (part, slip), count in slips.most_common(MAX_SLIPS)
    ]
    told = f"<p>This is what they were told.</p><ul>{''.join(lines)}</ul>"
    return ["<h2>The commonest slips</h2>", told if lines else "<p>None was recognised.</p>"]


def _table(header: list[str], rows: list[tuple[str, str]], lengths: list[float]) -> str:
    body = "".join(
        f'<tr><td>{escape(name)}</td><td class="number">{number}</td>'
        f'<td><div class="bar" style="width:{min(length, 1) * 20:.1f}vw"></div></td></tr>'
        for (name, number), length in zip(rows, lengths, strict=True)
    )
    return f"<table><tr><th>{header[0]}</th><th>{header[1]}</th><td></td></tr>{body}</table>"
