"""The pages' links lead somewhere, and their figures are those that the package draws."""

import re
from pathlib import Path

from docs.draw_figures import COPY, chapters_for_the_notebook, figures

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]


def test_every_link_leads_to_a_file():
    for page in PAGES:
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), (page.name, link)


def test_the_figures_are_up_to_date():
    saved = {path.stem: path.read_text("utf-8") for path in ROOT.glob("docs/figures/*.svg")}
    assert saved == figures()


def test_the_notebooks_chapters_are_up_to_date():
    assert COPY.read_text("utf-8") == chapters_for_the_notebook()


def test_commands_can_be_pasted_into_any_shell():
    """zsh and cmd take a remark for arguments, and cmd drops a caret that is not in quotes."""
    for page in PAGES:
        for block in re.findall(r"(?s)```sh\n(.*?)```", page.read_text("utf-8")):
            assert not re.search(r"[#^]", re.sub(r'".*?"', "", block)), page.name


def test_no_formula_has_an_escape_that_github_drops():
    for page in PAGES:
        for formula in re.findall(r"(?s)\$\$(.*?)\$\$", page.read_text("utf-8")):
            assert not re.search(r"\\\W", formula), (page.name, formula)
