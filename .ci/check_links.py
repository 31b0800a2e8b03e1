"""Checks that each relative link of the README and docs leads to a file, and to its heading.

usage: check_links.py [FOLDER_OF_AN_INSTALLED_README]
"""

import re
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(sys.argv[1]).resolve() if sys.argv[1:] else Path(__file__).resolve().parents[1]
CODE_BLOCK = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`\n]*`")
HEADING = re.compile(r"^#+ +(.*?) *$", re.MULTILINE)
LINK = re.compile(r"\]\(([^)\s]+)[^)]*\)")


def prose(page: Path) -> str:
    """The page with empty lines in place of its code blocks."""
    return CODE_BLOCK.sub(lambda block: "\n" * block[0].count("\n"), page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives to the headings. A repeated one gets -1, -2 and so on."""
    names = Counter(re.sub(r"[^\w -]", "", LINK.sub("", heading).lower()).replace(" ", "-")
                    for heading in HEADING.findall(prose(page)))
    return {f"{name}-{n}" if n else name for name, count in names.items() for n in range(count)}


def fault_of(page: Path, link: str) -> str | None:
    parts = urlsplit(link)
    target = (page.parent / unquote(parts.path)).resolve() if parts.path else page
    if not target.is_relative_to(ROOT) or not target.exists():
        return "no such file"
    if parts.fragment and (target.suffix != ".md" or parts.fragment not in anchors(target)):
        return "no such heading"
    return None


def main() -> int:
    checked = faults = 0
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        for number, line in enumerate(prose(page).splitlines(), 1):
            for link in LINK.findall(CODE_SPAN.sub("", line)):
                if urlsplit(link).scheme:
                    continue
                checked += 1
                if fault := fault_of(page, link):
                    faults += 1
                    print(f"{page.relative_to(ROOT)}:{number}: {link}: {fault}")
    print(f"{checked - faults} of {checked} relative links resolve")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
