"""Every file that came in, and what the lecturer decided. Nothing is ever taken out."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime

from course_lib.errors import InputError
from course_tools.homework.folder import Folder
from course_tools.writing import write_whole

FORMAT = 1


@dataclass
class Entry:
    """One file of one download."""

    path: str
    digest: str
    sender: str = ""
    candidates: list[str] = field(default_factory=list)  # whose it may be, if it has no sender
    stamp: str = ""
    late: bool = False
    participant: str = ""
    issued_to: str = ""  # the id inside the notebook
    fault: str = ""  # why this is not the assignment's notebook
    stray: bool = False  # nor was it meant to be: a PDF, say, or another assignment
    saved: float = field(default=0, compare=False)  # its date on disk, which only raises doubts

    def __str__(self) -> str:
        return f"{self.path!r} (file {self.digest[:8]})" if self.digest else self.path

    @property
    def key(self) -> tuple[str, str]:
        return self.path, self.digest


@dataclass
class Download:
    source: str
    files: list[Entry]
    times: dict[str, str] = field(default_factory=dict)  # listed beside it, by id
    is_folder: bool = False
    graded: str = field(
        default_factory=lambda: f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}", compare=False
    )


@dataclass
class Decisions:
    """What `settle` was told about one student."""

    file: str = ""  # the digest of the file that counts
    downloads: int = 0  # how many there were when it was chosen
    times: dict[str, str] = field(default_factory=dict)  # by digest
    accepted: dict[str, list[str]] = field(default_factory=dict)  # doubts, by digest


@dataclass
class History:
    downloads: list[Download] = field(default_factory=list)
    decisions: dict[str, Decisions] = field(default_factory=dict)

    @classmethod
    def load(cls, folder: Folder, name: str) -> "History":
        path = folder.root / name / "history.json"
        try:
            stored = json.loads(path.read_bytes())
            if (version := stored["format"]) == FORMAT:
                downloads = [
                    Download(**each | {"files": [Entry(**file) for file in each["files"]]})
                    for each in stored["downloads"]
                ]
                return cls(downloads, {k: Decisions(**v) for k, v in stored["decisions"].items()})
        except (FileNotFoundError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path} is damaged ({error}). Restore your backup.") from error
        raise InputError(f"{path} has format {version}. Update the course to read it.")

    def save(self, folder: Folder, name: str) -> None:
        text = json.dumps({"format": FORMAT, **asdict(self)}, indent=1)
        write_whole(folder.root / name / "history.json", text.encode())

    def add(self, download: Download) -> None:
        same_source = [each for each in self.downloads if each.source == download.source]
        if same_source[-1:] != [download]:
            self.downloads.append(download)

    def by_sender(self) -> dict[str, dict[int, list[Entry]]]:
        """Each student's files, by the number of the download; under "", those of nobody.

        A file that has a sender in one download has it in all: they may have enrolled since.
        """
        files = [(n, file) for n, each in enumerate(self.downloads) for file in each.files]
        senders = {file.key: file.sender for _, file in files if file.sender}
        found: dict[str, dict[int, list[Entry]]] = defaultdict(dict)
        for number, file in files:
            found[senders.get(file.key, "")].setdefault(number, []).append(file)
        return found

    def removed(self) -> set[tuple[str, str]]:
        """The files that the lecturer took out of a download, before grading it again."""
        removed: set[tuple[str, str]] = set()
        before: dict[str, set[tuple[str, str]]] = {}
        seen: set[str] = set()
        for download in self.downloads:
            now = {file.key for file in download.files}
            digests = {file.digest for file in download.files}
            # A zip, or a folder with anything new, is another download under the old name.
            if download.is_folder and digests <= seen:
                removed |= before.get(download.source, set())
            # Format 1 kept only the words of a doubt. The download itself now tells us more.
            removed |= {key for key in before.get(download.source, set()) if not key[1]}
            removed -= now
            before[download.source] = now
            seen |= digests
        return removed

    def unclaimed(self) -> list[tuple[int, Entry]]:
        """The files with no sender that were not removed or renamed, each with its download."""
        by_sender, removed = self.by_sender(), self.removed()
        nobodys = by_sender.pop("", {})
        claimed = {
            file.digest: number
            for own in by_sender.values()
            for number, files in own.items()
            for file in files
        }
        first: dict[tuple[str, str], int] = {}
        last: dict[tuple[str, str], tuple[int, Entry]] = {}
        for number, files in nobodys.items():
            for file in files:
                first.setdefault(file.key, number)
                last[file.key] = number, file
        return [
            (first[key], file)
            for key, (number, file) in last.items()
            if key not in removed and claimed.get(file.digest, -1) <= number
        ]
