"""Times this tree's program and another commit's in interleaved pairs, and prints the ratios."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from figures import QUICK, WARM_UP_TICKS, Case, Output, Sizes
from programs import hardware, json_from, output_of
from tables import figure, paragraph, table

ROOT = Path(__file__).resolve().parent.parent
THREADS = 2


@dataclass(frozen=True)
class Scene:
    """One scene, as the start of a command line for each program."""

    title: str
    ours: list[object]
    theirs: list[object]


def build_commit(commit: str, folder: Path) -> Path:
    """Returns the commit's program. A commit never changes, so it is built only once."""
    build = folder / "build" / "release"
    program = build / "cellstep"
    if program.exists():
        return program
    print(f"bench: building {commit[:7]} in {folder}", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    output_of(["tar", "-x", "-C", folder], stdin=output_of(["git", "-C", ROOT, "archive", commit]))
    output_of(["cmake", "-S", folder, "--preset", "release", "--log-level=WARNING",
               "-DCELLSTEP_TESTS=OFF", "-DCELLSTEP_BENCH=OFF"])
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    command = ["cmake", "--build", str(build), "--parallel", jobs, "--target", "cellstep_cli"]
    if subprocess.run(command, stdout=sys.stderr).returncode != 0:
        sys.exit(f"bench: {commit[:7]} does not build")
    return program


def has_workload(program: Path, name: str) -> bool:
    trial = [str(program), "run", "--workload", name, "--objects", "5", "--ticks", "0"]
    return subprocess.run(trial, capture_output=True).returncode == 0


def workload_scenes(ours: Path, theirs: Path, sizes: Sizes, scratch: Path) -> Iterator[Scene]:
    """A workload that their program lacks is written to a file in `scratch`."""
    for name in ("shard", "dungeon", "siege", "field"):
        case = Case(name, sizes.siege if name == "siege" else sizes.field, sizes.ticks)
        source: list[object] = ["--workload", name, "--objects", case.objects]
        their_source = source
        if not has_workload(theirs, name):
            their_source = [scratch / f"{name}.json"]
            output_of([ours, "export", *source, "-o", *their_source])
        yield Scene(case.scene(), [ours, "run", *source], [theirs, "run", *their_source])


def run_pairs(scene: Scene, pairs: int, ticks: int) -> tuple[list[Output], list[Output]]:
    """Our outputs and theirs. The programs take turns to go first, so that drift favours none."""
    ours: list[Output] = []
    theirs: list[Output] = []
    turns = [(scene.ours, ours), (scene.theirs, theirs)]
    for pair in range(1, pairs + 1):
        for command, outputs in turns:
            outputs.append(json_from([*command, "--json", "--threads", THREADS, "--ticks", ticks]))
        turns.reverse()
        print(f"[{pair}/{pairs}] {scene.title}: {ours[-1]['mean_ms']:.3f} ms "
              f"against {theirs[-1]['mean_ms']:.3f}", file=sys.stderr)
    return ours, theirs


def hash_verdict(ours: list[Output], theirs: list[Output]) -> str:
    our_hashes, their_hashes = ({output["hash"] for output in side} for side in (ours, theirs))
    if len(our_hashes) > 1 or len(their_hashes) > 1:
        return "**unsteady**"
    return "agree" if our_hashes == their_hashes else "**differ**"


def row(title: str, ours: list[Output], theirs: list[Output]) -> list[str]:
    ratios = [our["mean_ms"] / their["mean_ms"] for our, their in zip(ours, theirs)]
    times = (figure(median(output[key] for output in side))
             for side, key in ((ours, "mean_ms"), (theirs, "mean_ms"), (ours, "p99_ms")))
    return [title, f"{median(ratios):.3f}", f"{min(ratios):.2f}–{max(ratios):.2f}", *times,
            hash_verdict(ours, theirs)]


def parse_arguments() -> argparse.Namespace:
    """Also replaces the name of the commit with its full hash."""
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--against", metavar="COMMIT", required=True, help="what to compare with")
    parser.add_argument("--pairs", metavar="N", type=int, default=5, help="for each scene (5)")
    parser.add_argument("--quick", action="store_true", help="tiny scenes, to try the set-up")
    parser.add_argument("files", metavar="SCENARIO", type=Path, nargs="*",
                        help="scenario files to compare as well")
    arguments = parser.parse_intermixed_args()
    if arguments.pairs < 1:
        parser.error("--pairs must be at least 1")
    for file in arguments.files:
        if not file.is_file():
            parser.error(f"{file} is not a file")
    found = subprocess.run(["git", "-C", str(ROOT), "rev-parse", "--verify", "--quiet",
                            f"{arguments.against}^{{commit}}"], stdout=subprocess.PIPE, text=True)
    if found.returncode != 0:
        parser.error(f"{arguments.against} is not a commit")
    arguments.against = found.stdout.strip()
    return arguments


def main() -> None:
    arguments = parse_arguments()
    commit: str = arguments.against
    sizes = QUICK if arguments.quick else Sizes()
    ours = arguments.build / "release" / "cellstep"
    theirs = build_commit(commit, arguments.build / "against" / commit[:12])

    with tempfile.TemporaryDirectory(dir=arguments.build) as scratch:
        scenes = list(workload_scenes(ours, theirs, sizes, Path(scratch)))
        scenes += [Scene(f"`{file.name}`", [ours, "run", file], [theirs, "run", file])
                   for file in arguments.files]
        rows = [row(scene.title, *run_pairs(scene, arguments.pairs, sizes.ticks))
                for scene in scenes]

    print(paragraph(f"Tick time of this tree over that of {commit[:7]}, on {hardware()}. It covers "
                    f"ticks {WARM_UP_TICKS + 1}–{sizes.ticks}, on {THREADS} threads. A figure is "
                    f"the median of {arguments.pairs} interleaved pairs."), end="\n\n")
    print(table(["scene", "ratio", "range", "ours ms", "theirs ms", "our p99", "hashes"], rows))


if __name__ == "__main__":
    main()
