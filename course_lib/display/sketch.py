"""A picture as plain data, so that matplotlib and LaTeX can each draw it."""

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]


@dataclass(frozen=True)
class Dots:
    """Markers. `group` picks the colour and shape; `name` goes in the key."""

    points: list[Point]
    group: int | None = None
    name: str = ""
    look: Literal["plain", "cross", "ring"] = "plain"


@dataclass(frozen=True)
class Line:
    points: list[Point]
    group: int | None = None
    name: str = ""
    look: Literal["plain", "dashed", "arrow"] = "plain"


@dataclass(frozen=True)
class Label:
    """Text beside a point, on it (hiding a line that passes), in a box, or hanging below it."""

    point: Point
    text: str
    group: int | None = None
    look: Literal["beside", "on", "box", "below"] = "beside"


Shape = Dots | Line | Label


@dataclass(frozen=True)
class Sketch:
    """Shapes on a plane. An axis with no name is not drawn."""

    shapes: list[Shape]
    x_name: str = ""
    y_name: str = ""
    inches: Point = (6.4, 4.0)
    same_scale: bool = False
    limits: tuple[Point, Point] | None = None

    def ranges(self) -> tuple[Point, Point]:
        """The x and y ranges to show: the `limits`, or else every shape with a margin."""
        if self.limits:
            return self.limits
        points = [
            point
            for shape in self.shapes
            for point in ([shape.point] if isinstance(shape, Label) else shape.points)
        ]
        return padded([x for x, _ in points]), padded([y for _, y in points])


def padded(values: list[float]) -> Point:
    margin = 0.12 * (max(values) - min(values)) or 1
    return min(values) - margin, max(values) + margin
