"""Run cells in the sandbox, and carry on after one that hangs or kills the kernel."""

import json
import re
import secrets
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

from course_lib.errors import CourseError
from course_tools.homework.forking import Forked
from course_tools.homework.sandbox import Sandbox

MAX_REPLY = 4 * 2**20
START_SECONDS = 60
TIMEOUTS_IN_ALL = 10  # a whole notebook may take this many times a cell's limit
NOT_REACHED = "Not reached: the notebook had used up its time."


@dataclass(frozen=True)
class Result:
    error: str = ""
    text: str = ""
    values: dict[str, str] = field(default_factory=dict)  # of the by-hand answers, after the cell
    pictures: tuple[str, ...] = ()
    fatal: bool = False


class Kernel:
    def __init__(
        self, sandbox: Sandbox, stop: Event, answers: list[str], theirs: list[str]
    ) -> None:
        """`answers` are the by-hand variables, and `theirs` the names that the tests examine."""
        self.sandbox, self.stop, self.answers, self.theirs = sandbox, stop, answers, theirs
        self.process: Any = None
        self.history: list[tuple[str, bool]] = []
        self.deadline = time.monotonic() + TIMEOUTS_IN_ALL * sandbox.timeout

    def run(self, code: str, *, test: bool = False) -> Result:
        while self.process is None and time.monotonic() < self.deadline:
            self._start()
        if time.monotonic() >= self.deadline:
            return Result(NOT_REACHED, fatal=True)
        result = self._ask(code, test, self.sandbox.timeout)
        if not result.fatal:
            self.history.append((code, test))
        return result

    def close(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
            self.reader.shutdown(wait=False)
            with suppress(OSError):
                self.process.stdin.close()
            if self.sandbox.on or self.reply.done():  # else a stray child may hold the pipe open
                self.process.stdout.close()
            self.scratch.cleanup()
            self.process = None

    def _start(self) -> None:
        """A new kernel, brought up to date by running again the cells that came to an end."""
        self.scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        self.reader = ThreadPoolExecutor(1)
        self.process = _new_process(self.sandbox, self.scratch.name)
        if self._ask("__import__('numpy')", True, START_SECONDS).error:
            raise CourseError("Python did not start for marking. Try a larger --memory.")
        for place, (code, test) in enumerate(self.history):
            if self._ask(code, test, self.sandbox.timeout).fatal:
                del self.history[place]
                return

    def _ask(self, code: str, test: bool, seconds: float) -> Result:
        ticket = secrets.token_hex(8)  # only an answer to this very request is a pass
        request: dict[str, object] = {"code": code, "test": test, "ticket": ticket}
        request |= {"answers": self.answers, "theirs": self.theirs}
        self.reply = self.reader.submit(_exchange, self.process, request)
        until = time.monotonic() + seconds
        error = f"Stopped after {seconds:g} seconds: an endless loop?"
        while time.monotonic() < until:
            if self.stop.is_set():
                raise KeyboardInterrupt
            try:
                reply = self.reply.result(timeout=0.2)
                passed = reply.get("passed") == ticket
                return Result(
                    "" if passed else _text(reply.get("error") or "The cell did not finish."),
                    _text(reply.get("text", "")),
                    {name: _text(value) for name, value in reply.get("values", {}).items()},
                    tuple(map(str, reply.get("pictures", ()))),
                )
            except TimeoutError:
                continue
            except (OSError, ValueError, TypeError, AttributeError, RecursionError):
                error = "The kernel died."
                break
        self.close()
        return Result(error, fatal=True)


def _new_process(sandbox: Sandbox, scratch: str) -> Forked | subprocess.Popen[bytes]:
    if sandbox.preloader:
        return Forked(sandbox.preloader, sandbox.settings())
    return subprocess.Popen(
        sandbox.command("-m", "course_tools.homework.runner", sandbox.settings()),
        env=sandbox.environment(scratch),
        cwd=scratch,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C must not look like a student's dead kernel
    )


def _exchange(process: Any, request: dict[str, object]) -> Any:
    process.stdin.write(json.dumps(request).encode() + b"\n")
    process.stdin.flush()
    return json.loads(process.stdout.readline(MAX_REPLY))


def _text(value: object) -> str:
    """Short, and without terminal codes or broken characters."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", "", str(value)[:6000])
