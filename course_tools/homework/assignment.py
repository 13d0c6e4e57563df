"""One released assignment, open for a command to work on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from course_tools.homework import gradebook, migration
from course_tools.homework.counting import Standing, standings
from course_tools.homework.folder import Folder
from course_tools.homework.history import History
from course_tools.homework.record import FORMAT, Record


@dataclass
class Assignment:
    folder: Folder
    record: Record
    history: History
    book: gradebook.Book

    @property
    def place(self) -> Path:
        return self.folder.root / self.record.name

    def standings(self) -> dict[str, Standing]:
        return standings(self.history, self.record.students)

    def save_history(self) -> None:
        self.history.save(self.folder, self.record.name)

    def kept(self, checksum: str) -> bytes:
        return self.folder.kept(self.record.name, checksum).read_bytes()

    def data(self) -> dict[str, bytes]:
        return {name: self.kept(checksum) for name, checksum in self.record.data.items()}


@contextmanager
def opened(folder: Folder, name: str) -> Iterator[Assignment]:
    record = Record.load(folder, name)
    with gradebook.opened(folder, record) as book:
        if record.format < FORMAT:
            migration.from_format_1(folder, record, book)
        yield Assignment(folder, record, History.load(folder, name), book)
