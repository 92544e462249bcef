"""The simulation alone, at two sizes."""
from typing import Any

from ..load import TICK_RATE
from ..rig import Rig
from ..row import Figure, Row, Run
from .network import PATH_WAIT


def bench(rig: Rig, run: Run, creatures: int, profiled: bool) -> dict[str, Any]:
    players, method = creatures // 100, rig.method
    words = [rig.program("gloam"), "bench", "--creatures", creatures, "--players", players]
    words += ["--warm-up", TICK_RATE * method.warm_up, "--ticks", TICK_RATE * method.window]
    seconds = 10 * (method.warm_up + method.window) + 60
    report: dict[str, Any] = rig.report_of([*words, "--json"], seconds, profiled=profiled)
    run.raw[str(creatures)] = report
    run.require(
        report["awake"] == report["creatures"] >= 0.98 * creatures,
        f"only {report['awake']} of {creatures} creatures were awake",
    )
    run.require(report["players"] == players, f"only {report['players']} of {players} played")
    return report


def measure(rig: Rig, run: Run) -> None:
    large = bench(rig, run, 100000, profiled=True)
    small = bench(rig, run, 10000, profiled=False)
    run.values |= {
        "large_ms": large["cpu_ms"]["mean"],
        "small_ms": small["cpu_ms"]["mean"],
        "times": large["cpu_ms"]["mean"] / small["cpu_ms"]["mean"],
        "bytes": large["bytes_per_creature"],
        "path_wait_ms": max(report["path_wait_ms"]["max"] for report in (large, small)),
    }


ROW = Row(
    "simulation",
    "`gloam bench`: 100,000 awake creatures, 1,000 players",
    measure,
    [
        Figure("large_ms", "CPU a tick, ms", ("under", 50)),
        Figure("small_ms", "With 10,000 and 100, ms"),
        Figure("times", "Times that", ("at most", 15)),
        Figure("bytes", "Bytes a creature, the map aside", ("under", 2000)),
        PATH_WAIT,
    ],
    targets=("gloam",),
)
