"""Runs the workloads on cellstep and on Jolt in turn, saves the figures, and prints the report."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from figures import ENGINES, Case, Figures, Output, Sizes
from tables import report

QUICK = Sizes(field=1000, siege=200, ticks=90, peer_ticks=75)


def plan(sizes: Sizes, engines: list[str]) -> list[Case]:
    """Every case. Those that a ratio compares are neighbours, so they meet the same noise."""
    field = Case("field", sizes.field, sizes.ticks)
    siege = Case("siege", sizes.siege, sizes.ticks)
    cases = [replace(field, threads=1), field]
    cases += [replace(field, workload=name) for name in ("churn", "dungeon", "hub", "idle")]
    cases += [replace(field, objects=10 * sizes.field), replace(siege, threads=1)]
    cases += [replace(siege, engine=engine) for engine in engines]
    cases += [replace(field, profile=True), replace(siege, profile=True)]
    for percent in (1, 3, 10, 30, 100, 300, 1000):
        cases += [Case("field", sizes.field * percent // 100, sizes.peer_ticks, engine)
                  for engine in (engines if percent <= 100 else ["cellstep"])]
    return cases


def rounds_of(case: Case, sizes: Sizes) -> range:
    """The rounds in which a case runs: all, or the middle one if it is long enough to be steady."""
    is_long = case.objects > sizes.field if case.engine == "cellstep" else case.workload == "field"
    middle = sizes.repeats // 2
    return range(middle, middle + 1) if is_long else range(sizes.repeats)


def run(case: Case, cellstep: Path, jolt: Path | None) -> Output:
    if case.engine == "cellstep":
        words = [cellstep, "run", "--json", "--workload", case.workload, "--objects", case.objects,
                 "--threads", case.threads, "--ticks", case.ticks]
        words += ["--profile", os.devnull] if case.profile else []
    else:
        words = [jolt, case.workload, case.engine, case.objects, case.threads, case.ticks]
    command = [str(word) for word in words]
    result = subprocess.run(command, stdout=subprocess.PIPE)
    if result.returncode != 0:
        sys.exit(f"bench: `{' '.join(command)}` failed with status {result.returncode}")
    output: Output = json.loads(result.stdout)
    return output


def hardware() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, "
            f"{memory / 2**30:.0f} GiB, {platform.system()}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--jolt", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--quick", action="store_true", help="tiny scenes, to try the set-up")
    parser.add_argument("--no-jolt", action="store_true", help="leave out the peer")
    arguments = parser.parse_args()
    jolt = None if arguments.no_jolt else arguments.jolt
    sizes = QUICK if arguments.quick else Sizes()

    cases = plan(sizes, list(ENGINES) if jolt else ["cellstep"])
    figures = Figures(hardware(), sizes, {case: [] for case in cases})
    turns = [case for round_ in range(sizes.repeats)
             for case in cases if round_ in rounds_of(case, sizes)]
    for number, case in enumerate(turns, 1):
        output = run(case, arguments.build / "release" / "cellstep", jolt)
        figures.runs[case].append(output)
        print(f"[{number}/{len(turns)}] {case.engine} {case.workload} {case.objects} "
              f"on {case.threads}: {output['mean_ms']:.3f} ms", file=sys.stderr)

    saved = arguments.build / ("bench-quick.json" if arguments.quick else "bench.json")
    figures.save(saved)
    print(report(figures))
    print(f"bench: the raw figures are in {saved}", file=sys.stderr)
    if not arguments.jolt:
        print("bench: to compare with Jolt Physics, first run ./dev jolt", file=sys.stderr)


if __name__ == "__main__":
    main()
