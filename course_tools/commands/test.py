"""course test: re-execute the lectures against their stored outputs, and run the unit tests."""

from course_tools import folders, jupyter


def main(arguments: list[str]) -> int:
    return jupyter.run_module(["pytest", "-n", "2", *arguments], folders.course_folder())
