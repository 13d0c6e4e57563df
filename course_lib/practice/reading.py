"""Read what a student typed. Each reader lists what it could mean, and nothing is run as code."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable
from decimal import Decimal
from numbers import Real
from typing import Any

MAX_LENGTH = 1000  # characters, or members of a set
_NUMBER = r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?"
_QUANTITY = re.compile(rf"({_NUMBER})(?: ?/ ?({_NUMBER}))? ?(%?)")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(?:[, ]\d{3})+")
_SIGNS = str.maketrans("−–⁄÷", "--//")


def numbers(given: Any) -> list[float]:
    """Usually one reading, but "1,250" has two."""
    given = _unwrapped(given)
    found = []
    if isinstance(given, Real | Decimal) and not isinstance(given, bool):
        found.append(float(given))
    elif match := _QUANTITY.fullmatch(_text(given)):
        top, bottom = (float(part.replace(",", ".")) for part in (match[1], match[2] or "1"))
        found.append(top / bottom / (100 if match[3] else 1) if bottom else math.nan)
    if _THOUSANDS.fullmatch(_text(given)):
        found.append(float(re.sub("[, ]", "", _text(given))))
    return [value for value in found if math.isfinite(value)]


def words(given: Any) -> list[str]:
    word = _text(_unwrapped(given)).strip(" .\"'‘’“”")
    return [word] if word else []


def sets(given: Any, of_letters: bool) -> list[frozenset[str]]:
    """With `of_letters`, each member is itself a set of letters: AB, BA and {A, B} are the same."""
    ways: list[Iterable[str]] = []
    if isinstance(given, str):
        text = re.sub(r"\b(?:frozenset|set|and)\b", " ", _text(given))
        ways = [re.split(mark, text) for mark in (";", ",", "[ ,;]")]
        ways.append(re.findall(r"[{(\[]([^{}()\[\]]*)[})\]]", text))
    elif isinstance(given, Collection) and len(given) <= MAX_LENGTH:
        ways = [[_member(each) for each in given]]
    order = sorted if of_letters else list
    found = [frozenset("".join(order(re.findall(r"\w", m))) for m in way) - {""} for way in ways]
    return [members for members in found if members or not isinstance(given, str)]


def _member(member: Any) -> str:
    parts = member if isinstance(member, set | frozenset | list | tuple) else [member]
    return "".join(_text(str(part)) or "_" for part in parts)


def _unwrapped(given: Any) -> Any:
    """The value inside a NumPy scalar, or an array of one element."""
    return given.item() if getattr(given, "size", None) == 1 and hasattr(given, "item") else given


def _text(given: Any) -> str:
    if not isinstance(given, str) or len(given) > MAX_LENGTH:
        return ""
    # NFKC would turn 2² into 22, so only accents are normalised.
    return " ".join(unicodedata.normalize("NFC", given).translate(_SIGNS).casefold().split())
