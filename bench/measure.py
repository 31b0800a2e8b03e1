"""Runs the workloads on cellstep and on Jolt in turn, saves the figures, and prints the report."""

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path

from figures import ENGINES, QUICK, Case, Figures, Output, Sizes
from programs import hardware, json_from
from tables import report


def plan(sizes: Sizes, engines: list[str]) -> list[Case]:
    """Every case. Those that a ratio compares are neighbours, so they meet the same noise."""
    shard = Case("shard", sizes.field, sizes.ticks)
    field = Case("field", sizes.field, sizes.ticks)
    siege = Case("siege", sizes.siege, sizes.ticks)
    cases = [replace(shard, threads=1), shard, replace(shard, full_featured=True)]
    for case in (field, siege):
        cases += [replace(case, threads=1), *(replace(case, engine=engine) for engine in engines)]
    cases += [replace(field, workload=name) for name in ("churn", "dungeon", "hub", "idle")]
    cases += [replace(case, profile=True) for case in (shard, field, siege)]
    cases += [replace(field, objects=sizes.field // part, engine=engine)
              for part in (100, 10) for engine in engines]
    return [*cases, replace(field, objects=10 * sizes.field)]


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
        words += ["--animated", "--track-changes"] if case.full_featured else []
    else:
        words = [jolt, case.workload, case.engine, case.objects, case.threads, case.ticks]
    return json_from(words)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__,
                                     epilog="See also ./dev bench --against COMMIT --help.")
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
