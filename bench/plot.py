"""Draws tick time against object count, on log-log axes, from the figures of `./dev bench`."""

import argparse
import math
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

from figures import ENGINES, Case, Figures
from tables import figure

WIDTH, HEIGHT = 760, 440
LEFT, RIGHT, TOP, BOTTOM = 70, 700, 64, 384
COLOURS = {"cellstep": "#0969da", "rigid": "#cf5a0e", "character": "#8250df"}
MUTED = "#59636e"
BUDGET_MS = 1000 / 30

Curve = list[tuple[int, float]]


@dataclass(frozen=True)
class Axis:
    """Whole decades, laid between two pixels."""

    decades: range
    start: float
    end: float

    @staticmethod
    def over(values: Iterable[float], start: float, end: float) -> "Axis":
        logs = [math.log10(value) for value in values]
        return Axis(range(math.floor(min(logs)), math.ceil(max(logs)) + 1), start, end)

    def pixel(self, value: float) -> float:
        part = (math.log10(value) - self.decades[0]) / (len(self.decades) - 1)
        return round(self.start + part * (self.end - self.start), 1)

    def marks(self) -> list[tuple[float, str]]:
        return [(self.pixel(10**decade), f"{10**decade:,.{max(0, -decade)}f}")
                for decade in self.decades]


def text(x: float, y: float, words: str, anchor: str = "start", fill: str = MUTED) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{fill}">{escape(words)}</text>'


def grid(across: Axis, up: Axis) -> Iterator[str]:
    for x, label in across.marks():
        yield f'<path d="M{x} {TOP}V{BOTTOM}" stroke="#e4e8ec"/>'
        yield text(x, BOTTOM + 20, label, "middle")
    for y, label in up.marks():
        yield f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#e4e8ec"/>'
        yield text(LEFT - 8, y + 4, label, "end")
    yield text((LEFT + RIGHT) / 2, BOTTOM + 42, "objects", "middle")
    yield text(LEFT - 8, TOP - 14, "ms", "end")
    budget = up.pixel(BUDGET_MS)
    yield f'<path d="M{LEFT} {budget}H{RIGHT}" stroke="{MUTED}" stroke-dasharray="5 4"/>'
    yield text(LEFT + 6, budget - 6, "all of a 30 Hz tick")


def lines(curves: dict[str, Curve], across: Axis, up: Axis) -> Iterator[str]:
    for place, (engine, curve) in enumerate(curves.items()):
        colour = COLOURS[engine]
        points = [(across.pixel(objects), up.pixel(ms)) for objects, ms in curve]
        path = " ".join(f"{x},{y}" for x, y in points)
        yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2.5"/>'
        yield from (f'<circle cx="{x}" cy="{y}" r="3.5" fill="{colour}"/>' for x, y in points)
        objects, ms = curve[-1]
        yield text(RIGHT - 10, BOTTOM - 12 - 19 * place,
                   f"{ENGINES[engine]}: {figure(ms)} ms at {objects:,} ●", "end", colour)


def plot(figures: Figures) -> str:
    field = Case("field", figures.sizes.field, figures.sizes.ticks)
    curves: dict[str, Curve] = {}
    for case in sorted(figures.runs, key=lambda case: case.objects):
        if case == replace(field, objects=case.objects, engine=case.engine):
            curves.setdefault(case.engine, []).append((case.objects, figures.median(case)))
    counts, times = zip(*(point for curve in curves.values() for point in curve))
    across = Axis.over(counts, LEFT, RIGHT)
    up = Axis.over([*times, BUDGET_MS], BOTTOM, TOP)
    title = "Mean tick time of the field workload"
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">',
        f"<title>{title}</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        f'<text x="{LEFT}" y="28" font-size="17" font-weight="bold">{title}</text>',
        text(LEFT, 48, f"Ticks {field.timed_ticks()}, {field.threads} threads, {figures.hardware}"),
        *grid(across, up), *lines(curves, across, up), "</svg>\n"])


def main() -> None:
    root = Path(__file__).resolve().parent.parent
    parser = argparse.ArgumentParser(prog="./dev plot", description=__doc__)
    parser.add_argument("figures", type=Path, nargs="?", default=root / "build" / "bench.json")
    parser.add_argument("-o", "--output", type=Path, default=root / "docs" / "scaling.svg")
    arguments = parser.parse_args()
    if not arguments.figures.exists():
        sys.exit(f"plot: {arguments.figures} does not exist; ./dev bench saves the figures")
    arguments.output.write_text(plot(Figures.load(arguments.figures)), encoding="utf-8")


if __name__ == "__main__":
    main()
