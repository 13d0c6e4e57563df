"""By-hand problems with new numbers for every seed, and the checking of answers."""

from course_lib.lazy import lazy_names

__getattr__, __dir__, __all__ = lazy_names(
    __name__,
    {
        "Key": ".key",
        "Problem": ".dealing",
        "Slip": ".key",
        "Verdict": ".verdict",
        "check_code": ".coding",
        "check_form": ".form",
        "kinds": ".catalogue",
        "problem": ".dealing",
        "topics": ".catalogue",
    },
)
