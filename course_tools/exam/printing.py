"""Booklets as one HTML page or one LaTeX document, ready to print."""

from course_lib.solution import as_html, as_latex
from course_tools.exam.pages import Booklet

ANSWER_LINE = "Answer: " + "_" * 24
PRINT_STYLE = """
@page { size: A4; margin: 18mm }
@media print { body { font-size: 10pt; line-height: 1.3; margin: 0 } td { padding: 0 0.7em } }
article + article { break-before: page }
section, table { break-inside: avoid }
h2 { break-after: avoid }
.answer { margin-top: 55mm; text-align: right }
"""
# A blank page where needed keeps two papers off one sheet in double-sided printing.
NEW_SHEET = r"\clearpage\ifodd\value{page}\else\null\clearpage\fi\setcounter{page}{1}"


def to_html(title: str, booklets: list[Booklet]) -> str:
    parts = []
    for booklet in booklets:
        parts += ["<article>", as_html.fragment(booklet.title, [("", booklet.opening)])]
        for section in booklet.sections:
            text = as_html.fragment("", [section])
            if booklet.room_to_work:
                text = f'<section>{text}<p class="answer">{ANSWER_LINE}</p></section>'
            parts.append(text)
        parts.append("</article>")
    return as_html.document(title, "\n".join(parts), PRINT_STYLE)


def to_latex(booklets: list[Booklet]) -> str:
    parts = []
    for booklet in booklets:
        parts += [NEW_SHEET, as_latex.fragment(booklet.title, [("", booklet.opening)])]
        for section in booklet.sections:
            text = as_latex.fragment("", [section])
            if booklet.room_to_work:
                text = (
                    rf"\begin{{minipage}}{{\linewidth}}\setlength{{\parskip}}{{6pt}}{text}"
                    r"\par\vspace{55mm}\hfill Answer: \rule{45mm}{0.4pt}\end{minipage}\bigskip"
                )
            parts.append(text)
    return as_latex.document("\n\n".join(parts))
