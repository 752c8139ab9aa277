"""Draws every figure in the docs, by the book's own examples: python -m docs.draw_figures

A picture in a chapter is whatever the examples above it last called `figure`.
"""

import contextlib
import doctest
import io
import re
from pathlib import Path

DOCS = Path(__file__).parent


def figures():
    found = {}
    for chapter in sorted(DOCS.glob("book/*.md")):
        *parts, _ = re.split(r"\]\(\.\./figures/(\w+)\.svg\)", chapter.read_text("utf-8"))
        names = {}
        for text, picture in zip(parts[::2], parts[1::2]):
            for example in doctest.DocTestParser().get_examples(text):
                if not example.exc_msg:
                    with contextlib.redirect_stdout(io.StringIO()):
                        exec(example.source, names)
            found[picture] = names.pop("figure")
    return found


if __name__ == "__main__":
    for name, figure in figures().items():
        figure.save(DOCS / "figures" / f"{name}.svg")
