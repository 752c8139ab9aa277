"""Makes all that is derived from the book: python -m docs.draw_figures

The figures are drawn by the book's own examples. The chapters that have a blank in the workbook
are copied into the package, for its notebook.
"""

import re
from pathlib import Path

from linreg_pure.workbook.handout import pictures

DOCS = Path(__file__).parent
COPY = DOCS.parent / "linreg_pure/workbook/chapters.md"


def figures():
    chapters = [path.read_text("utf-8") for path in sorted(DOCS.glob("book/*.md"))]
    return {name: svg for chapter in chapters for name, svg in pictures(chapter).items()}


def chapters_for_the_notebook():
    """Without links, as no files lie beside a notebook, and with formulas as Jupyter takes them."""
    text = "".join(path.read_text("utf-8") for path in sorted(DOCS.glob("book/0[1-7]*.md")))
    text = re.sub(r"(?m)^Next: .*\n", "", text)
    text = re.sub(r"(?<!!)\[([^][]+)\]\([\w./#-]+\)", r"\1", text)
    text = re.sub(r"(?s)```math\n(.*?)```", r"$$\n\1$$", text)
    return "Made from docs/book by `python -m docs.draw_figures`. Edit it there.\n\n" + text


if __name__ == "__main__":
    for name, svg in figures().items():
        (DOCS / "figures" / f"{name}.svg").write_bytes(svg.encode())
    COPY.write_bytes(chapters_for_the_notebook().encode())
