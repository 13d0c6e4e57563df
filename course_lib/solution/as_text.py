"""Render a solution as plain text."""

import re
import textwrap

from course_lib.solution.blocks import (
    Block,
    Figure,
    Formula,
    Marked,
    Math,
    Over,
    Root,
    Sections,
    Table,
    Text,
)


def render(title: str, sections: Sections) -> str:
    parts = [f"{title}\n{'=' * len(title)}"] if title else []
    for heading, blocks in sections:
        parts += [f"{heading}\n{'-' * len(heading)}"] if heading else []
        parts += map(_block, blocks)
    return "\n\n".join(parts) + "\n"


def inline(formula: Formula) -> str:
    """A formula on one line, with the brackets that a fraction bar makes needless."""
    match formula:
        case str():
            return formula
        case Over(top, bottom):
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case Root(inside):
            return f"√{_grouped(inside)}"
    return "".join(map(inline, formula))


def needs_brackets(formula: Formula) -> bool:
    outside_brackets = re.sub(r"\([^()]*\)", "()", inline(formula))
    return bool(re.search(r"[ /]|\d[A-Za-zπ(]", outside_brackets))


def _grouped(formula: Formula) -> str:
    return f"({inline(formula)})" if needs_brackets(formula) else inline(formula)


def _block(block: Block) -> str:
    match block:
        case Text(text):
            return textwrap.fill(text, 96, break_long_words=False, break_on_hyphens=False)
        case Math(parts):
            return f"    {inline(parts)}"
        case Figure(alt=alt):
            return f"[Picture: {alt}]"
    return _table(block)


def _table(table: Table) -> str:
    body = [[f"[{c}]" if isinstance(c, Marked) else c for c in row] for row in table.rows]
    widths = [max(map(len, column)) for column in zip(table.header, *body, strict=True)]
    lines = [
        "    " + "  ".join(map(str.ljust, row, widths)).rstrip()
        for row in [table.header, ["-" * width for width in widths], *body]
    ]
    if table.left_out:
        lines.append(f"    {table.left_out}")
    return "\n".join(lines)
