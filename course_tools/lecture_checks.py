"""A pytest plugin that sets the terms on which nbval re-executes the lectures."""

import os

import pytest

from course_lib.datasets.downloads import local_copy
from course_lib.datasets.registry import DOWNLOADS
from course_tools import folders, jupyter


def pytest_configure() -> None:
    # The one exception comes from conda-forge's tornado, before a kernel has run any cell.
    warnings = "error,ignore:There is no current event loop:DeprecationWarning"
    strict = {"PYTHONWARNINGS": warnings, "COURSE_OFFLINE": "1"}
    os.environ.update(jupyter.environment() | jupyter.ONE_THREAD | strict)


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Stored outputs come from the real data, so without it there is nothing to compare."""
    notebooks = {item.path for item in items if item.path.suffix == ".ipynb"}
    absent = {
        path: [name for name in folders.downloads_used(path) if not local_copy(DOWNLOADS[name])]
        for path in notebooks
    }
    for item in items:
        if names := absent.get(item.path):
            reason = f"the real {', '.join(names)} data is not here: run `python start.py fetch`"
            item.add_marker(pytest.mark.skip(reason=reason))
