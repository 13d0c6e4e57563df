"""Write the marks back in the layout of the platform's own export."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping

from course_lib.errors import InputError, unknown
from course_tools.homework.folder import Folder
from course_tools.homework.record import Record
from course_tools.homework.roster import Export, Roster, Student, fold

# The headings of assignments. Blackboard's totals say "up to", and Canvas's have no number.
ASSIGNMENT = {
    "canvas": re.compile(r"(?P<title>.*) \(\d+\)"),
    "blackboard": re.compile(r"(?P<title>.*?) ?\[Total Pts: (?P<most>[\d.,]+) .*\] ?\|\d+"),
}
NAMES = {"student", "fullname", "firstname", "lastname", "surname"}  # a student can edit these


def adopt(folder: Folder, record: Record, roster: Roster) -> None:
    """Note what a roster says of the students that we know, and its layout. Saves the record."""
    for student in roster.students:
        if student.id in record.students:
            record.students[student.id] = student
        else:
            print(f"{student} has had no notebook. `release` with this roster deals them one.")
    if roster.export:
        record.export = roster.export
        if record.column not in _columns(roster.export):
            record.column = _certain_column(folder, record, roster.export)
    record.save(folder)


def choose(folder: Folder, record: Record, column: str | None, out_of: float | None) -> None:
    if not record.export:
        raise InputError("--column and --out-of need a platform's export. Give it with --roster.")
    if column:
        titles = _columns(record.export)
        meant = [
            name for name, title in titles.items() if fold(column) in (fold(name), fold(title))
        ]
        if len(meant) != 1:
            raise unknown("assignment column", column, titles)
        record.column = meant[0]
    record.out_of = out_of or record.out_of
    record.save(folder)


def write(folder: Folder, record: Record, marks: Mapping[str, float | None]) -> str:
    """Says what was written. Whoever has no final mark keeps the cell that the export had."""
    if not (export := record.export):
        return ""
    columns = _columns(export)
    if export.platform in ASSIGNMENT and not record.column:
        return (
            "For the platform's own file, run `course homework marks` with --column TITLE, one of"
            f" {', '.join(columns.values()) or 'none so far'}. --roster takes a newer export."
        )
    column = record.column or ("Grade" if export.platform == "moodle" else record.name)
    stated = _stated_maximum(export, column)
    most = _number(stated) or record.out_of or record.full_mark
    if stated and not (_number(stated) or record.out_of):
        return f'The platform marks out of "{stated}". Run `course homework marks` with --out-of N.'
    comma = re.search(r",\d\d?$", stated)

    header = list(export.rows[0])
    if export.platform != "moodle":
        # The other assignments are left out, or their marks of that day would be imported again.
        about_students = header[: min(map(header.index, columns), default=len(header))]
        header = [each for each in about_students if "|" not in each and each != column] + [column]
    rows = []
    for who, row in zip(export.ids, export.rows, strict=True):
        row = {name: as_text(cell) if fold(name) in NAMES else cell for name, cell in row.items()}
        if (mark := marks.get(who)) is not None:
            scaled = mark / record.full_mark * most
            if export.platform == "moodle":  # which skips a grade above the maximum
                scaled = min(scaled, most)
            row[column] = f"{scaled:.2f}".replace(".", "," if comma else ".")
        rows.append([row.get(name, "") for name in header])
    is_tabbed = export.platform == "blackboard" and export.delimiter == "\t"
    name = f"marks-{export.platform.partition('-')[0]}{'.xls' if is_tabbed else '.csv'}"
    text = table([header, *rows], export.delimiter)
    path = folder.root / record.name / name
    folder.write(path, text.encode("utf-16" if is_tabbed else "utf-8-sig"))
    absent = [str(record.students[who]) for who in marks.keys() - set(export.ids)]
    lacking = f" The export has no row for {', '.join(sorted(absent))}." if absent else ""
    return f'{name} is for the platform: "{column}", out of {most:g}.{lacking}'


def moodle_folder(student: Student, participant: str) -> str:
    """Moodle hands each file to the participant whose number is in the folder's name."""
    name = student.file_name.replace("-", " ")
    return f"{name}_{participant}_assignsubmission_file/" if participant else ""


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates in it, so the same files make the same zip."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def table(rows: Iterable[Iterable[str]], delimiter: str = ",") -> str:
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_text(text: str) -> str:
    """What a spreadsheet would take for a formula gets an apostrophe."""
    text = re.sub(r"[\x00-\x1f\ud800-\udfff]", " ", text)
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", text)  # some spreadsheets split at ";"


def _columns(export: Export) -> dict[str, str]:
    """Each assignment's heading, with its title."""
    pattern = ASSIGNMENT.get(export.platform)
    found = map(pattern.fullmatch, export.rows[0]) if pattern else []
    return {each[0]: each["title"] for each in found if each}


def _certain_column(folder: Folder, record: Record, export: Export) -> str:
    """The one named after the assignment; or the only one, if it can't be another's."""
    columns = _columns(export)
    named = [name for name, title in columns.items() if fold(title) == fold(record.name)]
    if len(named) == 1:
        return named[0]
    if len(columns) != 1:
        return ""
    (only,) = columns
    is_filled = any(row[only] for who, row in zip(export.ids, export.rows, strict=True) if who)
    others = (Record.load(folder, name) for name in folder.released() if name != record.name)
    return "" if is_filled or any(other.column == only for other in others) else only


def _stated_maximum(export: Export, column: str) -> str:
    if found := ASSIGNMENT["blackboard"].fullmatch(column):
        return found["most"]
    for row in export.rows:
        if export.platform == "canvas" and "Points Possible" in next(iter(row.values())):
            return row[column]
    return export.rows[0].get("Maximum grade") or export.rows[0].get("Scale", "")


def _number(text: str) -> float:
    """The last point or comma is the decimal mark. 0 if it is not a number."""
    found = re.fullmatch(r"(\d[\d.,]*?)(?:[.,](\d{1,2}))?", text)
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else 0
