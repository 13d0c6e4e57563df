"""A worked solution as data: steps made of Text, Math, Table and Figure blocks."""

from course_lib.solution.blocks import Block, Figure, Math, Over, Root, Table, Text
from course_lib.solution.document import Solution, Step

__all__ = ["Block", "Figure", "Math", "Over", "Root", "Solution", "Step", "Table", "Text"]
