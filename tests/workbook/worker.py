"""The process that runs a learner's file. It reads pickled calls, and writes pickled outcomes."""

import ast
import contextlib
import io
import numbers
import os
import pickle
import sys
import traceback
import types
from pathlib import Path


class Tail(io.TextIOBase):
    """Keeps the end of what is printed, however much that is."""

    text = ""

    def write(self, text):
        self.text = (self.text + text)[-2000:]
        return len(text)


def plain(value):
    """A result as floats in lists. Anything else becomes None or a description."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, numbers.Number) and not isinstance(value, complex):
        return float(value)
    return None if value is None else f"<{type(value).__name__}>"


def is_blank(function):
    """Whether a definition has only a docstring, `...`, `pass` or `raise NotImplementedError`."""
    return all(
        isinstance(line, ast.Pass)
        or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        or ast.unparse(line).startswith("raise NotImplementedError")
        for line in function.body
    )


class Worker:
    def __init__(self, path):
        self.path, self.module = path, types.ModuleType("workbook")
        self.used, self.endless = set(), []

    def load(self, names, endless):
        """Run the file. Returns whether each of the names that it has is written yet."""
        tree = ast.parse(Path(self.path).read_bytes(), self.path)
        self.module.__file__, self.endless = self.path, endless
        sys.modules["workbook"] = self.module
        sys.path.insert(0, os.path.dirname(self.path))
        exec(compile(tree, self.path, "exec"), vars(self.module))
        last = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
        written = {}
        for name in names:
            if callable(function := getattr(self.module, name, None)):
                setattr(self.module, name, self.watched(name, function))
                written[name] = name not in last or not is_blank(last[name])
        return written

    def watched(self, name, function):
        """The function, noting each use, so that a failure can be traced to an earlier one."""

        def call(*arguments, **options):
            self.used.add(name)
            if name in self.endless:
                raise RuntimeError(f"{name} never returns")
            return function(*arguments, **options)

        return call

    def call(self, name, arguments):
        return plain(getattr(self.module, name)(*arguments))

    def answer(self, action, *request):
        """What came of a request to load or to call."""
        self.used, printed, outcome = set(), Tail(), {}
        try:
            with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
                outcome["result"] = getattr(self, action)(*request)
        except BaseException as error:  # exit() too
            frames = traceback.extract_tb(error.__traceback__)
            lines = [(frame.lineno, frame.line) for frame in frames if frame.filename == self.path]
            message = str(error)
            if isinstance(error, SyntaxError):
                lines, message = [(error.lineno, (error.text or "").strip())], error.msg
            outcome["error"] = type(error).__name__ + (f": {message}" if message else "")
            outcome["line"] = lines[-1] if lines else None
            outcome["is_refusal"] = isinstance(error, (ValueError, ArithmeticError))
        if action == "call":
            outcome["afterwards"] = plain(request[1])
        return {**outcome, "used": self.used, "printed": printed.text}


def main(path):
    requests, outcomes = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing which the file writes can mix with the outcomes
    sys.stdin, worker = io.StringIO(), Worker(path)
    while requests.peek(1):
        outcomes.write(pickle.dumps(worker.answer(*pickle.load(requests))))
        outcomes.flush()


if __name__ == "__main__":
    main(sys.argv[1])
