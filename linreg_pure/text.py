"""Users' text on its way to a terminal or a picture."""

import sys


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
    if not "²".encode(encoding, "ignore").decode(encoding):
        text = text.replace("²", "^2")
    return text.encode(encoding, "backslashreplace").decode(encoding)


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
