"""What a learner is given: the blanks as a Python file, or as a notebook with the book's chapters.

chapters.md is made from docs/book by `python -m docs.draw_figures`.
"""

import ast
import base64
import contextlib
import functools
import io
import json
import pkgutil
import re

from ..aliases import Any, Iterator
from .calling import PACKAGE, WORKBOOK

Cell = dict[str, Any]
PICTURE = re.compile(r"!\[(.*)\]\(\.\./figures/(\w+)\.svg\)")

ABOUT_THE_EXAMPLES = """The chapters' examples, after `>>>`, import the package's functions under
the very names that you are to write. To try them, use another notebook."""

OWN_DESCENT = f"""from {PACKAGE} import plot_contours, plot_fit

X, y = [[0.5], [1], [1.5], [2], [3]], [2, 2, 4, 4, 7]
try:
    path = [gradient_descent(X, y, 0.3, steps) for steps in range(31)]
except NotImplementedError:
    figure = "Write gradient_descent and the functions that it calls. Then run this cell again."
else:
    lines = {{"after 1 step": path[1], "after 30 steps": path[30]}}
    figure = plot_fit(lines, X, y) + plot_contours(X, y, paths={{"your descent": path}})
figure"""


@functools.cache
def _text(name: str) -> str:
    return (pkgutil.get_data(WORKBOOK, name) or b"").decode().replace("\r\n", "\n")


def as_python() -> str:
    return _text("blanks.txt")


def _blanks() -> dict[str, tuple[int, str]]:
    """The chapter and the text of each function, by its name."""
    found = re.findall(r'(?ms)^(def (\w+).*?"""Chapter (\d+).*?Error$)', as_python())
    return {name: (int(chapter), text) for text, name, chapter in found}


def _chapters() -> list[str]:
    return re.split(r"(?m)^(?=# \d)", _text("chapters.md"))  # the first part is no chapter


def chapter_of(name: str) -> str:
    """Where a function is taught.

    >>> chapter_of("cost")
    'chapter 3, "The cost"'
    """
    number = _blanks()[name][0]
    title = _chapters()[number].split("\n")[0].partition(". ")[2]
    return f'chapter {number}, "{title}"'


def pictures(chapter: str) -> dict[str, str]:
    """The SVG of each picture: whatever the examples above it last called `figure`."""
    import doctest  # it is slow to load, and the checker has no use for it

    *parts, _ = PICTURE.split(chapter)
    names: dict[str, Any] = {}
    found = {}
    for text, picture in zip(parts[::3], parts[2::3]):
        for example in doctest.DocTestParser().get_examples(text):
            if not example.exc_msg:
                with contextlib.redirect_stdout(io.StringIO()):
                    exec(example.source.replace("linreg_pure", PACKAGE), names)
        found[picture] = names.pop("figure").svg
    return found


def _illustrated(chapter: str) -> str:
    """The chapter with its pictures inside it, and without the code that only draws one."""
    drawn = pictures(chapter)

    def image(match: re.Match[str]) -> str:
        data = base64.b64encode(drawn[match[2]].encode()).decode()
        return f'<img alt="{match[1]}" src="data:image/svg+xml;base64,{data}">'

    return PICTURE.sub(image, re.sub(r"(?s)<!--.*?-->\n", "", chapter))


def _prose(text: str) -> Cell:
    return {"cell_type": "markdown", "source": text.strip().splitlines(keepends=True)}


def _code(text: str) -> Cell:
    return {**_prose(text), "cell_type": "code", "execution_count": None, "outputs": []}


def _cells() -> Iterator[Cell]:
    yield _prose(f"# {ast.get_docstring(ast.parse(as_python()))}\n\n{ABOUT_THE_EXAMPLES}")
    yield _code(f"from {WORKBOOK} import check")
    for number, chapter in enumerate(_chapters()[1:], 1):
        yield _prose(_illustrated(chapter))
        for name, (its_chapter, blank) in _blanks().items():
            if its_chapter == number:
                yield _code(f"{blank}\n\n\ncheck({name})")
    yield _prose("# All ten")
    yield _code("check()")
    yield _prose("# Your own descent\n\nThis draws the steps of your code. Try other rates.")
    yield _code(OWN_DESCENT)


def as_notebook() -> str:
    cells = [{**cell, "id": f"cell-{k}", "metadata": {}} for k, cell in enumerate(_cells(), 1)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    about = {"metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps({"cells": cells, **about}, indent=1, ensure_ascii=False) + "\n"
