"""Sentences and formulas, written once and shown as plain text or as LaTeX."""

from ..aliases import Any, Matrix, Number, Optional, Vector
from ..text import aligned, showable
from .numbers import written

MOST = 6  # rows, columns or terms that are shown
WIDTH = 96

# What is written here, and how LaTeX writes it.
LATEX = [
    ("⁻¹", "^{-1}"),
    ("ᵀ", "^T "),
    ("²", "^2"),
    ("θ", r"\theta "),
    ("∂", r"\partial "),
    ("·", r"\cdot "),
    ("−", "-"),
    ("…", r"\cdots "),
    ("⋮", r"\vdots "),
    ("(", r"\left("),
    (")", r"\right)"),
]
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"


def shown(count: int) -> list[Optional[int]]:
    """Which of so many places are shown. None stands for those that are left out.

    >>> shown(2), shown(100)
    ([0, 1], [0, 1, 2, None, 98, 99])
    """
    return list(range(count)) if count <= MOST else [0, 1, 2, None, count - 2, count - 1]


def subscript(j: int) -> str:
    return "".join(SUBSCRIPTS[int(digit)] for digit in str(j))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def number(value: Number) -> str:
    """A number in a formula. The braces mark it for LaTeX, and are dropped from plain text."""
    return "{" + written(value) + "}"


def factor(value: Number) -> str:
    """A number in a product or a power: in brackets, if it has a sign or a stroke."""
    text = number(value)
    return f"({text})" if any(mark in text for mark in "-/e") else text


def listed(values: Vector) -> str:
    places = shown(len(values))
    return "(" + ", ".join("…" if i is None else number(values[i]) for i in places) + ")"


def added(terms: list[str]) -> str:
    return " + ".join("…" if i is None else terms[i] for i in shown(len(terms)))


def _plain(formula: str) -> str:
    return formula.replace("{-", "−").replace("{", "").replace("}", "")


def _typed(formula: str) -> str:
    """The formula as the console will show it, which must be known before it is lined up."""
    return showable(_plain(formula))


def _latex_number(text: str) -> str:
    sign, size = ("-", text[1:]) if text[0] == "-" else ("", text)
    if "/" in size:
        return sign + r"\frac{" + size.replace("/", "}{") + "}"
    mantissa, _, exponent = text.partition("e")
    return mantissa + r" \times 10^{" + str(int(exponent)) + "}" if exponent else text


def _latex(formula: str) -> str:
    text, *rest = formula.split("{")
    for part in rest:
        value, after = part.split("}")
        text += _latex_number(value) + after
    for symbol, command in LATEX:
        text = text.replace(symbol, command)
    for digit, symbol in enumerate(SUBSCRIPTS):
        text = text.replace(symbol, "_{" + str(digit) + "<")  # < marks the end of a subscript
    return text.replace("<_{", "").replace("<", "}")


class Grid:
    """A matrix in a formula, abridged if it is large. A bar may stand before column `bar`."""

    def __init__(self, A: Matrix, bar: int = 0) -> None:
        left = shown(bar)
        columns = left + [j if j is None else bar + j for j in shown(len(A[0]) - bar)]
        self.bar = len(left)
        self.cells = [
            ["⋮" if i is None else "…" if j is None else number(A[i][j]) for j in columns]
            for i in shown(len(A))
        ]

    def lines(self) -> list[str]:
        lines = []
        for cells in aligned([list(map(_typed, row)) for row in self.cells]):
            if self.bar:
                cells.insert(self.bar, "|")
            lines.append("[ " + "  ".join(cells) + " ]")
        return lines

    def latex(self) -> str:
        columns = "r" * self.bar + "|" * bool(self.bar) + "r" * (len(self.cells[0]) - self.bar)
        body = r" \\[3pt] ".join(" & ".join(map(_latex, row)) for row in self.cells)
        return r"\left[\begin{array}{" + columns + "} " + body + r" \end{array}\right]"


def column(v: Vector) -> Grid:
    return Grid([[entry] for entry in v])


def _side_by_side(parts: tuple[Any, ...]) -> list[str]:
    """The lines of a formula, with each part centred on the middle one."""
    blocks = [part.lines() if isinstance(part, Grid) else [_typed(part)] for part in parts]
    lines = ["   "] * max(map(len, blocks))
    for block in blocks:
        above = (len(lines) - len(block)) // 2
        for k in range(len(lines)):
            inside = 0 <= k - above < len(block)
            lines[k] += " " + (block[k - above] if inside else " " * len(block[0]))
    return [line.rstrip() for line in lines]


def _wrapped(sentence: str) -> list[str]:
    first, *words = sentence.split(" ")
    lines = [first]
    for word in words:
        if len(lines[-1]) + len(word) < WIDTH:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines


class Explanation:
    """Worked steps. Print them, or let the prompt or Jupyter show them.

    `result` is what they arrive at, in floats, or None if the matrix is singular.
    """

    def __init__(self) -> None:
        self.result: Any = None
        self._lines: list[str] = []
        self._paragraphs: list[str] = []

    def say(self, sentence: str) -> None:
        """Add a sentence."""
        self._lines += _wrapped(_plain(sentence))
        self._paragraphs.append(_plain(sentence))

    def show(self, *parts: Any) -> None:
        """Add a formula, made of text and Grids."""
        self._lines += _side_by_side(parts)
        latex = [part.latex() if isinstance(part, Grid) else _latex(part) for part in parts]
        self._paragraphs.append("$$" + " ".join(latex) + "$$")

    def tabulate(self, rows: list[list[str]]) -> None:
        """Add a table, whose first row is its heading."""
        typed = [list(map(_typed, row)) for row in rows]
        self._lines += ["    " + "  ".join(cells) for cells in aligned(typed)]
        rows = [list(map(_plain, row)) for row in rows]
        rows.insert(1, ["--:"] * len(rows[0]))
        self._paragraphs.append("\n".join("| " + " | ".join(row) + " |" for row in rows))

    @property
    def markdown(self) -> str:
        """The steps as Markdown, with the formulas in LaTeX."""
        return "\n\n".join(self._paragraphs) + "\n"

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return showable("\n".join(self._lines))
