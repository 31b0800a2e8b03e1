"""Checks that each C++, C or C# block of the README and docs is an excerpt of code that tests run.

Indentation and blank lines do not count. A line `// ...` stands for any number of lines.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Every source below these folders is built into a program that CTest or .ci/run starts.
RUN_FOLDERS = ["runtime/examples", "tests"]
SUFFIXES = {"cpp": (".cpp", ".hpp"), "c++": (".cpp", ".hpp"), "cxx": (".cpp", ".hpp"),
            "c": (".c",), "csharp": (".cs",), "cs": (".cs",), "c#": (".cs",)}
BLOCK = re.compile(r"^ *```(\S*)[^\n]*\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def bare(code: str) -> str:
    """The lines that hold something, each between two newlines."""
    return "".join(f"\n{line.strip()}\n" for line in code.splitlines() if line.strip())


def is_excerpt(block: str, source: str) -> bool:
    position = 0
    for piece in bare(block).split(bare("// ...")):
        position = source.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return True


def main() -> int:
    sources = [(path.suffix, bare(path.read_text()))
               for folder in RUN_FOLDERS for path in (ROOT / folder).rglob("*")
               if any(path.suffix in suffixes for suffixes in SUFFIXES.values())]
    checked = faults = 0
    for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]:
        text = page.read_text()
        for block in BLOCK.finditer(text):
            suffixes = SUFFIXES.get(block[1].lower())
            if suffixes is None:
                continue
            checked += 1
            if not any(suffix in suffixes and is_excerpt(block[2], source)
                       for suffix, source in sources):
                faults += 1
                line = text.count("\n", 0, block.start()) + 1
                print(f"{page.relative_to(ROOT)}:{line}: this block is not an excerpt of a file in"
                      f" {' or '.join(RUN_FOLDERS)}")
    print(f"{checked - faults} of {checked} blocks are excerpts")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
