"""The manual's links lead somewhere, and its generated page is current."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted(ROOT.glob("docs/*.md"))


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def links_in(page):
    return [link for link in re.findall(r"\]\(([^)]+)\)", prose_of(page)) if "://" not in link]


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def is_broken(link, page):
    file, _, anchor = link.partition("#")
    target = page.parent / (file or page.name)
    return not target.exists() or (anchor != "" and anchor not in anchors_in(target))


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [link for link in links_in(page) if is_broken(link, page)] == []


def test_the_check_sees_a_missing_page_and_a_missing_heading():
    assert is_broken("docs/absent.md", ROOT / "README.md") and is_broken("docs/rock.md#absent", ROOT / "README.md")


def test_the_readme_lists_every_page():
    assert set(PAGES) <= {ROOT / link for link in links_in(ROOT / "README.md")}


@pytest.mark.parametrize("script, file", [("reference", "docs/parameters.md"), ("typescript", "web/src/generators.ts")])
def test_what_is_made_from_the_descriptors_is_current(script, file):
    current = subprocess.run([sys.executable, ROOT / f"scripts/{script}.py"], check=True, stdout=subprocess.PIPE).stdout
    assert (ROOT / file).read_bytes() == current, "Run scripts/reference."
