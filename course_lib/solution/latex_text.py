"""Make any text safe for LaTeX, so that it prints as typed."""

import re
import unicodedata

SUPERSCRIPTS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀᵐᵖ", "0123456789-+Tmp", strict=True))
SUBSCRIPTS = dict(zip("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ", "0123456789ijk", strict=True))
MATH = {
    **{"−": "-", "×": r"\times", "·": r"\cdot", "±": r"\pm", "≈": r"\approx", "≠": r"\neq"},
    **{"≤": r"\leq", "≥": r"\geq", "→": r"\rightarrow", "←": r"\leftarrow", "∞": r"\infty"},
    **{"∩": r"\cap", "∪": r"\cup", "∈": r"\in", "‖": r"\|", "√": r"\surd", "ŷ": r"\hat{y}"},
    **{"α": r"\alpha", "β": r"\beta", "γ": r"\gamma", "ε": r"\varepsilon", "η": r"\eta"},
    **{"λ": r"\lambda", "μ": r"\mu", "π": r"\pi", "σ": r"\sigma", "ξ": r"\xi"},
    **{"Σ": r"\Sigma", "Δ": r"\Delta"},
}
REPLACEMENTS = str.maketrans(
    {
        **{char: "\\" + char for char in "#$%&_{}"},
        **{char: f"{{{char}}}" for char in "[]*"},  # after \\ these would be read as its options
        **{char: f"{char}{{}}" for char in "-,!?"},  # no ligatures: "--" is two hyphens
        **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "…": r"\dots{}"},
        **{'"': r"\textquotedbl{}", "'": r"\textquotesingle{}", "`": r"\textasciigrave{}"},
        **{char: rf"\ensuremath{{{command}}}" for char, command in MATH.items()},
        **{char: rf"\ensuremath{{{{}}^{{{c}}}}}" for char, c in SUPERSCRIPTS.items()},
        **{char: rf"\ensuremath{{{{}}_{{{c}}}}}" for char, c in SUBSCRIPTS.items()},
    }
)
# What pdfLaTeX can set with the T1 font encoding: most of Latin-1 and Latin Extended-A.
BEYOND_PDFLATEX = re.compile("[^\x00-\u017e–—‘’“”€]|[ĦħĸĿŀŉŦŧ]")


def escape(text: str) -> str:
    text = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", unicodedata.normalize("NFC", text))
    return re.sub(r"([-,!?])\{\}(?![-,])", r"\1", text.translate(REPLACEMENTS))


def fallbacks(body: str) -> list[str]:
    """pdfLaTeX stops at a letter it has no font for. These make it print the letter's code."""
    codes = sorted({f"{ord(char):04X}" for char in BEYOND_PDFLATEX.findall(body)})
    return [rf"  \DeclareUnicodeCharacter{{{code}}}{{[U+{code}]}}" for code in codes]
