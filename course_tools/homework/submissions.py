"""Find the files in a learning platform's download, and whose they are.

Nothing is unpacked to disk, so a path inside a zip is only ever a label.
"""

import io
import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from course_lib.errors import InputError
from course_tools.homework.folder import digest
from course_tools.homework.roster import Student

MAX_FILE = 30 * 2**20  # bytes in a file, and in all that a student's own zip unpacks to
MAX_DOWNLOAD = 2 * 2**30
MAX_DEPTH = 3
LITTER = re.compile(
    r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.venv/|\._|\.DS_Store$|Thumbs\.db$)"
    r"|_attempt_[\d-]+\.txt$"  # Blackboard's receipt
)
# Numbers that a platform or a browser adds, and that could pass for somebody's id.
ADDED = re.compile(r"_\d+_assignsubmission_[a-z]+|_attempt_[\d-]{19}| ?\(\d+\)")
CANVAS = re.compile(r"(^|/)([^\W\d_]+)(?:_LATE|_late)?_(\d+)_\d+_")


@dataclass(frozen=True)
class File:
    path: str
    content: bytes = b""
    fault: str = ""  # why it could not be read


def collect(source: Path) -> list[File]:
    if not source.exists():
        raise InputError(f"There is no {source}. Name the folder or zip of submissions.")
    if source.is_file() and zipfile.is_zipfile(source):
        found = _unzip(source, "", [MAX_DOWNLOAD], 0)
    else:
        found = _walk(source)
    files, total = [], 0
    for file in found:
        files.append(file)
        if (total := total + len(file.content)) > MAX_DOWNLOAD:
            raise InputError(f"{source} holds over 2 GB. Grade it in parts.")
    return files


def _walk(source: Path) -> Iterator[File]:
    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        label = path.relative_to(source).as_posix() if source.is_dir() else path.name
        if path.is_symlink() and path != source:
            yield File(label, fault="it is a link to another file")
        elif path.is_file() and not LITTER.search(label):
            try:
                with path.open("rb") as stream:
                    yield from _read(stream, label, [MAX_FILE], 1)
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


def match(
    files: list[File], students: Iterable[Student]
) -> tuple[dict[Student, File], list[tuple[str, set[Student]]]]:
    """Each student's one file; and each case left to the lecturer, with whom it may concern."""
    ids, names = defaultdict(set), defaultdict(set)
    for student in students:
        for spelling in (student.id, student.slug):
            ids[spelling.casefold()].add(student)
        words = re.split(r"[\s,]+", student.name)
        for first in range(len(words)):  # the family name may come first, and be several words
            names[_fold("".join(words[first:] + words[:first]))].add(student)
        names[_fold(student.file_name)].add(student)

    owned: dict[Student, list[File]] = defaultdict(list)
    doubts = []
    for file in files:
        path = CANVAS.sub(r"\1\2_\3_", ADDED.sub("", file.path))
        runs = list(_runs(path))
        claims = [ids[run.casefold()] for run in runs] + [names[_fold(run)] for run in runs]
        claims = [claim for claim in claims if claim]
        agreed = set.intersection(*claims) if claims else set()
        if len(agreed) == 1:
            owned[agreed.pop()].append(file)
        elif claims:
            everyone = set.union(*claims)
            listed = " or ".join(sorted(f"{each.name} ({each.id})" for each in everyone))
            doubts.append((f"{file.path!r} could be from {listed}", everyone))
        else:
            fault = f", and {file.fault}" if file.fault else ""
            doubts.append((f"{file.path!r} has no roster id or full name{fault}", set()))

    matched = {}
    for student, own in owned.items():
        notebooks = [file for file in own if ".ipynb" in file.path.rpartition("/")[2].lower()]
        if len({digest(file.content) for file in notebooks}) > 1:
            listed = ", ".join(repr(file.path) for file in notebooks)
            doubts.append((f"{student.name} has different files: {listed}", {student}))
        else:
            matched[student] = (notebooks or own)[0]
    return matched, doubts


def _runs(path: str) -> Iterator[str]:
    """Each run of whole fields: "Ann_Lee_hw" offers Ann Lee, but "Mary Ann Lee_hw" does not."""
    for part in path.split("/"):
        fields = re.split(r"_| - ", re.sub(r"(?i)(\.ipynb)?\.[a-z]+$", "", part))[:30]
        for start in range(len(fields)):
            for stop in range(start, len(fields)):
                if _fold(run := "_".join(fields[start : stop + 1]).strip()):
                    yield run


def _fold(text: str) -> str:
    """Without case, accents, spaces and punctuation, which platforms drop."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
