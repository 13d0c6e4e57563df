"""The errors the course raises on purpose. Each message names the cause and the way out."""

from collections.abc import Iterable
from difflib import get_close_matches


class CourseError(Exception):
    """Anything the `course` command should report as a message, without a traceback."""


class InputError(CourseError, ValueError):
    """A table, file or option that the method cannot work with."""


class DataUnavailableError(CourseError, OSError):
    """A data set that is not on this machine and could not be downloaded."""


class DamagedFileError(CourseError, ValueError):
    """A data file that is cut short or altered."""


def unknown(kind: str, name: object, known: Iterable[object], where: str = "") -> InputError:
    """The error for a name that isn't among the `known` ones, with the likeliest correction."""
    names = [str(each) for each in known]
    by_lower_case = {each.lower(): each for each in names}
    close = get_close_matches(str(name).lower(), by_lower_case, n=1)
    listed = ", ".join(names[:30]) + (f" and {len(names) - 30} more" if len(names) > 30 else "")
    choices = f" in {where}. Its {kind}s are" if where else ". Choose from"
    guess = f' Did you mean "{by_lower_case[close[0]]}"?' if close else ""
    return InputError(f'No {kind} "{name}"{choices} {listed}.{guess}')
