"""Read a time as a lecturer types it or a platform writes it. We count in UTC."""

import re
from datetime import UTC, datetime

from dateutil import parser

from course_lib.errors import InputError

# A date has one meaning if its year is first, or its month in words: "Monday, 1 March 2027".
DATE = r"\d{4}[-/]\d\d?[-/]\d\d?|(\w+, )?(\d\d? [A-Za-z]+|[A-Za-z]+ \d\d?,) \d{4}"
UNAMBIGUOUS = re.compile(rf"({DATE}),? \d\d?:\d\d(:\d\d)?(\s[APap][Mm])?")


def utc(text: str) -> datetime:
    """A time without an offset is in this machine's time zone."""
    try:
        if ":" not in text:
            raise ValueError("no time of day")
        is_plain = UNAMBIGUOUS.fullmatch(text)
        time = parser.parse(text) if is_plain else datetime.fromisoformat(text)
        if not 2000 <= time.year < 2200:
            raise ValueError("not in our time")
        return time.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError, OSError) as error:
        raise InputError(
            f'Write the time "{text}" like "2027-03-01 17:00" or "2027-03-01 17:00+01:00".'
        ) from error


def stored(text: str) -> str:
    """The time as text that sorts in order. An unknown time is "", which sorts first."""
    return utc(text).isoformat(" ", "seconds")
