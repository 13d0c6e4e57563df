"""The class list."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from course_lib import read_table
from course_lib.errors import InputError


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    participant: str = ""  # Moodle's number for this student in this assignment

    @property
    def slug(self) -> str:
        """The id, made safe as a file name. The gradebook knows the student by it."""
        safe = re.sub(r"[^A-Za-z0-9-]", "-", self.id)[:40].strip("-")
        if safe == self.id and not re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", safe):
            return safe
        return f"{safe or 'id'}-{hashlib.sha256(self.id.encode()).hexdigest()[:8]}"

    @property
    def file_name(self) -> str:
        return "-".join(re.findall(r"[^\W_]+", self.name))[:50]


def read_columns(path: Path, needed: list[str], optional: list[str]) -> list[dict[str, str]]:
    """These columns of each row, as typed. Their headings may be in any letter case."""
    headings = {str(heading).lower(): heading for heading in read_table(path).columns}
    if not set(needed) <= set(headings):
        raise InputError(
            f"{path.name} needs the columns {' and '.join(needed)}. It has {', '.join(headings)}."
        )
    wanted = {name: headings[name] for name in needed + optional if name in headings}
    rows = read_table(path, text=list(wanted.values()))[list(wanted.values())].fillna("")
    return [dict(zip(wanted, row, strict=True)) for row in rows.itertuples(index=False)]


def read(path: Path) -> list[Student]:
    students: dict[str, Student] = {}
    for row in read_columns(path, ["id", "name"], ["identifier"]):
        if not row["id"] or not row["name"]:
            raise InputError(f"{path.name} has a row without an id or a name: {row}.")
        if row["id"].casefold() in students:
            raise InputError(f'{path.name} has the id "{row["id"]}" twice. Keep one row.')
        name = unicodedata.normalize("NFC", row["name"])
        participant = re.sub(r"\D", "", row.get("identifier", ""))
        students[row["id"].casefold()] = Student(row["id"], name, participant)
    return list(students.values())
