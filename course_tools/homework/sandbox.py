"""What a student's code can see and use."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from course_lib.datasets.registry import DATA_FOLDER
from course_lib.errors import CourseError
from course_tools.folders import CODE_FOLDER
from course_tools.jupyter import ONE_THREAD

SCRATCH_BYTES = 100 * 2**20
SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts"]


def visible() -> list[Path]:
    """All that the sandbox shows, read-only: the system, Python and what every student has."""
    code = [CODE_FOLDER / "course_lib", CODE_FOLDER / "course_tools", DATA_FOLDER]
    return [Path(each) for each in (*SYSTEM, sys.base_prefix, sys.prefix, *map(str, code))]


@dataclass(frozen=True)
class Sandbox:
    on: bool = True
    timeout: float = 30  # seconds for a cell
    memory: float = 2  # GB of address space

    def command(self, *python_arguments: str) -> list[str]:
        python = [sys.executable, "-P", *python_arguments]
        if not self.on:
            return python
        walls = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--cap-drop", "ALL"]
        walls += ["--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]
        for scratch in ("/tmp", "/dev/shm"):
            walls += ["--size", str(SCRATCH_BYTES), "--tmpfs", scratch]
        for path in map(str, visible()):
            walls += ["--ro-bind-try", path, path]
        return [*walls, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp", *python]

    def environment(self, scratch: str) -> dict[str, str]:
        """None of the lecturer's own variables, which may hold passwords."""
        home = "/tmp" if self.on else scratch
        needed = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
        return {
            **needed,
            **ONE_THREAD,
            **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], home),
            **{"PATH": os.defpath, "PYTHONPATH": str(CODE_FOLDER), "PYTHONUTF8": "1"},
            **{"PYTHONHASHSEED": "0", "MPLBACKEND": "agg", "COURSE_OFFLINE": "1"},
        }

    def check(self, *private: Path) -> None:
        """Refuse unless the sandbox starts, and hides the `private` paths."""
        if not self.on:
            print("No sandbox: the students' code can do whatever you can on this machine.")
            return
        if sys.platform != "linux":
            reason = "bubblewrap needs Linux. Use WSL2 on Windows, or a Linux machine"
        elif not shutil.which("bwrap"):
            reason = (
                "bubblewrap is not installed. Run `sudo apt install bubblewrap`;"
                " from Windows or macOS, use WSL2 or a Linux machine"
            )
        else:
            command, variables = self.command("-c", "import course_lib"), self.environment("")
            trial = subprocess.run(command, env=variables, capture_output=True, text=True)
            reason = f"bubblewrap failed: {trial.stderr.strip()}" if trial.returncode else ""
        for path in private:
            for shown in visible():
                if not reason and path.exists() and path.resolve().is_relative_to(shown.resolve()):
                    reason = f"{path} is inside {shown}, which that code can read. Move it"
        if reason:
            raise CourseError(
                f"Students' code could read or change your files, so it needs a sandbox, but"
                f" {reason}. To take the risk, add --no-sandbox."
            )
