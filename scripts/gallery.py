"""Remakes the manual's pictures in docs/gallery, or those named, with the `tafoni` on the path, in the current folder.

A picture comes from the command that stands under it in the manual, or from its entry in docs/gallery/sheets.toml.
"""

import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

ROOT = Path(__file__).parents[1]
GALLERY = ROOT / "docs/gallery"
WIDTH = 1280
GAP = 4
LABEL_HEIGHT = 28
# As in: ![Caption](gallery/NAME.jpg)<br>`tafoni ... -o NAME.png`
CAPTIONED_PICTURE = re.compile(r"gallery/([\w-]+)\.jpg\)<br>`(tafoni [^`]+)`")


def run(command: str) -> None:
    print(command, file=sys.stderr)
    subprocess.run([*shlex.split(command), "--quiet"], check=True)


def rendered(command: str) -> Image.Image:
    """The picture that the command's last word names, as in `-o look.png` or `-o eye=look.png`."""
    run(command)
    picture = Image.open(re.split("[ =]", command)[-1])
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda value: value / 257).convert("L")
    return picture.convert("RGB")


def expanded(cell: str) -> list[str]:
    """Turns `--age {1 2}` into `--age 1` and `--age 2`."""
    values = re.search(r"\{(.+)\}", cell)
    return [cell.replace(values[0], value) for value in values[1].split()] if values else [cell]


def fitted(picture: Image.Image, width: int, height: int) -> Image.Image:
    """All of the picture, with its edges drawn out to fill the cell."""
    inner = ImageOps.contain(picture, (width, height), Image.Resampling.LANCZOS)
    margins = [(spare // 2, spare - spare // 2) for spare in (height - inner.height, width - inner.width, 0)]
    return Image.fromarray(np.pad(np.asarray(inner), margins, mode="edge"))


def sheet(entry: dict[str, Any]) -> Image.Image:
    cells = [flags for cell in entry["cells"] for flags in expanded(cell)]
    columns = entry.get("columns", 3)
    width = (WIDTH + GAP) // columns - GAP
    height = round(width / entry.get("aspect", 16 / 9))
    rows = -(-len(cells) // columns)
    page = Image.new("RGB", (WIDTH, rows * (height + LABEL_HEIGHT)), "#202226")
    font = ImageFont.truetype("DejaVuSansMono.ttf", 15)
    for index, flags in enumerate(cells):
        picture = rendered(f"tafoni {entry['command']} " + entry.get("cell", "{} -o preview=cell.png").format(flags))
        left, top = index % columns * (width + GAP), index // columns * (height + LABEL_HEIGHT)
        page.paste(fitted(picture, width, height), (left, top))
        ImageDraw.Draw(page).text((left + 6, top + height + 5), flags.split(" --set ")[0], "#e8e8e8", font)
    return page


def save(name: str, picture: Image.Image) -> None:
    picture.thumbnail((WIDTH, 4 * WIDTH), Image.Resampling.LANCZOS)
    picture.save(GALLERY / f"{name}.jpg", quality=82, optimize=True, progressive=True)


def write_walkthroughs_recipes() -> None:
    """Saves the recipes that the walkthroughs have their readers save."""
    game = (ROOT / "docs/walkthrough-game.md").read_text()
    Path("world.toml").write_text(re.findall(r"```toml\n(.+?)```", game, re.DOTALL)[0])
    if Path("N44W072.hgt").exists():
        run(re.findall(r"tafoni .+ -o notch\.toml", (ROOT / "docs/walkthrough-dem.md").read_text())[0])


def main(names: list[str]) -> None:
    write_walkthroughs_recipes()
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    commands = dict(found for page in pages for found in CAPTIONED_PICTURE.findall(page.read_text()))
    sheets = tomllib.loads((GALLERY / "sheets.toml").read_text())
    for name in names or [*commands, *sheets]:
        save(name, sheet(sheets[name]) if name in sheets else rendered(commands[name]))


if __name__ == "__main__":
    main(sys.argv[1:])
