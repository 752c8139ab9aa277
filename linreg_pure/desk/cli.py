"""The command line: its flags, and how it ends."""

import argparse
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn, Optional

from .. import __version__
from ..errors import LinRegError
from ..estimator.settings import SOLVERS
from ..runtime import RedundancyWarning
from ..text import printable
from . import commands


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {printable(message)}\nSee '{self.prog} --help'.\n")


def _delimiter(text: str) -> str:
    return {"tab": "\t", "\\t": "\t", "space": " "}.get(text, text)


def _add_file_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table of text, or - for standard input")
    add = parser.add_argument_group("the file, where the guess is wrong").add_argument
    add("--delimiter", type=_delimiter, metavar="CHAR", help="the separator, or 'tab' or 'space'")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--header", action=argparse.BooleanOptionalAction, help="whether the first row is names")
    add("--skip", type=int, default=0, metavar="N", help="pass over the first N lines")
    add("--encoding", default="utf-8", metavar="NAME", help="default: utf-8")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="linreg-pure", description="Linear regression on a table of text.")
    parser.add_argument("--version", action="version", version=f"linreg_pure {__version__}")
    subparsers = parser.add_subparsers(required=True, dest="command", metavar="{fit,predict}")

    fit = subparsers.add_parser("fit", help="fit a file, and print the equation and the summary")
    fit.set_defaults(run=commands.fit)
    add = fit.add_argument_group("the columns, by name or by number from 1").add_argument
    add("--target", metavar="COL", help="what to predict (default: the last column)")
    for flag, meaning in [
        ("--features", "what to predict from (default: every usable column)"),
        ("--categorical", "columns to read as levels, even if they hold numbers"),
    ]:
        add(flag, nargs="+", action="extend", default=[], metavar="COL", help=meaning)
    add = fit.add_argument_group("the model").add_argument
    add("--solver", choices=SOLVERS, default=SOLVERS[0], help="default: normal_equation")
    add("--degree", type=int, default=1, metavar="D", help="use powers 1 to D of each number")
    add("--no-intercept", dest="intercept", action="store_false", help="fit through the origin")
    add("--learning-rate", type=float, metavar="RATE", help="of descent, on scaled features")
    add("--iterations", type=int, metavar="N", help="take exactly N steps of descent")
    add = fit.add_argument_group("the output").add_argument
    add("--level", type=float, default=0.95, help="of the confidence intervals (default: 0.95)")
    add("--json", action="store_true", help="print one JSON object")
    add("--save", metavar="MODEL", help="write the model to a file, for predict")
    add("--plot", metavar="SVG", help="write the plots that suit the fit")
    _add_file_flags(fit)

    predict = subparsers.add_parser("predict", help="print a prediction for each row of a file")
    predict.set_defaults(run=commands.predict)
    predict.add_argument("model", metavar="MODEL", help="a file from fit --save")
    predict.add_argument("--interval", type=float, metavar="LEVEL", help="add low and high columns")
    _add_file_flags(predict)
    return parser


def main(arguments: Optional[Sequence[str]] = None) -> int:
    """Run a command, and return the exit status."""
    gc.set_threshold(20_000)  # rows come and go by the thousand, and none is part of a cycle
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        options = build_parser().parse_args(arguments)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", RedundancyWarning)  # the summary's notes say the same
            options.run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit would flush
        return 141
    except LinRegError as error:
        message = str(error)
    except OSError as error:
        message = (
            f"Cannot read {error.filename}: {error.strerror}." if error.filename else str(error)
        )
    else:
        return 0
    print("error: " + printable(message[:2000]), file=sys.stderr)
    return 1
