"""Opens the pages of `cellstep view` in headless Chromium, and uses them as a person would.

Usage: browser_test.py PROGRAM [UNITTEST_ARGUMENT...]
This runs every *_test.py beside it; `-k WORD` picks tests by name.
"""

import sys
import unittest
from pathlib import Path

from page_case import PageCase

if __name__ == "__main__":
    PageCase.program = Path(sys.argv[1]).resolve()
    folder = str(Path(__file__).resolve().parent)
    unittest.main(None, argv=[sys.argv[0], "discover", "-s", folder, "-p", "*_test.py",
                              *sys.argv[2:]])
