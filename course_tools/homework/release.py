"""Write each student's notebook, and one zip of them all."""

from pathlib import Path

import nbformat

from course_lib.datasets.registry import DATA_FOLDER
from course_lib.errors import InputError
from course_tools import folders
from course_tools.homework import assignment as assignments
from course_tools.homework import exports, gradebook, intake, master
from course_tools.homework import roster as rosters
from course_tools.homework.assignment import Assignment
from course_tools.homework.folder import Folder, digest
from course_tools.homework.history import History
from course_tools.homework.record import Record
from course_tools.homework.roster import Student
from course_tools.homework.sandbox import Sandbox
from course_tools.homework.trial import try_master

MAX_DATA = 100 * 2**20  # bytes in the data folder, and in all the zip's copies of it


def release(
    folder: Folder, name: str, sandbox: Sandbox, roster: Path, masters: Path | None, written: bool
) -> None:
    key = folder.key()
    if is_new := name not in folder.released():
        if gradebook.has_submissions(folder, name):
            raise InputError(f"{name} has marks, but its record.json is gone. Restore your backup.")
        record, data = read_master(name, masters, written)
        record.enrol(rosters.read(roster).students[0], key)
        try_master(record, sandbox, data)
        keep_data(folder, name, data)
        History().save(folder, name)
        record.save(folder)
    else:
        print(f"{name} was released before, so its master stays as it was. `amend` changes that.")

    with assignments.opened(folder, name) as assignment:
        record = assignment.record
        known = [] if is_new else list(record.students.values())
        listed = rosters.read(roster, known)
        for student in listed.students:
            record.enrol(student, key)
        intake.take_roster(assignment, roster, listed)
        _write(assignment, listed.students)
    with gradebook.opened(folder, record):  # which enters the new students
        print(
            f"Wrote {len(listed.students)} notebooks ({len(record.students) - len(known)} newly"
            f" dealt), each out of {record.full_mark:g}, to {folder.root / name / 'release'}, and"
            f" {name}.zip beside it.\nKeep {folder.root} private, and back it up: marking needs it."
        )


def student_notebook(record: Record, student: Student) -> nbformat.NotebookNode:
    cells = record.cells_for(student, blank=True)
    return master.notebook(cells, assignment=record.name, student=student.id)


def read_master(name: str, masters: Path | None, written: bool) -> tuple[Record, dict[str, bytes]]:
    """A record with no students yet, and the data that goes out with it."""
    masters = (masters or folders.course_folder() / "homework").expanduser().resolve()
    path, data = master.find(name, masters), _read_data(masters)
    cells = master.read(path, written=written, data=bool(data))
    checksums = {file: digest(content) for file, content in data.items()}
    return Record(name, cells, masters=str(masters), data=checksums), data


def _read_data(masters: Path) -> dict[str, bytes]:
    """The files in the `data` folder beside the masters, by their paths in it."""
    source = masters / "data"
    files = {path.relative_to(source).as_posix(): path for path in sorted(source.rglob("*"))}
    files = {
        name: path for name, path in files.items() if "/." not in f"/{name}" and path.is_file()
    }
    if sum(path.stat().st_size for path in files.values()) > MAX_DATA:
        raise InputError(f"{source} is over the limit of {MAX_DATA // 2**20} MB.")
    data = {name: path.read_bytes() for name, path in files.items()}
    for name, content in data.items():
        if (DATA_FOLDER / name).is_file() and (DATA_FOLDER / name).read_bytes() != content:
            raise InputError(f"Rename {source / name}: it would replace the course's own {name}.")
    return data


def keep_data(folder: Folder, name: str, data: dict[str, bytes]) -> None:
    for content in data.values():
        folder.keep(name, content)


def _write(assignment: Assignment, students: list[Student]) -> None:
    folder, record = assignment.folder, assignment.record
    data = {f"data/{name}": content for name, content in assignment.data().items()}
    notebooks = {
        record.file_name(student, ".ipynb"): nbformat.writes(student_notebook(record, student))
        for student in students
    }
    for name, content in (data | {k: v.encode() for k, v in notebooks.items()}).items():
        folder.write(assignment.place / "release" / name, content)

    # Moodle hands each student only what is in their own folder.
    places = [exports.moodle_folder(student, student.participant) for student in students]
    packed = {
        place + name: text.encode()
        for place, (name, text) in zip(places, notebooks.items(), strict=True)
    }
    fits = len(set(places)) * sum(map(len, data.values())) <= MAX_DATA
    for place in dict.fromkeys(places if fits else [""]):
        packed |= {place + name: content for name, content in data.items()}
    folder.write(assignment.place / f"{record.name}.zip", exports.zipped(packed))
    if data and not (fits and all(places)):
        print(f"Every student also needs the folder {assignment.place / 'release' / 'data'}.")
