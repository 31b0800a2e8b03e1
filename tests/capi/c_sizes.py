"""Prints the size that a C99 compiler gives each struct of the C API. usage: c_sizes.py COMPILER"""

import subprocess
import sys
import tempfile
from pathlib import Path

import c_header

ROOT = Path(__file__).resolve().parents[2]
INCLUDES = [ROOT / "runtime" / "include", ROOT / "physics" / "include"]


def c_sizes(compiler: str) -> str:
    prints = "".join(f'printf("{struct.name} %zu\\n", sizeof({struct.name}));\n'
                     for struct in c_header.structs())
    source = f"#include <cellstep/cellstep.h>\n#include <stdio.h>\nint main(void) {{{prints}}}\n"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([compiler, "-xc", "-std=c99", "-pedantic-errors", "-Wall", "-Werror",
                        *(f"-I{path}" for path in INCLUDES), "-", "-o", f"{folder}/sizes"],
                       input=source, text=True, check=True)
        return subprocess.check_output([f"{folder}/sizes"], text=True)


if __name__ == "__main__":
    print(c_sizes(sys.argv[1]), end="")
