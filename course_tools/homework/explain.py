"""Run a test so that a failure tells the call, what came back and what was expected.

As in pytest, the test's `assert` statements are rewritten to keep the values that they compare.
This runs inside the sandbox.
"""

import ast
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

COMPARING = {"isclose", "allclose", "array_equal", "array_equiv"}
MAX_SHOWN = 300  # characters of any one value
NOTHING = object()
NO_MESSAGE = "Not right."


@dataclass
class Call:
    """One place where the test calls the student's code, and what happened there last."""

    name: str
    repeated: bool  # in a comprehension, where the last call need not be the wrong one
    arguments: list[tuple[str, object]] = field(default_factory=list)
    returned: object = NOTHING

    def __call__(self, function: Callable[..., object], /, *args: object, **named: object) -> Any:
        pairs = [*(("", each) for each in args), *((f"{k}=", v) for k, v in named.items())]
        # The function may alter what it is given.
        copied = (list, dict, set, np.ndarray)
        self.arguments = [(k, v.copy() if isinstance(v, copied) else v) for k, v in pairs]
        self.returned = NOTHING
        self.returned = function(*args, **named)
        return self.returned

    def lines(self) -> list[str]:
        text = f"{self.name}({', '.join(key + shown(value) for key, value in self.arguments)})"
        if self.returned is NOTHING:
            return [f"Call: {text}"]
        if self.repeated:
            return [f"Calls such as: {text}"]
        return [f"Call: {text}", f"Returned: {shown(self.returned)}"]


@dataclass
class Condition:
    """One thing that an `assert` demands, and the values that it last saw."""

    source: str
    subject: str = ""  # the expression that holds the student's result
    call: Call | None = None
    values: dict[str, object] = field(default_factory=dict)  # "got", and perhaps "expected"

    def lines(self) -> list[str]:
        lines = self.call.lines() if self.call else []
        got = self.values.get("got", NOTHING)
        if got is not NOTHING and not (self.call and got is self.call.returned):
            lines.append(f"Your {self.subject}: {shown(got)}")
        if "expected" not in self.values:
            return [*lines, f"Expected that: {self.source}"]
        expected = self.values["expected"]
        return [*lines, f"Expected: {shown(expected)}", *_first_difference(got, expected)]


class Test(ast.NodeTransformer):
    def __init__(self, theirs: Iterable[str]) -> None:
        self.functions = set(theirs)
        self.origins: dict[str, Call | None] = dict.fromkeys(theirs)  # names with their results
        self.calls: list[Call] = []
        self.conditions: list[Condition] = []
        self.last_call: Call | None = None
        self.last_condition: Condition | None = None
        self.depth = 0  # of comprehensions

    def run(self, code: str, namespace: dict[str, Any]) -> str:
        """What went wrong, or "" if the test passed."""
        namespace["__test__"] = self
        try:
            tree = ast.fix_missing_locations(self.visit(ast.parse(code)))
            exec(compile(tree, "<test>", "exec"), namespace)
        except BaseException as error:
            return self._raised(error)
        return ""

    def _raised(self, error: BaseException) -> str:
        cause = error.args[0] if isinstance(error, AssertionError) and error.args else None
        if isinstance(cause, Failed):
            return str(cause)
        head = f"{type(error).__name__}: {error}".removesuffix(": ")
        head = head.removeprefix("AssertionError: ").strip()[:1000]
        about = self.last_call
        if isinstance(error, NameError) and about and about.returned is not NOTHING:
            about = None  # that call went well
        return "\n".join([head, *(about.lines() if about else [])])

    # What the rewritten test calls.

    def call(self, number: int, /, *args: Any, **named: object) -> Any:
        self.last_call = self.calls[number]
        return self.last_call(*args, **named)

    def see(self, number: int, side: str, value: Any) -> Any:
        self.last_condition = self.conditions[number]
        self.last_condition.values[side] = value
        return value

    def explain(self, message: object = NO_MESSAGE) -> "Failed":
        lines = self.last_condition.lines() if self.last_condition else []
        return Failed("\n".join([str(message), *lines]))

    # The rewriting.

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if not (isinstance(node.func, ast.Name) and node.func.id in self.functions):
            return node
        self.calls.append(Call(node.func.id, repeated=self.depth > 0))
        watched = _ours("call", ast.Constant(len(self.calls) - 1), node.func, *node.args)
        watched.keywords = node.keywords
        return watched

    def visit_ListComp(self, node: ast.AST) -> ast.AST:
        self.depth += 1
        self.generic_visit(node)
        self.depth -= 1
        return node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        is_theirs, origin = self._is_theirs(node.value), self._origin(node.value)
        before = len(self.calls)
        self.generic_visit(node)
        for name in _names(*node.targets, context=ast.Store):
            self.origins.pop(name, None)
            if is_theirs:
                self.origins[name] = self.calls[-1] if len(self.calls) > before else origin
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        return ast.Assert(self._watched(node.test), _ours("explain", *filter(None, [node.msg])))

    def _watched(self, test: ast.expr) -> ast.expr:
        """`and` and `all` stop at the first failure, so the last condition seen is that one."""
        match test:
            case ast.BoolOp(ast.And(), parts):
                test.values = [self._watched(each) for each in parts]
                return test
            case ast.Call(ast.Name("all"), [ast.GeneratorExp() as each]):
                each.elt = self._watched(each.elt)
                return test
        condition, number = Condition(ast.unparse(test)), ast.Constant(len(self.conditions))
        self.conditions.append(condition)
        operands, must_be_equal = _operands(test)
        got = next(filter(self._is_theirs, operands), operands[0] if must_be_equal else None)
        sides = {id(each): "expected" for each in operands if must_be_equal} | {id(got): "got"}
        condition.subject = ast.unparse(got) if got else ""
        condition.call, before = self._origin(got or test), len(self.calls)
        test = self.visit(_Wrapper(sides, number).visit(test))
        if len(self.calls) > before:
            condition.call = self.calls[before]
        return _ours("see", number, ast.Constant("outcome"), test)

    def _is_theirs(self, node: ast.expr) -> bool:
        return any(name in self.origins for name in _names(node))

    def _origin(self, node: ast.expr) -> Call | None:
        return next(filter(None, map(self.origins.get, _names(node))), None)


class Failed(str):
    """The message of a failed `assert`, with its explanation."""


class _Wrapper(ast.NodeTransformer):
    def __init__(self, sides: dict[int, str], number: ast.expr) -> None:
        self.sides, self.number = sides, number

    def visit(self, node: Any) -> Any:
        if id(node) in self.sides:
            return _ours("see", self.number, ast.Constant(self.sides[id(node)]), node)
        return self.generic_visit(node)


def _operands(test: ast.expr) -> tuple[list[ast.expr], bool]:
    """What a condition compares, and whether those two should be about equal."""
    match test:
        case ast.Call(ast.Attribute(attr=name) | ast.Name(name), [a, b, *_]) if name in COMPARING:
            return [a, b], True
        case ast.Compare(
            ast.Call(ast.Name("abs") | ast.Attribute(attr="abs"), [ast.BinOp(a, ast.Sub(), b)]),
            [ast.Lt() | ast.LtE()],
        ):
            return [a, b], True
        case ast.Compare(a, [ast.Eq() | ast.Is()], [b]):
            return [a, b], True
        case ast.Call(ast.Attribute(ast.Compare() as inner, "all"), []):
            return _operands(inner)
        case ast.Call(ast.Attribute(a, "equals"), [b]):
            return [a, b], True
        case ast.Compare(a, _, others):
            return [a, *others], False
    return [], False


def _ours(method: str, *arguments: ast.expr) -> ast.Call:
    function = ast.Attribute(ast.Name("__test__", ast.Load()), method, ast.Load())
    return ast.Call(function, list(arguments), [])


def _names(*nodes: ast.expr, context: type = ast.Load) -> list[str]:
    inside = (each for node in nodes for each in ast.walk(node))
    return [n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, context)]


def shown(value: Any) -> str:
    """On one line, and short."""
    try:
        with np.printoptions(precision=6, threshold=24, edgeitems=3, legacy="1.25"):
            if type(value).__name__ == "DataFrame" and value.size > 24:
                text = f"<a table of {len(value)} rows: {', '.join(map(str, value.columns))}>"
            elif type(value).__name__ == "DataFrame":
                text = f"DataFrame({value.to_dict('list')})"
            elif type(value).__name__ == "Series":
                text = f"Series({np.array2string(value.to_numpy(), separator=', ')})"
            else:
                text = repr(value)
    except Exception:
        text = f"<a {type(value).__name__}>"
    text = " ".join(text.split())
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + "…"


def _first_difference(got: Any, expected: Any) -> list[str]:
    """Long arrays are cut short when shown, so they may look alike."""
    with suppress(Exception):
        got, expected = np.asarray(got, float), np.asarray(expected, float)
        if got.shape != expected.shape and expected.ndim:
            return [f"Your shape is {got.shape}, and should be {expected.shape}."]
        if got.size > 6:
            place = tuple(np.argwhere(~np.isclose(got, expected))[0].tolist())
            return [f"At {list(place)} you have {got[place]:.6g}, for {expected[place]:.6g}."]
    return []
