"""The one folder that holds all of the lecturer's files."""

import hashlib
import itertools
import os
import secrets
from functools import cached_property
from pathlib import Path

from course_lib.errors import InputError
from course_tools.writing import write_whole


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Folder:
    """Laid out as an nbgrader course, so that formgrader can open it."""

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
            with os.fdopen(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600), "wb") as new:
                new.write(secrets.token_hex(32).encode())
        if len(key := path.read_bytes().strip()) < 32:
            raise InputError(f"{path} is cut short. Restore it from your backup.")
        return key

    def marked(self, assignment: str, slug: str) -> Path:
        return self.root / "autograded" / slug / assignment / f"{assignment}.ipynb"

    def write(self, path: Path, content: bytes) -> None:
        """Write a file of ours. If somebody has edited the last one, theirs is set aside."""
        if path.exists() and digest(path.read_bytes()) not in self._written:
            names = (path.with_stem(f"{path.stem} (edited {n})") for n in itertools.count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
            print(f"Kept your edited {path.name} as {kept}.")
        if digest(content) not in self._written:
            self._written.add(digest(content))
            with (self.root / ".written").open("a", encoding="utf-8") as log:
                log.write(digest(content) + "\n")
        write_whole(path, content)

    @cached_property
    def _written(self) -> set[str]:
        path = self.root / ".written"
        return set(path.read_text("utf-8").split()) if path.exists() else set()
