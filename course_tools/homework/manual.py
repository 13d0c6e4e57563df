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
        """The score that other work had for this part, if the present work has none."""
        scores = [m.score for m in self.entered.get(part, {}).values() if m.score is not None]
        return scores[-1] if scores and self.current(part).score is None else None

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
                    manual.doubt = (
                        f"{part} is now worth {points[part]:g}, and got {manual.score:g} by hand"
                        f" when it was worth {self.points[part]:g}."
                    )
        self.digest, self.bases, self.points = digest, self.bases | bases, self.points | points
