"""Users' text on its way to a terminal, a spreadsheet or a picture."""

import sys

# Symbols, and how each is typed where a console lacks it. One string is light on a board.
_TYPED = (
    "⁻¹ ^-1 ᵀ ^T ² ^2 ½ 1/2 − - · * × * … ... ⋮ : ∂ d θ theta α alpha λ lambda μ mu σ sigma"
    " ₀ 0 ₁ 1 ₂ 2 ₃ 3 ₄ 4 ₅ 5 ₆ 6 ₇ 7 ₈ 8 ₉ 9"
)


def printable(text: str) -> str:
    """The text with every character that could steer a terminal spelled out."""
    hidden = ((0, 0x1F), (0x7F, 0x9F), (0x2028, 0x202E), (0x2066, 0x2069), (0xD800, 0xDFFF))
    return "".join(
        f"\\u{ord(c):04x}" if any(low <= ord(c) <= high for low, high in hidden) else c
        for c in text
    )


def showable(text: str) -> str:
    """The text with what standard output cannot encode spelled out, so that it always prints."""
    encoding = getattr(sys.stdout, "encoding", None)
    if not encoding:
        return text
    words = _TYPED.split()
    for symbol, typed in zip(words[::2], words[1::2]):
        if symbol.encode(encoding, "ignore").decode(encoding) != symbol:
            text = text.replace(symbol, typed)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def as_cell(text: str) -> str:
    """The text for a cell of CSV, where a spreadsheet must not take it for a formula.

    >>> as_cell("=1+1.py"), as_cell("ada.py")
    ("'=1+1.py", 'ada.py')
    """
    is_formula = text.strip()[:1] in ("=", "+", "-", "@")
    return "'" * is_formula + printable(text)


def aligned(rows: list[list[str]], left: int = 0) -> list[list[str]]:
    """The cells of a table, padded to their column's width. The first `left` columns hug the left.

    >>> aligned([["x", "1"], ["size", "20"]], left=1)
    [['x   ', ' 1'], ['size', '20']]
    """
    widths = [max(map(len, column)) for column in zip(*rows)]

    def padded(j: int, cell: str) -> str:
        spaces = " " * (widths[j] - len(cell))
        return cell + spaces if j < left else spaces + cell

    return [[padded(j, cell) for j, cell in enumerate(row)] for row in rows]
