"""Write files without losing what was there before."""

from pathlib import Path


def is_taken(folder: Path) -> bool:
    """Whether a file or a folder with something in it has this name."""
    return folder.exists() and (not folder.is_dir() or any(folder.iterdir()))


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Write the whole file or none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.touch(mode)
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
