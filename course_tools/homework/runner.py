"""The kernel, inside the sandbox: one line of JSON in for each cell, and one line out.

It is IPython without Jupyter's sockets, so that the grader reads no more than it chooses to.
"""

import io
import json
import numbers
import os
import sys
from base64 import b64encode
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

MAX_OUTPUT, MAX_PICTURES, MAX_VALUE = 5000, 4, 2000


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


def main() -> None:
    limit(int(sys.argv[1]))
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    shell: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.enable_matplotlib = lambda *_: (None, "agg")  # for `%matplotlib inline`
    shell.showtraceback = shell.showsyntaxerror = lambda *_, **__: None
    shell.displayhook.write_output_prompt = lambda: None
    for line in requests:
        request, reply = json.loads(line), {}
        with redirect_stdout(output := Output()), redirect_stderr(output):
            try:
                if request["test"]:  # not through the shell, whose hooks a student can change
                    exec(compile(request["code"], "<test>", "exec"), shell.user_ns)
                else:
                    shell.run_cell(request["code"], store_history=True).raise_error()
                reply["passed"] = request["ticket"]
                if request["variable"]:
                    reply["value"] = repr(plain(shell.user_ns.get(request["variable"])))[:MAX_VALUE]
            except BaseException as error:
                reply["error"] = f"{type(error).__name__}: {error}".removesuffix(": ")[:500]
            reply |= {"pictures": pictures(), "text": output.getvalue()}
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    main()
