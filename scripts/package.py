"""Packs the build of one system as an archive, a wheel and a Blender extension, that for the web as an npm
package and the site's licences, or two systems' as the Godot add-on. scripts/package runs it.
"""

import json
import re
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ROOT / "build/packages"
VERSION = re.findall(r"project\(tafoni VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


@dataclass(frozen=True)
class System:
    name: str
    wheel_tag: str
    archive_format: str
    library: str
    """The C library, in the build and in the archive."""
    gdal: str
    """A pattern for GDAL's library, among those that scripts/libraries built."""
    runtime_licenses: dict[str, str]
    """Those of what the compiler adds to a program."""

    @property
    def build(self) -> Path:
        return ROOT / "build" / self.name

    @property
    def libraries(self) -> Path:
        return ROOT / "build/libraries" / self.name / "root"


GCC_LICENSE = {"gcc": "/usr/share/doc/libgcc-s1/copyright"}
SYSTEMS = {
    "linux": System("linux", "manylinux_2_28_x86_64", "gztar", "lib/libtafoni.so.1", "lib/libtafoni-gdal.so.??",
                    GCC_LICENSE),
    "windows": System("windows", "win_amd64", "zip", "bin/tafoni.dll", "bin/*tafoni-gdal*.dll",
                      {**GCC_LICENSE, "mingw-w64": "/usr/share/doc/mingw-w64-common/copyright"}),
}


def copy_into(folder: Path, files: Iterable[Path]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder)


def add_binary(system: System, source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    strip = "x86_64-w64-mingw32-strip" if system.name == "windows" else "strip"
    subprocess.run([strip, source, "-o", destination], check=True)
    if system.name == "linux":
        # Where GDAL is sought. No folder of the machine that built it may stay.
        folder = "$ORIGIN/../lib" if destination.parent.name == "bin" else "$ORIGIN"
        subprocess.run(["patchelf", "--set-rpath", folder, destination], check=True)


def add_libraries(system: System, destination: Path) -> None:
    """Puts the C library at `destination`, and GDAL beside it."""
    gdal, = system.libraries.glob(system.gdal)
    add_binary(system, system.build / system.library, destination)
    add_binary(system, gdal, destination.with_name(gdal.name))


def add_licenses(target: str, runtime_licenses: Mapping[str, str | Path], folder: Path) -> None:
    notices = sorted(ROOT.glob(f"build/libraries/{target}/root/licenses/*.txt"))
    copy_into(folder, [ROOT / "LICENSE"])
    copy_into(folder / "licenses", notices)
    for name, path in runtime_licenses.items():
        shutil.copy(path, folder / f"licenses/{name}.txt")
    shutil.copytree("/usr/share/common-licenses", folder / "licenses/common-licenses")
    changelogs = (ROOT / f"build/libraries/sources/{notice.stem}/debian/changelog" for notice in notices)
    versions = (" ".join(changelog.read_text(errors="replace").split(maxsplit=2)[:2]) for changelog in changelogs)
    (folder / "licenses/README.txt").write_text(
        "Tafoni holds these libraries, built unchanged from Debian's source packages of these versions.\n"
        "Each notice is Debian's, and the full texts that it names are in common-licenses.\n\n"
        + "".join(f"{version}\n" for version in versions))


def add_python_package(system: System, folder: Path) -> None:
    copy_into(folder, [*ROOT.glob("python/tafoni/*.py"), ROOT / "python/tafoni/py.typed"])
    add_libraries(system, folder / Path(system.library).name.removesuffix(".1"))


def pack_archive(system: System, stage: Path) -> None:
    folder = stage / f"tafoni-{VERSION}-{system.name}-x64"
    for program in ("tafoni", "tafoni-view"):
        name = f"bin/{program}.exe" if system.name == "windows" else f"bin/{program}"
        add_binary(system, system.build / name, folder / name)
    add_libraries(system, folder / system.library)
    if system.name == "windows":
        copy_into(folder / "lib", [system.build / "lib/libtafoni.dll.a", system.build / "lib/tafoni.def"])
    else:
        (folder / "lib/libtafoni.so").symlink_to("libtafoni.so.1")
    copy_into(folder / "include", [ROOT / "include/tafoni.h"])
    copy_into(folder, [ROOT / "README.md", ROOT / "CHANGELOG.md"])
    for name in ("docs", "examples"):
        shutil.copytree(ROOT / name, folder / name)
    add_licenses(system.name, system.runtime_licenses, folder)
    shutil.make_archive(str(PACKAGES / folder.name), system.archive_format, stage, folder.name, owner="root",
                        group="root")


def wheel_metadata() -> str:
    extras = PROJECT["optional-dependencies"]
    fields = [("Metadata-Version", "2.1"), ("Name", PROJECT["name"]), ("Version", VERSION),
              ("Summary", PROJECT["description"]), ("License", "MIT"), ("Requires-Python", PROJECT["requires-python"]),
              *(("Classifier", own) for own in PROJECT["classifiers"]),
              *(("Requires-Dist", own) for own in PROJECT["dependencies"]),
              *(("Provides-Extra", extra) for extra in extras),
              *(("Requires-Dist", f'{own}; extra == "{extra}"') for extra in extras for own in extras[extra]),
              ("Description-Content-Type", "text/markdown")]
    return "".join(f"{name}: {value}\n" for name, value in fields) + "\n" + (ROOT / "README.md").read_text()


def write_readme(page: str, folder: Path) -> None:
    """Copies a page of the manual, without the pictures and links that would need the rest."""
    text = re.sub(r"!\[[^\]]*\]\([^)]*\)\n*", "", (ROOT / "docs" / page).read_text())
    (folder / "README.md").write_text(re.sub(r"\[([^\]]+)\]\((?!#|https:)[^)]*\)", r"\1", text))


def pack_wheel(system: System, stage: Path) -> None:
    add_python_package(system, stage / "tafoni")
    info = stage / f"tafoni-{VERSION}.dist-info"
    add_licenses(system.name, system.runtime_licenses, info)
    (info / "METADATA").write_text(wheel_metadata())
    # The library is loaded by ctypes, so one wheel suits every Python.
    (info / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: tafoni\nRoot-Is-Purelib: false\nTag: py3-none-{system.wheel_tag}\n")
    subprocess.run([sys.executable, "-m", "wheel", "pack", stage, "--dest-dir", PACKAGES], check=True,
                   stdout=subprocess.DEVNULL)


def pack_extension(system: System, stage: Path) -> None:
    source, platform = ROOT / "python/tafoni_blender", f"{system.name}-x64"
    copy_into(stage, source.glob("*.py"))
    add_python_package(system, stage / "tafoni")
    add_licenses(system.name, system.runtime_licenses, stage)
    manifest = Template((source / "blender_manifest.toml").read_text().split("\n", 1)[1])
    (stage / "blender_manifest.toml").write_text(manifest.substitute(version=VERSION, platform=platform))
    shutil.make_archive(str(PACKAGES / f"tafoni-{VERSION}-blender-{platform}"), "zip", stage)


def emscripten_licenses() -> dict[str, Path]:
    emscripten, = ROOT.glob("build/libraries/web/compiler/lib/emscripten-*")
    return {"emscripten": emscripten / "LICENSE", "libc++": emscripten / "system/lib/libcxx/LICENSE.TXT",
            "musl": emscripten / "system/lib/libc/musl/COPYRIGHT"}


def add_site_licenses(stage: Path) -> None:
    """As one file, since a plain file host lists no folders."""
    scripts = {name: next(ROOT.glob(f"web/node_modules/{name}/LICEN[CS]E"))
               for name in ("fflate", "idb-keyval", "lit-html")}
    add_licenses("web", {**emscripten_licenses(), **scripts}, stage)
    files = sorted(file for file in stage.rglob("*") if file.is_file())
    (PACKAGES / "site/licenses.txt").write_bytes(
        b"".join(f"==== {file.relative_to(stage)} ====\n\n".encode() + file.read_bytes() + b"\n" for file in files))


def pack_npm(stage: Path) -> None:
    manifest = json.loads((ROOT / "web/package.json").read_text())
    del manifest["devDependencies"], manifest["prettier"]
    (stage / "package.json").write_text(json.dumps({**manifest, "version": VERSION}, indent=2) + "\n")
    for name in ("dist", "examples"):
        shutil.copytree(ROOT / "web" / name, stage / name)
    write_readme("javascript.md", stage)
    add_licenses("web", emscripten_licenses(), stage)
    subprocess.run(["npm", "pack", "--silent", "--pack-destination", PACKAGES], cwd=stage, check=True,
                   stdout=subprocess.DEVNULL)


def godot_dependencies(system: System, folder: Path) -> str:
    """Copies the native libraries into the add-on's `folder`. Gives the line that has Godot export those it loads."""
    binaries = folder / "bin" / system.name
    add_libraries(system, binaries / Path(system.library).name)
    loaded = ", ".join(f'"{file.relative_to(folder)}": ""' for file in sorted(binaries.iterdir()))
    extension, = system.build.glob("lib/tafoni_godot.[ds][lo]*")
    add_binary(system, extension, binaries / extension.name)
    add_licenses(system.name, system.runtime_licenses, folder / "licenses" / system.name)
    return f"{system.name}.x86_64 = {{ {loaded} }}\n"


def pack_godot(stage: Path) -> None:
    folder = stage / "addons/tafoni"
    shutil.copytree(ROOT / "godot/addons/tafoni", folder)
    write_readme("godot.md", folder)
    (folder / "plugin.cfg").write_text(Template((folder / "plugin.cfg").read_text()).substitute(version=VERSION))
    dependencies = "".join(godot_dependencies(system, folder) for system in SYSTEMS.values())
    manifest = folder / "tafoni.gdextension"
    manifest.write_text(Template(manifest.read_text()).substitute(dependencies=dependencies))
    shutil.make_archive(str(PACKAGES / f"tafoni-{VERSION}-godot"), "zip", stage)


def main(target: str) -> None:
    PACKAGES.mkdir(exist_ok=True)
    start = time.time()
    desktop = (pack_archive, pack_wheel, pack_extension)
    others: dict[str, list[Callable[[Path], None]]] = {"web": [pack_npm, add_site_licenses], "godot": [pack_godot]}
    packs = others.get(target) or [partial(pack, SYSTEMS[target]) for pack in desktop]
    for pack in packs:
        with TemporaryDirectory() as stage:
            pack(Path(stage))
    for file in sorted(PACKAGES.iterdir()):
        if file.stat().st_mtime >= start:
            size = sum(own.stat().st_size for own in (file, *file.rglob("*")))
            print(f"{file.relative_to(ROOT)}: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(sys.argv[1])
