"""Checks that the table of limits has each constant of the header, with its value, and no other."""
import re
import sys
from pathlib import Path

UNITS = {"": 1, " KiB": 2**10, " MiB": 2**20, " GiB": 2**30}


def value_of(expression: str) -> float:
    """Evaluates a C++ literal, or one shifted by another."""
    number, _, shift = re.sub(r"['ULF ]", "", expression).partition("<<")
    return float(number) * (1 << int(shift or 0))


def main(header: Path, page: Path) -> int:
    constants = re.findall(r"constexpr \S+ (\w+) =\s+([^;]+);", header.read_text())
    declared = {name: value_of(expression) for name, expression in constants}
    rows = re.findall(r"^\| `(\w+)` \| ([\d,.]+)( [KMG]iB)?", page.read_text(), re.MULTILINE)
    listed = {name: float(number.replace(",", "")) * UNITS[unit] for name, number, unit in rows}
    wrong = [name for name in declared | listed if declared.get(name) != listed.get(name)]
    for name in wrong:
        print(f"{name} is {declared.get(name)} in {header}, but {listed.get(name)} in {page}")
    return 1 if wrong or not declared else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
