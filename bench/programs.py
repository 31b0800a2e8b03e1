"""Running the programs that are timed, and naming the machine that they run on."""

import json
import os
import platform
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from figures import Output


def output_of(words: Iterable[object], stdin: bytes = b"") -> bytes:
    """What a command prints. If it fails, this program ends too."""
    command = [str(word) for word in words]
    result = subprocess.run(command, input=stdin, stdout=subprocess.PIPE)
    if result.returncode != 0:
        sys.exit(f"bench: `{' '.join(command)}` failed with status {result.returncode}")
    return result.stdout


def json_from(words: Iterable[object]) -> Output:
    output: Output = json.loads(output_of(words))
    return output


def hardware() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, "
            f"{memory / 2**30:.0f} GiB, {platform.system()}")
