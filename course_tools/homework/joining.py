"""Move this process into a new bubblewrap sandbox, as `nsenter` would, and give up all privilege.

bubblewrap builds the walls. We only step inside, and then make sure that Linux sees no difference
between us and the process that bubblewrap put there itself.
"""

import ctypes
import fcntl
import json
import os
import subprocess
from pathlib import Path

NAMESPACES = ("cgroup", "ipc", "uts", "net", "pid", "mnt")
RIGHTS = ("Uid", "Gid", "Groups", "Cap", "NoNewPrivs", "Seccomp")  # lines of /proc/PID/status
# From Linux's nsfs.h, prctl.h and capability.h.
NS_GET_USERNS, PR_CAPBSET_DROP, CAPABILITY_VERSION_3 = 0xB701, 24, 0x20080522


def enter(walls: list[str]) -> subprocess.Popen[bytes]:
    """Only the children that we fork afterwards are wholly inside. Killing the result ends them."""
    info, info_end = os.pipe()
    command = [walls[0], "--info-fd", str(info_end), *walls[1:], "cat"]
    pipe = subprocess.PIPE
    sandbox = subprocess.Popen(command, stdin=pipe, stdout=pipe, pass_fds=[info_end], bufsize=0)
    os.close(info_end)
    assert sandbox.stdin and sandbox.stdout
    sandbox.stdin.write(b".")
    if not sandbox.stdout.read(1):  # once `cat` echoes, the walls stand
        raise OSError("bubblewrap did not start")
    first = Path("/proc", str(json.loads(os.read(info, 4096))["child-pid"]))

    spaces = {name: os.open(first / "ns" / name, os.O_RDONLY) for name in (*NAMESPACES, "user")}
    owner = fcntl.ioctl(spaces["mnt"], NS_GET_USERNS)  # joining it entitles us to join the rest
    if os.path.sameopenfile(owner, spaces["user"]):
        del spaces["user"]
    libc = ctypes.CDLL(None, use_errno=True)
    for space in (owner, *spaces.values()):
        if libc.setns(space, 0):
            raise OSError(ctypes.get_errno(), "could not join the sandbox")
    for capability in range(64):
        libc.prctl(PR_CAPBSET_DROP, *map(ctypes.c_ulong, (capability, 0, 0, 0)))
    libc.capset((ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)())
    os.chdir("/proc/1/cwd")
    return sandbox


def require_inside() -> None:
    """For a child, before it runs anybody's code. Process 1 is bubblewrap's own."""
    if _as_linux_sees(Path("/proc/self")) != _as_linux_sees(Path("/proc/1")):
        raise OSError("this process is not confined as the sandbox's own is")


def _as_linux_sees(process: Path) -> list[object]:
    status = (process / "status").read_bytes().decode().splitlines()
    links = [(process / "ns" / name).readlink() for name in (*NAMESPACES, "user")]
    mounts = (process / "mountinfo").read_bytes()
    return [*(line for line in status if line.startswith(RIGHTS)), *links, mounts]
