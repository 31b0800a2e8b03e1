"""Checks that folders include one way: each may include only itself and those listed before it."""
import re
import sys
from pathlib import Path

# A folder that is in no list is an error, so that a new one is given its place.
LAYERS = [
    "physics/include", "physics/math", "physics/space", "physics/state", "physics/animation",
    "physics/managers", "physics/collision", "physics/queries", "physics/placement",
    "physics/camera", "physics/step", "physics/fast_path",
    "jobs",
    "runtime/include", "runtime/common",
    "runtime/core/state", "runtime/core/commands", "runtime/core/visibility", "runtime/core/tick",
    "runtime/core/storage", "runtime/core/api",
    "runtime/dat", "runtime/streamer", "runtime/capi",
    "runtime/formats/text", "runtime/formats/scenario", "runtime/formats/workloads",
    "runtime/formats/import", "runtime/formats/report",
    "runtime/viewer", "runtime/cli", "runtime/examples",
]
SOURCES = {".c", ".cpp", ".h", ".hpp", ".inl"}


def layer_of(path: str) -> int:
    return next((n for n, layer in enumerate(LAYERS) if path.startswith(layer + "/")), -1)


def main(root: Path) -> int:
    files = sorted(path.relative_to(root).as_posix() for top in ("jobs", "physics", "runtime")
                   for path in (root / top).rglob("*") if path.suffix in SOURCES)
    faults = [f"{file}: its folder has no place in .ci/layers.py"
              for file in files if layer_of(file) < 0]
    for file in files:
        text = (root / file).read_text()
        for include in re.finditer(r'^#include "([^"]+)"', text, re.MULTILINE):
            name = include[1]
            # Of several files with this name, the compiler may take any, so the lowest counts.
            layers = [layer_of(other) for other in files if other.endswith("/" + name)]
            if ".." in name or min(layers, default=0) > layer_of(file):
                line = text.count("\n", 0, include.start()) + 1
                faults.append(f"{file}:{line}: {name} is in a later folder")
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(__file__).resolve().parents[1]))
