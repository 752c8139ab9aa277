"""The pages' links lead somewhere, and their figures are those that the package draws."""

import re
from pathlib import Path

from docs.draw_figures import figures

ROOT = Path(__file__).parents[1]


def test_every_link_leads_to_a_file():
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), (page.name, link)


def test_the_figures_are_up_to_date():
    saved = {path.stem: path.read_text("utf-8") for path in ROOT.glob("docs/figures/*.svg")}
    assert saved == {name: figure.svg for name, figure in figures().items()}
