"""The grader's end of the preloader: start it, and ask it for kernels."""

import ast
import json
import os
import socket
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from course_tools.homework.sandbox import Sandbox, visible


class Forked:
    """A kernel from the preloader, which is handled like a `subprocess.Popen`."""

    def __init__(self, preloader: socket.socket, settings: str) -> None:
        (requests, stdin), (stdout, replies), (lifeline, self.lifeline) = (os.pipe() for _ in "123")
        socket.send_fds(preloader, [settings.encode()], [requests, replies, lifeline])
        for theirs in (requests, replies, lifeline):
            os.close(theirs)
        self.stdin, self.stdout = os.fdopen(stdin, "wb"), os.fdopen(stdout, "rb")

    def kill(self) -> None:
        os.close(self.lifeline)

    def wait(self) -> None:
        """The preloader does that."""


@contextmanager
def preloaded(sandbox: Sandbox, code: Iterable[str]) -> Iterator[Sandbox]:
    """With the libraries that `code` imports loaded ahead, where this machine allows it."""
    if not sandbox.on:
        yield sandbox
        return
    # The preloader sees the same files, read-only, so a kernel inherits no way to another file.
    walls = sandbox.walls()
    outer = [walls[0], "--unshare-user", "--unshare-net", "--die-with-parent", "--cap-drop", "ALL"]
    outer += ["--uid", str(os.getuid() or 1000)]  # root could not start a sandbox inside this one
    outer += ["--bind", "/proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    for path in map(str, filter(None, [*visible(), sandbox.supplies, walls[0]])):
        outer += ["--ro-bind-try", path, path]
    python = [sys.executable, "-P", "-m", "course_tools.homework.preloader"]
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        process = subprocess.Popen(
            [
                *outer,
                "--remount-ro",
                "/",
                "--chdir",
                "/tmp",
                *python,
                json.dumps([walls, _imports(code)]),
            ],
            env=sandbox.environment(""),
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    with process, ours:
        try:
            yield replace(sandbox, preloader=ours if ours.recv(5) else None)
        finally:
            process.kill()


def _imports(code: Iterable[str]) -> list[str]:
    statements = []
    for source in code:
        with suppress(SyntaxError):  # it has IPython's magics
            nodes = ast.walk(ast.parse(source))
            statements += [
                ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)
            ]
    return list(dict.fromkeys(statements))
