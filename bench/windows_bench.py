"""Times the Windows command line under Wine against this machine's own. scripts/bench windows runs it."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

BUILD = Path(__file__).resolve().parents[1] / "build"
NATIVE = [str(BUILD / "bench/bin/tafoni")]
WINDOWS = ["wine", str(BUILD / "windows/bin/tafoni.exe")]
ROUNDS = 5
CASES = {
    "Eroded terrain, 4097² at 32 m": "terrain --samples 4097 --spacing 32 --origin=-116992,-218368 -o a.r32",
    "Eroded terrain, 4097² at 1 m": "terrain --samples 4097 --spacing 1 --origin=-116992,-218368 -o a.r32",
    "200 rocks' meshes": "rock --count 200 --pixels 0 -o a.glb",
    "4 rocks with maps": "rock --count 4 -o a.glb",
}


def seconds_of(command: list[str]) -> float:
    # In memory, so that the disk is not timed.
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        start = time.perf_counter()
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start


def main() -> None:
    os.environ.update(WINEPREFIX=str(BUILD / "wine"), WINEDEBUG="-all")
    (BUILD / "wine").mkdir(exist_ok=True)
    # Wine's own start is not timed either.
    for command in (["wineserver", "--persistent=30"], ["wine", "wineboot"]):
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    print("| Work | Threads | Native, s | Windows, s | Ratio |\n|---|---|---|---|---|")
    for name, words in CASES.items():
        for threads in ("1", "2"):
            flags = [*words.split(), "--threads", threads, "--quiet"]
            rounds = [[seconds_of(program + flags) for program in (NATIVE, WINDOWS)] for _ in range(ROUNDS)]
            native, windows = (min(times[side] for times in rounds) for side in (0, 1))
            print(f"| {name} | {threads} | {native:.2f} | {windows:.2f} | {windows / native:.2f} |", flush=True)


if __name__ == "__main__":
    main()
