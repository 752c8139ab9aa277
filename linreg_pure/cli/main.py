"""The command line: its flags, and how it ends."""

import argparse
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn, Optional

from .. import __version__
from ..checked.parameters import SOLVERS
from ..errors import DataError, LinRegError
from ..files.source import Flags
from ..runtime import RedundancyWarning
from ..text import printable
from ..workbook import add_commands
from .fit import fit
from .predict import predict


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if "required" in message and message.endswith("FILE"):
            message += ". Put it first: a flag such as --features takes every word after it."
        self.exit(2, f"error: {printable(message)}\nSee '{self.prog} --help'.\n")


class _Once(argparse.Action):
    """A flag that people repeat in the hope of two, where argparse would keep the last."""

    def __call__(self, parser: Any, options: Any, value: Any, flag: Optional[str] = None) -> None:
        if getattr(options, self.dest) is not None:
            parser.error(f"{flag} is given twice, and a fit has only one. Run fit once for each.")
        setattr(options, self.dest, value)


def _list_of(metavar: str) -> dict[str, Any]:
    return {"nargs": "+", "action": "extend", "default": [], "metavar": metavar}


def _level(text: str) -> tuple[str, str]:
    column, _, level = text.partition("=")
    if not (column and level):
        raise argparse.ArgumentTypeError(f"{text!r} is not a column and a level, like region=south")
    return column, level


def _add_file_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table of text, or - for standard input")
    add = parser.add_argument_group("the file, where the guess is wrong").add_argument
    add("--delimiter", metavar="CHAR", help="the separator, or tab, space or aligned")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--header", action=argparse.BooleanOptionalAction, help="whether the first row is names")
    add("--skip", type=int, default=0, metavar="N", help="pass over the first N lines")
    add(
        "--skip-lines", **_list_of("LINES"), help="pass over lines such as 7, 7-9, or 7- to the end"
    )
    add("--data-lines", **_list_of("LINES"), help="read these as data, whatever they look like")
    add("--missing", **_list_of("MARK"), help="more marks for a missing value, such as -999")
    add("--date-format", metavar="FORMAT", help="of the dates, such as %%d/%%m/%%Y, or none")
    add("--date-start", metavar="DATE", help="the earliest, where the format comes round")
    add("--no-quotes", dest="quotes", action="store_false", help='a " is text, and alone a ditto')
    add("--encoding", default="utf-8", metavar="NAME", help="default: utf-8")


def _add_fit_flags(parser: argparse.ArgumentParser) -> None:
    title = 'the terms: a name, a number from 1, "log(x)", "log10(x)", "sqrt(x)", "x^2" or a:b'
    add = parser.add_argument_group(title).add_argument
    add("--target", action=_Once, metavar="TERM", help="what to predict (default: the last column)")
    add(
        "--features", **_list_of("TERM"), help="what to predict from (default: every usable column)"
    )
    add("--weights", action=_Once, metavar="TERM", help="each row's weight in the sum of squares")
    add("--sigma", action=_Once, metavar="TERM", help="each row's known error; adds chi-squared")
    add("--categorical", **_list_of("COL"), help="columns to read as levels, whatever they hold")
    add("--baseline", type=_level, **_list_of("COL=LEVEL"), help="the level that has no indicator")
    add = parser.add_argument_group("the model").add_argument
    add("--solver", choices=SOLVERS, default=SOLVERS[0], help="default: normal_equation")
    add("--degree", type=int, default=1, metavar="D", help="use powers 1 to D of each number")
    add("--ridge", type=float, default=0, metavar="PENALTY", help="on the squared slopes")
    add("--no-intercept", dest="intercept", action="store_false", help="fit through the origin")
    add("--learning-rate", type=float, metavar="RATE", help="of descent, on scaled features")
    add("--iterations", type=int, metavar="N", help="take exactly N steps of descent")
    add = parser.add_argument_group("the output").add_argument
    add("--level", type=float, default=0.95, help="of the confidence intervals (default: 0.95)")
    add("--anova", action="store_true", help="print the F test for dropping each term")
    add("--robust", action="store_true", help="use errors that allow for unequal variances (HC3)")
    add("--json", action="store_true", help="print one JSON object")
    add("--save", metavar="MODEL", help="write the model to a file, for predict")
    add("--plot", metavar="SVG", help="write the plots that suit the fit")


def _add_predict_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="a file from fit --save")
    add("--keep", **_list_of("COL"), help="copy these columns to the output")
    add("--interval", type=float, metavar="LEVEL", help="add the band for a new observation")
    add("--confidence", type=float, metavar="LEVEL", help="add the band for the mean")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="linreg-pure", description="Linear regression on a table of text.")
    parser.add_argument("--version", action="version", version=f"linreg_pure {__version__}")
    commands = parser.add_subparsers(
        required=True, dest="command", metavar="{fit,predict,workbook,check}"
    )
    for run, add_flags, meaning in [
        (fit, _add_fit_flags, "fit a file, and print the equation and the summary"),
        (predict, _add_predict_flags, "print a prediction for each row of a file"),
    ]:
        command = commands.add_parser(run.__name__, help=meaning)
        command.set_defaults(run=run)
        add_flags(command)
        _add_file_flags(command)
    add_commands(commands)
    return parser


def _run(options: argparse.Namespace) -> int:
    if sys.stdout is None:
        raise DataError(f"Standard output is closed. To discard it, send it to {os.devnull}.")
    if options.run not in (fit, predict):
        return int(options.run(options))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # CSV and JSON are for programs. A report is for the console, in what that can show.
        is_report = options.run is fit and not options.json
        encoding = sys.stdout.encoding if is_report else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RedundancyWarning)  # the notes say the same
        options.run(options, Flags(*(getattr(options, name) for name in Flags._fields)))
    sys.stdout.flush()
    return 0


def _discard_output() -> None:
    """After a failed write, or Python would try again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Optional[Sequence[str]] = None) -> int:
    """Run a command, and return the exit status."""
    if hasattr(gc, "set_threshold"):  # PyPy has none
        gc.set_threshold(20_000)  # rows come and go by the thousand, and none is part of a cycle
    sys.stderr = sys.stderr or io.StringIO()  # if it is closed, print would use standard output
    try:
        return _run(build_parser().parse_args(arguments))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _discard_output()
        return 141
    except LinRegError as error:
        message = str(error)
    except OSError as error:
        message = f"Cannot read {error.filename}: {error.strerror}."
        if error.filename is None:
            message = f"Cannot read the input or write the output: {error.strerror}."
            _discard_output()
    print("error: " + printable(message[:2000]), file=sys.stderr)
    return 1
