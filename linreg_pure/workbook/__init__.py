"""The workbook: ten functions for a learner to write, and the checker that marks them.

blanks.txt     what she is given; `handout` makes a file or a notebook of it, with chapters.md
core_theorems  what must be true of the ten. The property tests run these same functions
yardsticks     the arithmetic in which the theorems are stated
cases          small inputs for each theorem, and how a failing one is made smaller
calling        one call of her code: what came of it, and how an endless one is stopped
marking        the verdict on each function
mistakes       what the common mistakes would give, and so which one she has made
report         the words of a verdict
worker         runs her file, in a process of its own
commands       `workbook` and `check`

Every command reads this file for its flags, so it loads the others only when they are needed.
"""

import sys

from ..aliases import Any, Callable


def check(*functions: Callable[..., Any]) -> None:
    """Print a verdict on each function, which is known by its name. With none, on all ten.

    >>> def dot(u, v):
    ...     return sum(a * b for a, b in zip(u, v))
    >>> check(dot)
    dot               holds
    """
    from .commands import check_functions

    check_functions(functions, sys._getframe(1).f_globals)


def add_commands(subparsers: Any) -> None:
    """Add `workbook` and `check` to argparse's subparsers. `run(options)` gives the exit status."""
    workbook = subparsers.add_parser("workbook", help="write ten functions for you to fill in")
    workbook.add_argument("file", metavar="FILE", help="a new file, such as mine.py or mine.ipynb")
    workbook.set_defaults(run=_run)
    marks = subparsers.add_parser(
        "check",
        help="mark workbooks",
        description="Mark workbooks. The status is 0 only if all ten functions hold in every file."
        " Checking runs the code in each file, with your rights. It is no sandbox.",
    )
    marks.add_argument("files", nargs="+", metavar="FILE", help="a .py file or a notebook")
    marks.add_argument("--csv", action="store_true", help="print a row of marks for each file")
    marks.set_defaults(run=_run)


def _run(options: Any) -> int:
    from .commands import check_files, write_workbook

    if options.command == "check":
        return check_files(options.files, options.csv)
    write_workbook(options.file)
    return 0
