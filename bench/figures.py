"""The raw figures of one `./dev bench`, as they are saved."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

JOLT_MODES = {"rigid": "Jolt, rigid capsules", "character": "Jolt, CharacterVirtual"}
ENGINES = {"cellstep": "cellstep", **JOLT_MODES}
WARM_UP_TICKS = 60  # as in formats/measure.hpp

Output = dict[str, Any]
"""What `cellstep run --json` or the Jolt peer printed."""


@dataclass(frozen=True)
class Case:
    """One command line."""

    workload: str
    objects: int
    ticks: int
    engine: str = "cellstep"
    threads: int = 2
    profile: bool = False
    full_featured: bool = False  # animated, with changes tracked

    def scene(self) -> str:
        features = ", animated, with changes tracked" if self.full_featured else ""
        return f"`{self.workload}` {self.objects:,}{features}"

    def timed_ticks(self) -> str:
        return f"{WARM_UP_TICKS + 1}–{self.ticks}"


@dataclass(frozen=True)
class Sizes:
    """How large the scenes are, and how long they run."""

    field: int = 100_000  # and every other workload but `siege`
    siege: int = 5_000
    ticks: int = 300
    repeats: int = 3


QUICK = Sizes(field=1000, siege=200, ticks=90)


@dataclass
class Figures:
    hardware: str
    sizes: Sizes
    runs: dict[Case, list[Output]] = field(default_factory=dict)

    def median(self, case: Case, key: str = "mean_ms") -> float:
        """Over the repeats of a case."""
        values = sorted(float(output[key]) for output in self.runs[case])
        return values[len(values) // 2]

    def save(self, path: Path) -> None:
        runs = [{"case": asdict(case), "outputs": outputs} for case, outputs in self.runs.items()]
        saved = {"hardware": self.hardware, "sizes": asdict(self.sizes), "runs": runs}
        path.write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")

    @staticmethod
    def load(path: Path) -> "Figures":
        saved = json.loads(path.read_text(encoding="utf-8"))
        return Figures(saved["hardware"], Sizes(**saved["sizes"]),
                       {Case(**run["case"]): run["outputs"] for run in saved["runs"]})
