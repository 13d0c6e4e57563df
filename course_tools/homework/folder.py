"""The one folder that holds all of the lecturer's files."""

import hashlib
import itertools
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path

from course_lib.errors import CourseError, InputError, unknown
from course_tools.writing import write_whole


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Folder:
    """Laid out as an nbgrader course, so that formgrader can open it."""

    DEFAULT = Path("marking")

    def __init__(self, root: Path) -> None:
        self.root = root.expanduser().resolve()
        self.database = f"sqlite:///{self.root / 'gradebook.db'}"

    def key(self) -> bytes:
        """The course key. The first call makes it, and the folder around it."""
        path = self.root / "course.key"
        if not path.exists():
            if self.root.is_dir() and any(self.root.glob("[!.]*")):
                raise InputError(
                    f"{self.root} holds files but no course.key. Put the key back,"
                    " or name a new folder with --folder."
                )
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            with (self.root / ".gitignore").open("a", encoding="utf-8") as ignored:
                ignored.write("\n# The course key, solutions and students' marks.\n*\n")
            write_whole(path, secrets.token_hex(32).encode(), mode=0o600)
        if len(key := path.read_bytes().strip()) < 32:
            raise InputError(f"{path} is cut short. Restore it from your backup.")
        return key

    def released(self) -> list[str]:
        return [each.parent.name for each in sorted(self.root.glob("*/record.json"))]

    def require_released(self, name: str) -> None:
        if not (released := self.released()):
            raise InputError(
                f"Nothing was released from {self.root}. Run `course homework release` first,"
                " or name your folder with --folder."
            )
        if name not in released:
            raise unknown("released assignment", name, released, str(self.root))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One command at a time. SQLite's lock works on every system, and ends with its process."""
        with closing(sqlite3.connect(self.root / ".lock", timeout=0)) as lock:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise CourseError(
                    f"Another homework command is running in {self.root}. Wait for it to finish."
                ) from error
            yield

    def marked(self, assignment: str, slug: str) -> Path:
        return self.root / "autograded" / slug / assignment / f"{assignment}.ipynb"

    def kept(self, assignment: str, checksum: str) -> Path:
        """Where our copy of a submission or a data file is."""
        return self.root / assignment / "files" / checksum

    def keep(self, assignment: str, content: bytes) -> None:
        path = self.kept(assignment, digest(content))
        if not path.exists() or path.read_bytes() != content:
            write_whole(path, content)

    def write(self, path: Path, content: bytes) -> None:
        """Write a file of ours. If somebody has edited the last one, theirs is set aside."""
        present = path.read_bytes() if path.exists() else None
        if present is not None and present != content and digest(present) not in self._written:
            names = (path.with_stem(f"{path.stem} (edited {n})") for n in itertools.count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
            print(f"Kept your edited {path.name} as {kept}.")
        if digest(content) not in self._written:
            self._written.add(digest(content))
            with (self.root / ".written").open("a", encoding="utf-8") as log:
                log.write("\n" + digest(content))  # a full disk may have cut the last line short
        if present != content:
            write_whole(path, content)

    @cached_property
    def _written(self) -> set[str]:
        path = self.root / ".written"
        return set(path.read_text("utf-8").split()) if path.exists() else set()
