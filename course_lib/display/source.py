"""Show library code in a lecture, so that it needn't be written twice."""

import inspect
from collections.abc import Callable

from IPython.display import Markdown


def show_source(*functions: Callable[..., object]) -> Markdown:
    """The source code of the functions, highlighted."""
    code = "\n\n".join(inspect.getsource(function) for function in functions)
    return Markdown(f"```python\n{code}```")
