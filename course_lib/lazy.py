"""Public names that load on first use, so that nobody waits for a library they don't need."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy_names(
    package: str, homes: dict[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """A package's `__getattr__`, `__dir__` and `__all__`, given the module that holds each name."""

    def load(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"{package} has no {name!r}. It has: {', '.join(sorted(homes))}.")
        return getattr(import_module(homes[name], package), name)

    return load, lambda: sorted(homes), sorted(homes)
