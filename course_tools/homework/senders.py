"""Tell from a file's path who sent it.

In a platform's download, only the part that the platform wrote counts. The student chose the rest.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

from course_lib.errors import InputError
from course_tools.homework import times
from course_tools.homework.roster import Student, fold

# Each is matched at the start of a file's or a folder's name.
MOODLE = re.compile(r"(?P<name>[^_]*)_(?P<number>\d+)_assignsubmission_")
CANVAS = re.compile(
    r"(?P<name>[^\W_A-Z]+)(?P<late>_LATE|_late)?_(?P<number>\d+)_(\d+_(?!attempt_)|(text|link)\.html$)"
)
BLACKBOARD = re.compile(
    r"(?P<start>.*?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?=[_.]|$)"
)


@dataclass(frozen=True)
class Origin:
    sender: str = ""  # a roster id, if there is no doubt
    candidates: tuple[str, ...] = ()  # or else, whose it may be
    stamp: str = ""  # Blackboard's time
    late: bool = False  # Canvas says so, but not by how much
    participant: str = ""  # Moodle's number


class Senders:
    def __init__(self, students: Collection[Student]) -> None:
        self.students = {each.id: each for each in students}
        self.index: dict[tuple[str, str], set[str]] = defaultdict(set)
        for each in students:
            words = re.split(r"[\s,]+", each.name)
            # The family name may come first, and be several words.
            names = ["".join(words[first:] + words[:first]) for first in range(len(words))]
            for kind, spellings in {
                "id": [each.id, each.slug],
                "name": map(fold, [*names, each.file_name]),
                "username": [each.username],
                "participant": [each.participant],
                "canvas_id": [each.canvas_id],
            }.items():
                for spelling in filter(None, spellings):
                    self.index[kind, spelling.casefold()].add(each.id)
        self.on_canvas = any(each.canvas_id for each in students)
        self.on_blackboard = not self.on_canvas and any(each.username for each in students)

    def of(self, path: str) -> Origin:
        claims: list[set[str]] = []
        for part in path.split("/"):
            if origin := self._from_platform(part):
                return origin
            claims += [
                self._with("id", run) or self._with("name", fold(run)) for run in _runs(part)
            ]
            if part.lower().endswith(".zip") and any(claims):
                break  # a student's own zip
        return Origin(*_agreed(claims))

    def _from_platform(self, part: str) -> Origin | None:
        """A student may name a file like another platform's, so the part that ends first counts."""
        found = [each for form in (MOODLE, CANVAS, BLACKBOARD) if (each := form.match(part))]
        if self.on_blackboard and BLACKBOARD.match(part):  # where "hw_1_2_" is the title
            found = [each for each in found if each.re is not CANVAS]
        if not found:
            return None
        first = min(found, key=lambda each: each.end())
        if first.re is BLACKBOARD:
            return Origin(*_agreed([self._by_username(first["start"])]), stamp=_stamp(first))
        number, named = first["number"], self._with("name", fold(first["name"]))
        if first.re is MOODLE:
            named = named or self._with("id", first["name"])
            return Origin(*self._by_number("participant", number, [named]), participant=number)
        claims = [named, self._with("id", number)]
        return Origin(*self._by_number("canvas_id", number, claims), late=bool(first["late"]))

    def _by_number(
        self, kind: str, number: str, claims: list[set[str]]
    ) -> tuple[str, tuple[str, ...]]:
        if numbered := self._with(kind, number):
            return _agreed([numbered])
        sender, candidates = _agreed(claims)
        if sender and getattr(self.students[sender], kind):  # another number: maybe a namesake
            return "", (sender,)
        return sender, candidates

    def _by_username(self, start: str) -> set[str]:
        """`start` is "Title_username", and either may hold underscores."""
        fields = start.split("_")
        endings = ["_".join(fields[first:]) for first in range(1, len(fields))]
        for kind, spelt in (("username", str), ("id", str), ("name", fold)):
            for ending in endings:
                if found := self._with(kind, spelt(ending)):
                    return found
        return set()

    def _with(self, kind: str, text: str) -> set[str]:
        return self.index.get((kind, text.casefold()), set())


def _agreed(claims: list[set[str]]) -> tuple[str, tuple[str, ...]]:
    """The one student whom every claim allows, or else all who are named."""
    claims = [claim for claim in claims if claim]
    if claims and len(agreed := set.intersection(*claims)) == 1:
        return agreed.pop(), ()
    return "", tuple(sorted(set().union(*claims)))


def _stamp(found: re.Match[str]) -> str:
    with suppress(InputError):
        return times.stored(f"{found['day']} {found['time'].replace('-', ':')}")
    return ""


def _runs(part: str) -> Iterator[str]:
    """Each run of whole fields: "Ann_Lee_hw" offers Ann Lee, but "Mary Ann Lee_hw" does not."""
    bare = re.sub(r"(?i) ?\(\d+\)|(\.ipynb)?\.[a-z]+$", "", part)  # a browser adds the "(1)"
    fields = re.split(r"_| - ", bare)[:30]
    for start in range(len(fields)):
        for stop in range(start, len(fields)):
            if fold(run := "_".join(fields[start : stop + 1]).strip()):
                yield run
