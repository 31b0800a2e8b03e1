"""The report of `./dev bench`, in Markdown. As a program, it prints that of saved figures."""

import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median_high

from figures import ENGINES, JOLT_MODES, Case, Figures


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def paragraph(text: str) -> str:
    return textwrap.fill(text, 100)


def lead_over_jolt(figures: Figures, case: Case) -> str:
    peers = [replace(case, engine=mode) for mode in JOLT_MODES]
    if peers[0] not in figures.runs:
        return "needs Jolt"
    return figure(min(figures.median(peer) for peer in peers) / figures.median(case)) + "×"


def serial_percent(figures: Figures, case: Case) -> float:
    """The median over the profiled runs."""
    return 100 * median_high(float(output["profile"]["tick"]["serial_share"])
                             for output in figures.runs[replace(case, profile=True)])


def thread_rows(figures: Figures, case: Case) -> Iterator[tuple[str, str]]:
    speed_up = figures.median(replace(case, threads=1)) / figures.median(case)
    yield f"{case.scene()}: times faster on 2 threads than on 1", f"{figure(speed_up)}×"
    yield (f"{case.scene()}: share of the work that only one thread can do",
           f"{serial_percent(figures, case):.1f}%")


def summary_rows(figures: Figures, shard: Case, field: Case,
                 siege: Case) -> Iterator[tuple[str, str]]:
    def time(case: Case, key: str = "mean_ms") -> str:
        return f"{figure(figures.median(case, key))} ms"

    yield f"**{shard.scene()}: mean time**", f"**{time(shard)}**"
    yield f"{shard.scene()}: 99th percentile", time(shard, "p99_ms")
    full = replace(shard, full_featured=True)
    yield (f"{full.scene()}: time over that of plain `shard`",
           f"{figure(figures.median(full) / figures.median(shard))}×")
    yield from thread_rows(figures, shard)
    for case in (field, replace(field, objects=10 * field.objects), siege):
        yield f"{case.scene()}: mean time", time(case)
    yield f"{field.scene()}: 99th percentile", time(field, "p99_ms")
    for case in (field, siege):
        yield f"{case.scene()}: times faster than Jolt's faster mode", lead_over_jolt(figures, case)
    for case in (field, siege):
        yield from thread_rows(figures, case)
    for key, where in (("world_bytes", "in the world with its geometry"),
                       ("peak_rss_bytes", "in the process at its peak")):
        yield (f"{field.scene()}: memory for each object, {where}",
               f"{figure(figures.median(field, key) / field.objects)} B")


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
         if not case.profile and (case.workload != "field" or case.objects >= sizes.field)))


def hash_summary(figures: Figures) -> str:
    hashes: defaultdict[Case, set[str]] = defaultdict(set)
    for case, outputs in figures.runs.items():
        scene = Case(case.workload, case.objects, case.ticks, full_featured=case.full_featured)
        hashes[scene].update(output["hash"] for output in outputs if "hash" in output)
    unsteady = [case.scene() for case, seen in hashes.items() if len(seen) > 1]
    if unsteady:
        return f"**Hashes differ between runs of {', '.join(unsteady)}.**"
    return "Each scene gave one hash, in every repeat and on every number of threads."


def report(figures: Figures) -> str:
    sizes = figures.sizes
    shard = Case("shard", sizes.field, sizes.ticks)
    field = Case("field", sizes.field, sizes.ticks)
    siege = Case("siege", sizes.siege, sizes.ticks)
    versions = [outputs[0]["version"] for case, outputs in figures.runs.items()
                if case.engine in JOLT_MODES]
    peer = f" The peer is Jolt Physics {versions[0]}." if versions else ""
    return "\n\n".join([
        "## Summary",
        paragraph(f"Measured by `./dev bench` on {figures.hardware}.{peer} Unless a row says "
                  f"otherwise, it covers ticks {field.timed_ticks()}, on {field.threads} threads. "
                  f"A figure is the median of {sizes.repeats} interleaved runs, but `field` runs "
                  f"once on Jolt, and once above {sizes.field:,} objects."),
        table(["figure", "measured"], summary_rows(figures, shard, field, siege)),
        "## Runs",
        run_table(figures),
        hash_summary(figures),
    ])


if __name__ == "__main__":
    print(report(Figures.load(Path(sys.argv[1]))))
