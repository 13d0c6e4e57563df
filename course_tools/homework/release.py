"""Write each student's notebook, and one zip of them all."""

import io
import zipfile
from pathlib import Path

import nbformat

from course_lib.errors import InputError, unknown
from course_lib.solution.as_markdown import escape
from course_tools import folders
from course_tools.homework import gradebook, master
from course_tools.homework import roster as rosters
from course_tools.homework.folder import Folder
from course_tools.homework.record import Record
from course_tools.homework.roster import Student


def release(folder: Folder, name: str, roster: Path, masters: Path | None, written: bool) -> None:
    students = rosters.read(roster)
    if (folder.root / name / "record.json").exists():
        record = Record.load(folder, name)
        print(f"{name} was released before, so its master and options stay as they were then.")
    else:
        record = Record(name, master.read(_find_master(name, masters), written=written))
    known, key = len(record.students), folder.key()
    if not known and gradebook.has_submissions(folder, name):
        raise InputError(f"{name} has marks, but its record.json is gone. Restore your backup.")
    spellings = {each.casefold(): each for each in record.students}
    for student in students:
        if (earlier := spellings.get(student.id.casefold(), student.id)) != student.id:
            raise InputError(f'The id "{student.id}" was "{earlier}" before. Write it that way.')
        record.enrol(student, key)
    record.save(folder)
    gradebook.register(folder, record)

    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for student in students:
            content = nbformat.writes(student_notebook(record, student)).encode()
            folder.write(folder.root / name / "release" / file_name(name, student), content)
            entry = zipfile.ZipInfo(_upload_folder(student) + file_name(name, student))
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    folder.write(folder.root / name / f"{name}.zip", packed.getvalue())
    print(
        f"Wrote {len(students)} notebooks ({len(record.students) - known} newly dealt), each out of"
        f" {record.full_mark:g}, to {folder.root / name / 'release'}, and {name}.zip beside it.\n"
        f"Keep {folder.root} private, and back it up: marking needs it."
    )


def student_notebook(record: Record, student: Student) -> nbformat.NotebookNode:
    cells = record.cells_for(student, blank=True)
    if cells[1].id == "given-0":
        cells[1].source = f"For {escape(student.name)} ({escape(student.id)}).\n\n{cells[1].source}"
    return master.notebook(cells, assignment=record.name, student=student.id)


def file_name(assignment: str, student: Student, suffix: str = ".ipynb") -> str:
    return f"{student.slug}_{student.file_name}_{assignment}{suffix}"


def _upload_folder(student: Student) -> str:
    """Moodle hands each file to the participant whose number is in the folder's name."""
    name = student.file_name.replace("-", " ")
    return f"{name}_{student.participant}_assignsubmission_file/" if student.participant else ""


def _find_master(name: str, masters: Path | None) -> Path:
    masters = masters or folders.course_folder() / "homework"
    found = {path.stem: path for path in sorted(masters.glob("*.ipynb"))}
    if not found:
        raise InputError(f"There are no masters in {masters}. Name their folder with --masters.")
    if name not in found:
        raise unknown("assignment", name, found, str(masters))
    if not (name.isascii() and name.replace("-", "_").isidentifier()):
        raise InputError(f'Rename "{name}.ipynb" with letters, digits, "_" and "-" only.')
    return found[name]
