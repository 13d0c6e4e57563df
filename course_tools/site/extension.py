"""A Sphinx extension that writes formulas as MathML, which needs no script and no network."""

import re

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

STYLE = """
math[display="block"] { overflow-x: auto; overflow-y: hidden; margin: 1em 0; padding: 0.2em 0 }
.cell_output .output.text_html { overflow-x: auto }
.cell pre { font-size: 0.72rem }
.cell_output th, .cell_output td { padding: 0.1em 0.6em }
"""


def write_formula(translator: HTML5Translator, node: nodes.Element) -> None:
    display = "block" if isinstance(node, nodes.math_block) else "inline"
    mathml = convert(node.astext(), display=display)
    spaced = r'<mo lspace="0.17em" rspace="0.17em">\1</mo>'  # "y ln p", not "ylnp"
    translator.body.append(re.sub("<mi>(ln|log|exp)</mi>", spaced, mathml))
    raise nodes.SkipNode


def add_style(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        (app.outdir / "_static" / "course.css").write_text(STYLE, "utf-8")


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (write_formula, None), (write_formula, None))
    app.add_css_file("course.css")
    app.connect("build-finished", add_style)
