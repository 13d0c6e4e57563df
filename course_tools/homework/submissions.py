"""Find the files in a learning platform's download.

Nothing is unpacked to disk, so a path inside a zip is only ever a label.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from course_lib.errors import InputError

MAX_FILE = 30 * 2**20  # bytes in a file, and in all that a student's own zip unpacks to
MAX_DOWNLOAD = 2 * 2**30
MAX_DEPTH = 3
LITTER = re.compile(
    r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.venv/|\._|\.DS_Store$|Thumbs\.db$)"
    r"|_attempt_[\d-]+\.txt$"  # Blackboard's receipt
)


@dataclass(frozen=True)
class File:
    path: str
    content: bytes = b""
    fault: str = ""  # why it could not be read
    saved: float = 0  # when it, or the zip that holds it, was last changed on this disk


def collect(source: Path) -> list[File]:
    if not source.exists():
        raise InputError(f"There is no {source}. Name the folder or zip of submissions.")
    if source.is_file() and zipfile.is_zipfile(source):
        found = _saved_with(source, _unzip(source, "", [MAX_DOWNLOAD], 0))
    else:
        found = _walk(source)
    files, total = [], 0
    for file in found:
        files.append(file)
        if (total := total + len(file.content)) > MAX_DOWNLOAD:
            raise InputError(f"{source} holds over 2 GB. Grade it in parts.")
    return files


def _saved_with(path: Path, files: Iterator[File]) -> Iterator[File]:
    saved = path.stat().st_mtime
    return (replace(file, saved=saved) for file in files)


def _walk(source: Path) -> Iterator[File]:
    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        label = path.relative_to(source).as_posix() if source.is_dir() else path.name
        if path.is_symlink() and path != source:
            yield File(label, fault="it is a link to another file")
        elif path.is_file() and not LITTER.search(label):
            try:
                with path.open("rb") as stream:
                    yield from _saved_with(path, _read(stream, label, [MAX_FILE], 1))
            except OSError as error:
                yield File(label, fault=str(error))


def _read(stream: IO[bytes], label: str, room: list[int], depth: int) -> Iterator[File]:
    """`room` holds the bytes still allowed. It counts what is read, not what a zip claims."""
    limit = max(0, min(MAX_FILE, room[0]))
    content = stream.read(limit + 1)
    room[0] -= len(content) + 1000  # empty files count too
    if len(content) > limit:
        yield File(label, fault=f"it is over the limit of {MAX_FILE // 2**20} MB")
    elif label.lower().endswith(".zip") and depth < MAX_DEPTH:
        yield from _unzip(io.BytesIO(content), f"{label}/", room if depth else [MAX_FILE], depth)
    else:
        yield File(label, content)


def _unzip(source: Path | IO[bytes], prefix: str, room: list[int], depth: int) -> Iterator[File]:
    try:
        archive = zipfile.ZipFile(source)
    except Exception as error:  # a damaged zip can raise nearly anything
        yield File(prefix or str(source), fault=f"the zip is damaged ({error})")
        return
    with archive:
        for entry in archive.infolist():
            label = prefix + entry.filename.replace("\\", "/")
            if label.endswith("/") or LITTER.search(label):
                continue
            try:
                if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ValueError("unusual compression")  # Python unpacks these without a limit
                with archive.open(entry) as stream:
                    yield from _read(stream, label, room if prefix else [MAX_FILE], depth + 1)
            except Exception as error:
                yield File(label, fault=f"it can't be unzipped ({error})")
            if room[0] < 0:
                yield File(prefix, fault="the zip unpacks to too much")
                return
