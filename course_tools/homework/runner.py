"""The kernel, inside the sandbox: one line of JSON in for each cell, and one line out.

It is IPython without Jupyter's sockets, so that the grader reads no more than it chooses to.
"""

import io
import json
import numbers
import os
import re
import shutil
import sys
from base64 import b64encode
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

MAX_OUTPUT, MAX_PICTURES, MAX_VALUE = 5000, 4, 2000
IMPORTS = ["import IPython.core.interactiveshell", "import course_tools.homework.explain"]


class Output(io.StringIO):
    def write(self, text: str) -> int:
        if (room := MAX_OUTPUT - self.tell()) >= 0:
            super().write(text if len(text) <= room else text[:room] + "\n[output cut short]")
        return len(text)


def plain(value: Any) -> Any:
    """An answer made of what `ast.literal_eval` can read back."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {plain(key): plain(each) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if value is None or isinstance(value, int | str):
        return value
    return float(value) if isinstance(value, numbers.Real) else str(value)


def pictures() -> list[str]:
    found = []
    if plt := sys.modules.get("matplotlib.pyplot"):
        for number in plt.get_fignums()[:MAX_PICTURES]:
            with suppress(Exception):
                plt.figure(number).savefig(png := io.BytesIO(), format="png", dpi=80)
                found.append(b64encode(png.getvalue()).decode())
        plt.close("all")
    return found


def limit(memory: int) -> None:
    if sys.platform == "linux":
        import resource

        limits = {resource.RLIMIT_AS: memory, resource.RLIMIT_CORE: 0, resource.RLIMIT_NPROC: 4096}
        for name, most in limits.items():
            with suppress(ValueError):  # the machine's own limit is lower
                resource.setrlimit(name, (most, most))


def lay_out(settings: dict[str, Any]) -> None:
    """Stand in a folder like the student's course folder, with its `data`."""
    (data := Path("course", "data")).mkdir(parents=True)
    copy: Any = os.symlink if settings["read_only"] else shutil.copyfile
    for source in map(Path, settings["data"]):
        for file in filter(Path.is_file, source.rglob("*")):
            if not (target := data / file.relative_to(source)).exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                copy(file, target)
    if settings["lenient"]:  # for whoever kept their notebook in `notebooks`, and wrote ../data
        with suppress(OSError):
            Path("data").symlink_to(data)
    os.chdir(data.parent)


def run_cell(shell: Any, code: str) -> str:
    """What went wrong, or "". What stands above a line that is not Python is run all the same."""
    result = shell.run_cell(code, store_history=True)
    if isinstance(fault := result.error_before_exec, SyntaxError) and fault.lineno:
        lines = code.split("\n")
        if "".join(lines[fault.lineno - 1 : fault.lineno])[:1].strip():
            shell.run_cell("\n".join(lines[: fault.lineno - 1]))
    if result.success:
        return ""
    error = result.error_before_exec or result.error_in_exec
    told = re.sub(r"<ipython-input-[\w-]+>, ", "", str(error))
    return f"{type(error).__name__}: {told}".removesuffix(": ")[:500]


def main(as_json: str) -> None:
    settings = json.loads(as_json)
    limit(settings["memory"])
    lay_out(settings)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    from course_tools.homework.explain import Test

    shell: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.enable_matplotlib = lambda *_: (None, "agg")  # for `%matplotlib inline`
    shell.showtraceback = shell.showsyntaxerror = lambda *_, **__: None
    shell.displayhook.write_output_prompt = lambda: None
    for line in requests:
        request, values = json.loads(line), {}
        with redirect_stdout(output := Output()), redirect_stderr(output):
            if request["test"]:  # not through the shell, whose hooks a student can change
                error = Test(request["theirs"]).run(request["code"], shell.user_ns)
            else:
                error = run_cell(shell, request["code"])
                for name in request["answers"]:
                    with suppress(Exception):
                        values[name] = repr(plain(shell.user_ns[name]))[:MAX_VALUE]
            reply = {"error": error} if error else {"passed": request["ticket"]}
            reply |= {"values": values, "pictures": pictures(), "text": output.getvalue()}
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    main(sys.argv[1])
