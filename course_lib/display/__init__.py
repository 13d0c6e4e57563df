"""How the lectures look: the plot style, shared drawings, and the check of published figures."""

from course_lib.lazy import lazy_names

__getattr__, __dir__, __all__ = lazy_names(
    __name__,
    {
        "COLORS": ".palette",
        "MARKERS": ".palette",
        "Published": ".published",
        "compare": ".published",
        "live": ".sliders",
        "plot_regions": ".regions",
        "show_source": ".source",
        "use_course_style": ".style",
    },
)
