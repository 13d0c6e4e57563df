"""Import the master's libraries once, and fork each notebook's kernel from here.

Those imports are most of what marking a notebook costs. Every kernel still gets a new sandbox of
its own. This process is sent nothing of any student's, so a kernel inherits nothing of theirs.
"""

import gc
import json
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn

from course_tools.homework import joining, runner


def main(walls: list[str], imports: list[str]) -> None:
    grader = socket.socket(fileno=0)
    if os.waitpid(forked(partial(rehearse, walls)), 0)[1]:
        return
    grader.send(b"ready")
    for statement in [*runner.IMPORTS, *imports]:
        with suppress(Exception):  # the notebook's own import will say what is wrong
            exec(statement, {})
    gc.freeze()  # or the collector would make each fork copy all of it
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while (request := socket.recv_fds(grader, 2**16, 3))[0]:
        settings, pipes, *_ = request
        forked(partial(supervise, walls, settings.decode(), *pipes))
        for pipe in pipes:
            os.close(pipe)


def rehearse(walls: list[str]) -> None:
    """Fail if this machine doesn't let us in. The grader then starts each kernel afresh."""
    sandbox = joining.enter(walls)
    failed = os.waitpid(forked(joining.require_inside), 0)[1]
    sandbox.kill()
    os._exit(bool(failed))


def supervise(walls: list[str], settings: str, requests: int, replies: int, lifeline: int) -> None:
    """Stays out of the kernel's sight, and ends its sandbox when the grader lets go."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    sandbox = joining.enter(walls)
    kernel = forked(partial(become_kernel, settings, requests, replies))
    os.close(requests)
    os.close(replies)
    os.read(lifeline, 1)
    sandbox.kill()
    os.waitpid(kernel, 0)
    sandbox.wait()


def become_kernel(settings: str, requests: int, replies: int) -> None:
    os.setsid()
    os.dup2(requests, 0)
    os.dup2(replies, 1)
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))
    joining.require_inside()
    if random := sys.modules.get("numpy.random"):
        random.seed()  # or every student would draw the same numbers
    runner.main(settings)


def forked(job: Callable[[], None]) -> int:
    return os.fork() or _exit_after(job)


def _exit_after(job: Callable[[], None]) -> NoReturn:
    try:
        job()
        os._exit(0)
    finally:
        os._exit(1)


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
