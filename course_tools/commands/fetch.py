"""course fetch: download the large data sets ahead of a class."""

import sys

from course_lib.datasets.downloads import obtain
from course_lib.datasets.registry import DOWNLOADS
from course_lib.errors import CourseError, unknown


def main(names: list[str]) -> int:
    for name in names:
        if name not in DOWNLOADS:
            raise unknown("download", name, DOWNLOADS)
    failures = 0
    for name in names or DOWNLOADS:
        try:
            print(f"{name}: ready, in {obtain(DOWNLOADS[name])}")
        except CourseError as error:
            print(f"{name}: {error}", file=sys.stderr)
            failures += 1
    return 1 if failures else 0
