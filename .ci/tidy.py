"""Runs clang-tidy on a build's units, skipping those that were clean with the same contents.

A unit is usually a unity group, so large headers are parsed once for many sources.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONFIG = ROOT / ".clang-tidy"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cellstep" / "tidy"


@dataclass(frozen=True)
class Unit:
    """An entry of compile_commands.json."""

    directory: str
    command: str
    file: str


def portable(text: bytes) -> bytes:
    """Drops the checkout's path, so that checkouts in different folders share results."""
    return text.replace(bytes(ROOT), b"")


@functools.cache
def digest(path: Path) -> bytes:
    return hashlib.sha256(portable(bytes(path) + path.read_bytes())).digest()


@functools.cache
def tidy_version() -> bytes:
    return subprocess.check_output(["clang-tidy", "--version"])


def inputs(unit: Unit) -> list[Path]:
    """Every file that the unit reads. One that is missing is left for clang-tidy to report."""
    words = shlex.split(unit.command)
    output = words.index("-o")
    del words[output:output + 2]
    rule = subprocess.run([*words, "-M", "-MG", "-w"], cwd=unit.directory, text=True,
                          stdout=subprocess.PIPE, check=True).stdout
    paths = [Path(unit.directory, name) for name in shlex.split(rule.replace("\\\n", " "))[1:]]
    return [path for path in paths if path.exists()]


def stamp(unit: Unit) -> Path:
    """The file whose presence says that exactly this input was found clean."""
    key = hashlib.sha256(tidy_version() + portable(unit.command.encode()))
    for path in [CONFIG, *inputs(unit)]:
        key.update(digest(path))
    return CACHE / key.hexdigest()


def check(build: Path, unit: Unit) -> bool:
    clean = stamp(unit)
    if clean.exists():
        return True
    result = subprocess.run(
        ["clang-tidy", "--quiet", f"--config-file={CONFIG}", f"-p={build}", unit.file],
        text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != 0:
        print(f"{unit.file}:\n{result.stdout}", flush=True)
        return False
    clean.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder that was configured for clang")
    parser.add_argument("pattern", nargs="?", default="", help="check only units that match it")
    arguments = parser.parse_args()
    entries = json.loads((arguments.build / "compile_commands.json").read_text())
    units = [Unit(entry["directory"], entry["command"], entry["file"])
             for entry in entries if re.search(arguments.pattern, entry["file"])]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(functools.partial(check, arguments.build), units))
    print(f"clang-tidy: {sum(results)} of {len(units)} units are clean")
    return 0 if units and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
