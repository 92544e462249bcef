"""A row of the benchmark: the figures that it gives, their targets, and how runs are judged."""
import operator
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .rig import Rig

COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "at most": operator.le,
    "at least": operator.ge,
    "under": operator.lt,
}


@dataclass(frozen=True)
class Figure:
    key: str
    label: str
    target: tuple[str, float] | None = None
    every_run: bool = False  # The target is a promise, so the median alone will not do.

    def is_met(self, values: Sequence[float]) -> bool:
        if not self.target:
            return True
        words, bound = self.target
        judged = values if self.every_run else [statistics.median(values)]
        return all(COMPARISONS[words](value, bound) for value in judged)


@dataclass
class Run:
    """One repeat of a row, with its baselines."""

    values: dict[str, float] = field(default_factory=dict)  # By a Figure's key.
    raw: dict[str, Any] = field(default_factory=dict)  # All that the programs said.
    refusals: list[str] = field(default_factory=list)
    text: str = ""  # From a benchmark that prints its own tables.

    def require(self, holds: bool, refusal: str) -> None:
        """Without this the run did not do the row's work, and its figures count for nothing."""
        if not holds:
            self.refusals.append(refusal)


@dataclass(frozen=True)
class Row:
    name: str
    work: str
    measure: Callable[[Rig, Run], None]
    figures: Sequence[Figure]
    targets: Sequence[str] = ("gloam", "gloam-sim")  # To build.
    needs: Sequence[str] = ()  # As in deploy/setup.sh, beyond the server's.
    prepare: Callable[[Rig], None] | None = None
    repeated: bool = True


@dataclass
class Result:
    row: Row
    runs: list[Run] = field(default_factory=list)

    @property
    def refusals(self) -> list[str]:
        return list(dict.fromkeys(refusal for run in self.runs for refusal in run.refusals))

    def values(self, figure: Figure) -> list[float]:
        return [run.values[figure.key] for run in self.runs if figure.key in run.values]

    def verdict(self, figure: Figure) -> str:
        if self.refusals:
            return "refused"
        if not figure.target:
            return ""
        return "met" if figure.is_met(self.values(figure)) else "missed"

    @property
    def passed(self) -> bool:
        return not self.refusals and "missed" not in map(self.verdict, self.row.figures)
