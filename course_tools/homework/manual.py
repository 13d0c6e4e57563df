"""A manual mark belongs to the work that it was given for, and to nothing handed in later."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Manual:
    """What the lecturer entered for one part."""

    score: float | None = None
    extra: float | None = None
    comment: str | None = None
    doubt: str = ""  # why the score may no longer be right


@dataclass
class Shelf:
    """All that the lecturer has entered for one student, by part and by what it rests on."""

    digest: str = ""  # of the file that the gradebook shows
    bases: dict[str, str] = field(default_factory=dict)
    points: dict[str, float] = field(default_factory=dict)
    entered: dict[str, dict[str, Manual]] = field(default_factory=dict)

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Shelf":
        entered = {
            part: {basis: Manual(**each) for basis, each in by_basis.items()}
            for part, by_basis in stored["entered"].items()
        }
        return cls(stored["digest"], stored["bases"], stored["points"], entered)

    def current(self, part: str) -> Manual:
        return self.entered.get(part, {}).get(self.bases.get(part, ""), Manual())

    def lapsed(self, part: str) -> float | None:
        """The points that other work had for this part, if the present work has no score."""
        current = self.current(part)
        given = [
            (each.score or 0) + (each.extra or 0)
            for each in self.entered.get(part, {}).values()
            if each is not current and (each.score is not None or each.extra)
        ]
        return given[-1] if given and current.score is None else None

    def enter(self, part: str, manual: Manual) -> None:
        if manual.score == self.current(part).score:
            manual.doubt = manual.doubt or self.current(part).doubt
        by_basis, basis = self.entered.setdefault(part, {}), self.bases.get(part, "")
        by_basis.pop(basis, None)
        if manual != Manual():
            by_basis[basis] = manual

    def move_to(self, digest: str, bases: dict[str, str], points: dict[str, float]) -> None:
        if self.digest in ("", digest):  # the same file is marked again, so everything stays
            for part in bases.keys() & self.entered.keys():
                if manual := self.entered[part].pop(self.bases.get(part, ""), None):
                    self.entered[part][bases[part]] = manual
        for part in points.keys() & self.points.keys():
            for manual in self.entered.get(part, {}).values():
                if points[part] != self.points[part] and manual.score is not None:
                    was = f"{part} got {manual.score:g} by hand, of {self.points[part]:g} then."
                    manual.doubt = manual.doubt or f"{was} Its points have been amended since."
        self.digest, self.bases, self.points = digest, self.bases | bases, self.points | points
