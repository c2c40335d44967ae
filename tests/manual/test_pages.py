"""The manual's links lead somewhere, and its generated page is current."""

import re
import subprocess
import sys
import tomllib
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


def test_every_picture_is_shown_and_all_take_under_12_mb():
    pictures = set(ROOT.glob("docs/gallery/*.jpg"))
    assert pictures <= {page.parent / link for page in [ROOT / "README.md", *PAGES] for link in links_in(page)}
    assert sum(picture.stat().st_size for picture in pictures) < 12e6


@pytest.mark.parametrize("folder", sorted(ROOT.glob("presets/*")), ids=lambda folder: folder.name)
def test_every_preset_is_on_a_sheet(folder):
    sheets = tomllib.loads((ROOT / "docs/gallery/sheets.toml").read_text())
    cells = sheets[f"{folder.name}-presets"]["cells"] + sheets["ground-textures"]["cells"] * (folder.name == "fill")
    assert {preset.stem for preset in folder.glob("*.toml")} <= set(re.findall(r"[\w-]+", " ".join(cells)))


def test_the_walkthrough_quotes_its_example():
    [quoted] = re.findall(r"```toml\n(.+?)```", (ROOT / "docs/walkthrough-level.md").read_text(), re.DOTALL)
    assert quoted in (ROOT / "examples/level/level.toml").read_text()


def test_the_readme_lists_every_page():
    assert set(PAGES) <= {ROOT / link for link in links_in(ROOT / "README.md")}


@pytest.mark.parametrize("script, file", [("reference", "docs/parameters.md"), ("typescript", "web/src/generators.ts")])
def test_what_is_made_from_the_descriptors_is_current(script, file):
    current = subprocess.run([sys.executable, ROOT / f"scripts/{script}.py"], check=True, stdout=subprocess.PIPE).stdout
    assert (ROOT / file).read_bytes() == current, "Run scripts/reference."
