"""Open a folder of format 1, which kept only the last marking of each student.

Their file is pieced together again from that marking. The record is saved last, so a migration
that is interrupted starts afresh.
"""

import html
import json
import re

from nbgrader.api import SubmittedAssignment

from course_lib.practice import Key
from course_tools.homework import handed_in, master
from course_tools.homework.folder import Folder
from course_tools.homework.gradebook import Book
from course_tools.homework.history import Download, Entry, History
from course_tools.homework.marking import Marked
from course_tools.homework.rebuild import rebuild
from course_tools.homework.record import FORMAT, Record
from course_tools.homework.roster import Student
from course_tools.writing import write_whole

FOR_AN_EARLIER_FILE = "Manual marks were for an earlier file."
FAULTS = {
    r"The file was not marked: (.*)\.": "{}",
    r"This is (the notebook of another assignment, .*)\.": "it is {}",
    r"None of this assignment's code cells|The notebook is empty": handed_in.NO_ANSWERS,
}


def from_format_1(folder: Folder, record: Record, book: Book) -> None:
    files = []
    for student in record.students.values():
        if marked := Marked.load(folder, record, student):
            files.append(_entry(student, marked, book))
            files[-1].saved = folder.marked(record.name, student.slug).stat().st_mtime
            _carry_over(folder, record, student, marked, book)
    history = History([Download("", files)] if files else [])
    if (unmatched := folder.root / record.name / "unmatched.json").exists():
        by_source: dict[str, list[Entry]] = {}
        for text, whom, source in json.loads(unmatched.read_bytes()):
            by_source.setdefault(source, []).append(Entry(text, "", candidates=whom))
        history.downloads += [Download(source, files) for source, files in by_source.items()]
    history.save(folder, record.name)
    record.format = FORMAT
    record.save(folder)
    unmatched.unlink(missing_ok=True)


def _entry(student: Student, marked: Marked, book: Book) -> Entry:
    entry = Entry(f"{student.slug} (as marked before the update)", marked.facts.digest, student.id)
    if time := book.submission(student, SubmittedAssignment.timestamp):
        entry.stamp = time.isoformat(" ", "seconds")
    for note in marked.facts.notes:
        for pattern, fault in FAULTS.items():
            if found := re.match(pattern, note):
                entry.fault = entry.fault or fault.format(*found.groups())
        if found := re.match(r"The notebook was issued to another id, '?(.*?)'?\.$", note):
            entry.issued_to = found[1]
    return entry


def _carry_over(
    folder: Folder, record: Record, student: Student, marked: Marked, book: Book
) -> None:
    facts, content = marked.facts, _their_file(record, student, marked)
    write_whole(folder.kept(record.name, facts.digest), content)
    facts.bases = rebuild(record, student, handed_in.read(content)[0]).bases()
    for cell in marked.cells:
        said = "".join(output.get("text", "") for output in cell.get("outputs", []))
        if master.role(cell) == "problem":
            slips = Key.from_dict(record.problem(student, cell)["key"]).slips
            for slip in slips:
                if slip.message in said:
                    facts.slips[cell.id] = slip.message
    shelf = book.scores(student).shelf
    for part in record.parts:
        if FOR_AN_EARLIER_FILE in facts.notes and shelf.current(part).score is not None:
            shelf.current(part).doubt = f"The manual mark of {part} was for an earlier file."
    book.store(student, facts, shelf)
    marked.save(folder, record, student)


def _their_file(record: Record, student: Student, marked: Marked) -> bytes:
    handed_out, cells = record.handed_out(student), []
    for cell in marked.cells:
        role, source = master.role(cell), cell.source
        if role in ("written", "extra") and cell.cell_type != "code":
            source = html.unescape(source.partition(">")[2].removesuffix("</pre>"))
        if role not in ("extra", *master.ANSWERS) or source in ("", "No answer."):
            source = handed_out.get(cell.id, [""])[0]
        if source:
            cells.append({"id": cell.id, "cell_type": cell.cell_type, "source": source})
    return json.dumps({"cells": cells}).encode()
