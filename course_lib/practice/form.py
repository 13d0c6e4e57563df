"""Tell a student how a homework answer will be read, with no key at hand."""

from course_lib.errors import unknown
from course_lib.practice import reading
from course_lib.practice.key import FORMS
from course_lib.practice.verdict import is_blank


def check_form(name: str, given: object, form: str) -> None:
    """`form` is "number", "word" or "set"."""
    if form not in FORMS:
        raise unknown("form", form, FORMS)
    if is_blank(given):
        print(f"{name}: not answered yet.")
    elif read := _as_read(given, form):
        print(f"{name}: will be read as {read}.")
    else:
        print(f"{name}: {given!r:.60} can't be read as {FORMS[form]}.")


def _as_read(given: object, form: str) -> str:
    if form == "number":
        return " or ".join(f"{each:.10g}" for each in reading.numbers(given))
    if form == "word":
        return "".join(f'"{each}"' for each in reading.words(given))
    readings = reading.sets(given, of_letters=False)
    return f"a set, {given!r:.200}" if readings else ""
