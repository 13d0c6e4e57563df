"""Find a downloadable file on this machine, or fetch it. Either way, its checksum must match."""

import hashlib
import os
import sys
from pathlib import Path

from platformdirs import user_cache_path

from course_lib.datasets.registry import Download
from course_lib.errors import DamagedFileError, DataUnavailableError

TIMEOUT_SECONDS = 5


def cache_folder() -> Path:
    chosen = os.environ.get("COURSE_CACHE_DIR")
    return Path(chosen) if chosen else user_cache_path("data-mining-course", appauthor=False)


def local_copy(download: Download) -> Path | None:
    """The file in COURSE_DATA_DIR or in the cache, unchecked, or None if it is in neither."""
    folders = [os.environ.get("COURSE_DATA_DIR"), cache_folder()]
    paths = [Path(folder).expanduser() / download.file for folder in folders if folder]
    return next((path for path in paths if path.is_file()), None)


def checked(path: Path, download: Download) -> Path:
    if hashlib.sha256(path.read_bytes()).hexdigest() != download.sha256:
        raise DamagedFileError(
            f"{path} is cut short or altered: its checksum is not that of the original."
            " Move it away or delete it, then run `python start.py fetch` for a new copy."
        )
    return path


def obtain(download: Download) -> Path:
    """The path of an intact copy, downloaded first if there is none here."""
    if path := local_copy(download):
        return checked(path, download)
    if os.environ.get("COURSE_OFFLINE", "0") not in ("", "0"):
        raise _unavailable(download, "COURSE_OFFLINE forbids the download")
    return _fetch(download)


def _fetch(download: Download) -> Path:
    import pooch
    import requests
    from tqdm import tqdm

    pooch.get_logger().setLevel("WARNING")  # the progress bar already says what is happening
    # On stdout, because a notebook shows stderr in red. Pooch replaces the total.
    bar = tqdm(total=1, desc=download.file, unit="B", unit_scale=True, file=sys.stdout, leave=False)
    downloader = pooch.HTTPDownloader(progressbar=bar, timeout=TIMEOUT_SECONDS)
    try:
        with bar:
            where = {"fname": download.file, "path": cache_folder()}
            path = pooch.retrieve(download.url, download.sha256, downloader=downloader, **where)
    except (ValueError, requests.exceptions.ChunkedEncodingError) as error:
        raise DamagedFileError(
            f"{download.file} arrived cut short or altered, so it was not kept."
            " Try again, on another network if you can."
        ) from error
    except OSError as error:  # requests' own errors are among these
        raise _unavailable(download, f"the download failed ({type(error).__name__})") from error
    return Path(path)


def _unavailable(download: Download, reason: str) -> DataUnavailableError:
    return DataUnavailableError(
        f"{download.file} is not on this machine, and {reason}. Run `python start.py fetch` when"
        f" you are online. Or get {download.url} some other way and put it in {cache_folder()},"
        " or in the folder that COURSE_DATA_DIR names."
    )
