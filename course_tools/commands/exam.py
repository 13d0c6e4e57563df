"""course exam: write the papers, their key and a Moodle question bank into a new folder."""

import secrets
from pathlib import Path

from course_lib.errors import InputError
from course_tools.exam import moodle, pages, printing
from course_tools.exam.dealing import deal
from course_tools.writing import is_taken


def main(topics: list[str], variants: int, title: str, seed: int | None, output: Path) -> int:
    if is_taken(output):
        raise InputError(f"{output} already exists. Name a new folder with --output.")
    exam = deal(title, topics, variants, secrets.randbits(64) if seed is None else seed)
    files = {"moodle.xml": moodle.to_xml(exam)}
    for name, booklets in {"papers": pages.papers(exam), "key": pages.key(exam)}.items():
        files[f"{name}.html"] = printing.to_html(f"{exam.title}: {name}", booklets)
        files[f"{name}.tex"] = printing.to_latex(booklets)
    output.mkdir(parents=True, exist_ok=True)
    # An exam that is pushed to a shared repository is no longer secret.
    for name, text in {".gitignore": "*\n", **files}.items():
        (output / name).write_text(text, encoding="utf-8")
    print(f"Wrote {', '.join(sorted(files))} in {output}.")
    print(f"Papers: {variants}. Questions on each: {len(exam.papers[0])}. Seed: {exam.seed}.")
    return 0
