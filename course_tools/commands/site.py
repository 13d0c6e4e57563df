"""course site: build the lectures and the manual as a static site."""

import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from course_lib.errors import CourseError, InputError
from course_tools import folders
from course_tools.site.sources import gather
from course_tools.writing import is_taken

TITLE = "Data Mining, Worked Out"
SETTINGS = {
    "project": TITLE,
    "extensions": ["myst_nb", "course_tools.site.extension"],
    "nb_execution_mode": "off",
    "nb_merge_streams": True,
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "html_title": TITLE,
    "html_theme": "sphinx_book_theme",
    "html_theme_options": {
        "use_download_button": False,
        "footer_content_items": [],
        "navbar_persistent": [],  # the sidebar has the search box already
    },
    "html_math_renderer": "mathml",
    "html_copy_source": False,
}


def main(folder: Path) -> int:
    if not all(map(find_spec, ["myst_nb", "sphinx_book_theme", "latex2mathml"])):
        raise CourseError('It needs the site extra: use start.py, or pip install ".[site]".')
    from sphinx.application import Sphinx

    if is_taken(folder):
        raise InputError(f"{folder} already exists. Name a new folder.")
    print("Building the site.", flush=True)
    with TemporaryDirectory() as scratch:
        source, built, cache = (Path(scratch, name) for name in ("source", "html", "cache"))
        source.mkdir()
        gather(folders.course_folder(), source)
        sphinx = Sphinx(source, None, built, cache, "html", SETTINGS, None, sys.stderr)
        sphinx.build()
        shutil.copytree(built, folder, dirs_exist_ok=True)
    (folder / ".nojekyll").touch()  # or GitHub Pages leaves out _static and _images
    print(f"Open {folder / 'index.html'}")
    return sphinx.statuscode
