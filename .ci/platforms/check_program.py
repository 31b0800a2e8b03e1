"""Checks another platform's program against the pinned hashes, and against x86-64 Linux's program.

usage: check_program.py NATIVE_PROGRAM COMMAND...
COMMAND runs the other program, and its paths must be absolute.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

TESTS = Path(__file__).resolve().parents[2] / "tests"
NATIVE = [str(Path(sys.argv[1]).resolve())]
OTHER = sys.argv[2:]
SCENARIO = TESTS / "conformance/cases/chase-and-stick.json"
SHARD = ["--workload", "shard", "--objects", "500", "--animated"]


def run(program: list[str], *arguments: str | Path, given: bytes = b"") -> bytes:
    words = [*program, *map(str, arguments)]
    result = subprocess.run(words, input=given, capture_output=True, timeout=600)
    if result.returncode != 0:
        raise AssertionError(f"{words} gave {result.returncode}: {result.stderr!r}")
    return result.stdout


def summary(program: list[str], *arguments: str | Path) -> Any:
    return json.loads(run(program, *arguments, "--json"))


class OtherPlatform(unittest.TestCase):
    def setUp(self) -> None:
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))

    def test_gives_the_pinned_hashes(self) -> None:
        table = (TESTS / "runtime/pinned_hash_test.cpp").read_text()
        pinned = dict(re.findall(r"^(\w+) +([0-9a-f]{16})$", table, re.MULTILINE))
        self.assertIn("shard", pinned)
        flags = ["--objects", "1000", "--ticks", "150", "--threads", "2"]
        self.assertEqual(pinned, {name: summary(OTHER, "run", "--workload", name, *flags)["hash"]
                                  for name in pinned})

    def test_each_replays_the_others_recording(self) -> None:
        for writer, reader in (NATIVE, OTHER), (OTHER, NATIVE):
            recorded = summary(writer, "run", *SHARD, "--ticks", "60", "--record", "run.log")
            self.assertEqual(recorded["hash"], summary(reader, "replay", "run.log")["hash"])

    def test_replays_the_recordings_of_every_release(self) -> None:
        recordings = sorted(TESTS.glob("storage/samples/version?.log"))
        self.assertTrue(recordings)
        for log in recordings:
            self.assertEqual(summary(NATIVE, "replay", log)["hash"],
                             summary(OTHER, "replay", log)["hash"])

    def test_each_goes_on_from_the_others_snapshot(self) -> None:
        whole = summary(NATIVE, "run", *SHARD, "--ticks", "40")
        name = "Dereth \N{SNOWMAN}.snap"  # in no code page, and saved over the second time
        for writer, reader in (NATIVE, OTHER), (OTHER, NATIVE):
            Path(name).write_text("old")
            run(writer, "run", *SHARD, "--ticks", "20", "--save", name)
            resumed = summary(reader, "run", *SHARD, "--ticks", "40", "--restore", name)
            self.assertEqual(whole["hash"], resumed["hash"])
            self.assertGreater(resumed["peak_rss_bytes"], 1 << 20)
            self.assertEqual([name], os.listdir())

    # Every pair overlaps, which fills the arrays that are sized by the width of a vector.
    def test_moves_a_pile_alike(self) -> None:
        pile = json.loads(SCENARIO.read_text())
        ids = range(1, 129)
        pile["objects"] = [{**pile["objects"][0], "id": n, "ethereal": True} for n in ids]
        pile["commands"] = [{**pile["commands"][0], "object": n} for n in ids]
        Path("pile.json").write_text(json.dumps(pile))
        native, other = (summary(program, "run", "pile.json", "--ticks", "5")
                         for program in (NATIVE, OTHER))
        self.assertEqual((len(ids), native["hash"]), (other["objects"], other["hash"]))

    def test_pipes_carry_the_same_bytes(self) -> None:
        scenario = SCENARIO.read_text().replace("Catch", "\u0a0d\u1a1a").encode("utf-16")
        self.assertEqual(run(NATIVE, "run", SCENARIO, "--trace", "-"),
                         run(OTHER, "run", "-", "--trace", "-", given=scenario))

    def test_reads_the_data_files_alike(self) -> None:
        os.symlink(TESTS / "dat/made-up-world", "\N{SNOWMAN}")
        export = ["dat", "export", "\N{SNOWMAN}", "--landblock", "0x8C61", "-o", "-"]
        self.assertEqual(run(NATIVE, *export), run(OTHER, *export))

    def test_a_failed_run_leaves_the_old_file(self) -> None:
        Path("trace").write_text("old")
        result = subprocess.run(
            [*OTHER, "run", str(SCENARIO), "--trace", "trace", "--record", "absent/run.log"],
            stdin=subprocess.DEVNULL, capture_output=True, timeout=600)
        self.assertEqual(1, result.returncode)
        self.assertIn(b"absent/run.log: cannot write", result.stderr)
        self.assertEqual((["trace"], "old"), (os.listdir(), Path("trace").read_text()))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
