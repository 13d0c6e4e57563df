"""The page that goes back to a student. It has no scripts, and fetches nothing."""

import re
from functools import lru_cache
from html import escape

import mistune
from nbformat import NotebookNode

from course_lib.solution import as_html
from course_tools.homework import master
from course_tools.homework.counting import UNCERTAIN
from course_tools.homework.marking import Marked
from course_tools.homework.record import Record
from course_tools.homework.results import Result

POLICY = (
    '<meta http-equiv="Content-Security-Policy"'
    """ content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">"""
)
STYLE = """
body { overflow-wrap: anywhere; margin-top: 1em }
pre { white-space: pre-wrap; font-size: 0.85em; margin: 0.5em 0 }
pre.code { background: #f3f3f3; padding: 0.6em; white-space: pre; overflow-x: auto }
table { display: block; overflow-x: auto; overflow-wrap: normal; margin-left: 0 !important }
blockquote { margin: 0.6em 0 0.6em 1em } summary { cursor: pointer; padding: 0.3em 0 }
section { border-left: 4px solid #999; padding-left: 0.7em; margin: 1em 0 }
section h4 { margin: 0 } .full { border-color: #009e73 } .lost { border-color: #d55e00 }
.remark { background: #fff3cd; padding: 0.5em 0.7em; white-space: pre-wrap }
"""
# With the "math" plugin a formula in the master stays as it was typed.
_markdown = lru_cache(1000)(mistune.create_markdown(escape=False, plugins=["table", "math"]))


def document(title: str, body: list[str], more_style: str = "") -> str:
    page = as_html.document(title, "\n".join(body), STYLE + more_style)
    return page.replace('<meta name="viewport"', f'{POLICY}\n<meta name="viewport"', 1)


def titles(record: Record) -> dict[str, str]:
    """Each part in words, such as "Problem 2, f1-score" for "problem-2"."""
    sources, found = {cell.id: cell.source for cell in record.cells}, {}
    for part in record.parts:
        role, _, name = part.partition("-")
        kind = sources.get(f"question-{name}")
        forms = {"problem": f"Problem {name}, {kind}", "test": f"Code: {name}"}
        found[part] = forms.get(role, f"Written: {name}")
    return found


def page(record: Record, result: Result, marked: Marked, solutions: bool) -> str:
    named = titles(record)
    rows = [
        f'<tr><td><a href="#{part}">{escape(title)}</a></td>'
        f"<td>{_points(record, result, part)}</td></tr>"
        for part, title in named.items()
    ]
    total = f"{round(result.so_far, 2):g} of {record.full_mark:g}"
    total = f"Your mark: {total}" if result.mark is not None else f"Not final. So far: {total}"
    # The path of a file that is not certainly theirs may name a classmate.
    remarks = [each for each in result.notes + result.doubts if not each.startswith(UNCERTAIN)]
    body = [
        f"<h1>Feedback for {escape(str(result.student))}</h1>",
        f"<p><b>{total}</b> in {escape(record.name)}</p>",
        *(f'<p class="remark">{escape(note)}</p>' for note in remarks),
        f"<table>{''.join(rows)}</table>",
    ]
    masters = {cell.id: cell for cell in record.cells}
    for cell in marked.cells:
        role, shown = master.role(cell), _cell(record, cell)
        if cell.id == "given-0" or role == "rubric" and not solutions:
            continue
        if comment := result.comments.get(cell.id):
            shown += f'<p class="remark"><b>Comment:</b> {escape(comment)}</p>'
        if role == "answer" and solutions:
            shown += f"<p><b>A model answer</b></p>{_code(master.solution(masters[cell.id]))}"
        if cell.id in named:
            score = result.scores[cell.id]
            kind = "" if score is None else "full" if score >= record.parts[cell.id] else "lost"
            heading = f"<h4>{escape(named[cell.id])}: {_points(record, result, cell.id)}</h4>"
            shown = f'<section id="{cell.id}" class="{kind}">{heading}{shown}</section>'
        elif role == "wproblem":
            part = cell.id.removeprefix("w")
            state = "" if result.scores[part] == record.parts[part] else " open"
            shown = f"<details{state}><summary>How it is done</summary>{shown}</details>"
        body.append(shown)
    return document(f"{record.name}: {result.student.name}", body)


def _points(record: Record, result: Result, part: str) -> str:
    score = result.scores[part]
    return "not marked yet" if score is None else f"{score:g} of {record.parts[part]:g}"


def _cell(record: Record, cell: NotebookNode) -> str:
    if master.role(cell) in ("written", "extra", "wproblem") and cell.cell_type != "code":
        return cell.source  # marking has made these HTML
    if cell.cell_type != "code":
        return str(_markdown(cell.source))
    source = cell.source
    if master.role(cell) == "test":  # without its hidden part
        source = next(each.source for each in record.blank if each.id == cell.id)
    shown = [_code(source)]
    for output in cell.outputs:
        if "text" in output:
            shown.append(f"<pre>{escape(output.text)}</pre>")
        else:
            picture = escape(output.data["image/png"])
            shown.append(f'<img alt="Your figure" src="data:image/png;base64,{picture}">')
    return "".join(shown)


def _code(source: str) -> str:
    source = re.sub(r"\A# *(Problem|Answer|Test):.*\n?", "", source)
    return f'<pre class="code">{escape(source)}</pre>' * bool(source.strip())
