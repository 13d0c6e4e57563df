"""The course's data sets, and readers for your own files."""

from course_lib.lazy import lazy_names

__getattr__, __dir__, __all__ = lazy_names(
    __name__, {"catalogue": ".loading", "is_simulated": ".loading", "load": ".loading"}
)
