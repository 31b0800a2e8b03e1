"""The report of `./dev bench`, in Markdown. As a program, it prints that of saved figures."""

import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from figures import ENGINES, JOLT_MODES, Case, Figures


@dataclass(frozen=True)
class Bound:
    """A limit on a figure, from above or below."""

    limit: float
    is_least: bool = False

    def admits(self, value: float) -> bool:
        return value >= self.limit if self.is_least else value <= self.limit

    def text(self, unit: str) -> str:
        return f"{'≥' if self.is_least else '≤'} {self.limit:g}{unit}"


def at_least(limit: float) -> Bound:
    return Bound(limit, is_least=True)


@dataclass(frozen=True)
class Target:
    what: str
    value: float | None  # None: not measured
    unit: str
    must: Bound | None
    aim: Bound | None = None

    def row(self) -> list[str]:
        bounds = [bound.text(self.unit) if bound else "" for bound in (self.must, self.aim)]
        if self.value is None:
            return [self.what, "needs Jolt", *bounds, ""]
        if self.must and not self.must.admits(self.value):
            verdict = "**no**"
        elif self.aim and self.aim.admits(self.value):
            verdict = "yes, the aim too" if self.must else "the aim does"
        else:
            verdict = "yes" if self.must else "short of the aim"
        return [self.what, figure(self.value) + self.unit, *bounds, verdict]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def paragraph(text: str) -> str:
    return textwrap.fill(text, 100)


def lead_over_jolt(figures: Figures, case: Case) -> float | None:
    peers = [replace(case, engine=mode) for mode in JOLT_MODES]
    if peers[0] not in figures.runs:
        return None
    return min(figures.median(peer) for peer in peers) / figures.median(case)


def speed_up(figures: Figures, case: Case) -> float:
    return figures.median(replace(case, threads=1)) / figures.median(case)


def profile_of(figures: Figures, case: Case) -> tuple[float, dict[str, float]]:
    """The serial share in percent and the projected speed-ups, of the run with the median share."""
    ticks = [output["profile"]["tick"] for output in figures.runs[replace(case, profile=True)]]
    middle = sorted(ticks, key=lambda tick: float(tick["serial_share"]))[len(ticks) // 2]
    return 100 * middle["serial_share"], middle["projected_speed_up"]


def targets(figures: Figures, field: Case, siege: Case) -> list[Target]:
    def over_field(case: Case, key: str = "mean_ms") -> float:
        return figures.median(case, key) / figures.median(field)

    churn, dungeon, hub, idle = (replace(field, workload=name)
                                 for name in ("churn", "dungeon", "hub", "idle"))
    short = replace(field, ticks=figures.sizes.peer_ticks)
    huge = replace(field, objects=10 * field.objects)
    return [
        Target(f"{short.scene()}: lead over Jolt's faster mode, ticks {short.timed_ticks()}",
               lead_over_jolt(figures, short), "×", at_least(40), at_least(100)),
        Target(f"{siege.scene()}: lead over Jolt's faster mode",
               lead_over_jolt(figures, siege), "×", at_least(4), at_least(8)),
        Target("`field`: p99 over p50",
               figures.median(field, "p99_ms") / figures.median(field, "p50_ms"),
               "×", Bound(1.5), Bound(1.2)),
        Target(f"{churn.scene()} over `field`", over_field(churn), "×", Bound(1.3)),
        Target(f"{dungeon.scene()} over `field`", over_field(dungeon), "×", Bound(3), Bound(2)),
        Target(f"{hub.scene()}: p99 over `field`'s mean", over_field(hub, "p99_ms"), "×", Bound(2)),
        Target(f"{idle.scene()} over `field`", 100 * over_field(idle), "%", Bound(5), Bound(2)),
        Target(f"{huge.scene()} over {field.scene()}", over_field(huge), "×", Bound(12)),
        Target(f"{huge.scene()}: a tick", figures.median(huge), " ms", None, Bound(33)),
        *(Target(f"`{case.workload}`: speed-up of 2 threads over 1", speed_up(figures, case),
                 "×", at_least(1.7), at_least(1.9)) for case in (field, siege)),
        Target("`field`: asking for 16 threads over 2", over_field(replace(field, threads=16)),
               "×", Bound(1.5)),
        Target("`field`: serial share of the work", profile_of(figures, field)[0], "%", Bound(5)),
        *(Target(f"`field`: memory an object, {where}", figures.median(field, key) / field.objects,
                 " B", Bound(600), Bound(400))
          for key, where in (("world_bytes", "in the world with its geometry"),
                             ("peak_rss_bytes", "in the process at its peak"))),
    ]


def projection_table(figures: Figures, cases: Iterable[Case]) -> str:
    cores = ("2", "8", "16", "64")
    rows = []
    for case in cases:
        share, projected = profile_of(figures, case)
        rows.append([case.scene(), f"{share:.1f}%", f"{speed_up(figures, case):.2f}",
                     *(f"{projected[count]:.2f}" for count in cores)])
    return table(["workload", "serial share", "measured on 2",
                  *(f"projected on {count}" for count in cores)], rows)


def run_table(figures: Figures) -> str:
    """Every case but the profiled ones and those that only the plot needs."""
    sizes = figures.sizes
    return table(
        ["workload", "engine", "threads", "ticks", "mean ms", "p50", "p99", "peak MB",
         "mean path m", "hash"],
        ([case.scene(), ENGINES[case.engine], str(case.threads), case.timed_ticks(),
          *(figure(figures.median(case, key)) for key in ("mean_ms", "p50_ms", "p99_ms")),
          f"{figures.median(case, 'peak_rss_bytes') / 1e6:,.0f}",
          f"{outputs[0]['mean_path_m']:.2f}",
          f"`{outputs[0]['hash']}`" if "hash" in outputs[0] else ""]
         for case, outputs in figures.runs.items()
         if not case.profile and (case.ticks == sizes.ticks or case.objects == sizes.field)))


def hash_verdict(figures: Figures) -> str:
    hashes: defaultdict[Case, set[str]] = defaultdict(set)
    for case, outputs in figures.runs.items():
        scene = Case(case.workload, case.objects, case.ticks)
        hashes[scene].update(output["hash"] for output in outputs if "hash" in output)
    unsteady = [case.scene() for case, seen in hashes.items() if len(seen) > 1]
    if unsteady:
        return f"**Hashes differ between runs of {', '.join(unsteady)}.**"
    return "Each scene gave one hash, in every repeat and on every number of threads."


def report(figures: Figures) -> str:
    sizes = figures.sizes
    field = Case("field", sizes.field, sizes.ticks)
    siege = Case("siege", sizes.siege, sizes.ticks)
    versions = [outputs[0]["version"] for case, outputs in figures.runs.items()
                if case.engine in JOLT_MODES]
    peer = f" The peer is Jolt Physics {versions[0]}." if versions else ""
    return "\n\n".join([
        "## Targets",
        paragraph(f"Measured by `./dev bench` on {figures.hardware}.{peer} Unless a row says "
                  f"otherwise, it compares mean times of whole ticks {field.timed_ticks()}, on "
                  f"{field.threads} threads. A figure is the median of {sizes.repeats} interleaved "
                  f"runs, but `field` runs once on Jolt, and once above {sizes.field:,} objects."),
        table(["figure", "measured", "must", "aim", "holds"],
              (target.row() for target in targets(figures, field, siege))),
        "## More cores: a projection",
        paragraph(f"Speed-up over one core. The projection deals the jobs of a {field.threads}-"
                  "thread run to more cores. It knows nothing of memory bandwidth, of waking "
                  "threads, or of the finer jobs that more threads would get."),
        projection_table(figures, (field, siege)),
        "## Runs",
        run_table(figures),
        hash_verdict(figures),
    ])


if __name__ == "__main__":
    print(report(Figures.load(Path(sys.argv[1]))))
