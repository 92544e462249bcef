"""What a stored world costs to load and to change. tests/bench/storage.c does each step."""
import statistics
from typing import Any

from ..rig import Rig
from ..row import Figure, Row, Run
from ..server import start_redis

MANY, FEW = 50000, 500
# Each step is over in a moment, so a run takes the median of several, each in a new process.
TRIES = 5


def step(rig: Rig, port: int, name: str, corpses: int, profiled: bool = False) -> dict[str, Any]:
    words = [rig.program("bench_storage"), name, "--port", port, "--corpses", corpses]
    report: dict[str, Any] = rig.report_of(words, 120, profiled=profiled)
    return report


def measure(rig: Rig, run: Run) -> None:
    tries: dict[str, list[dict[str, Any]]] = {"read": [], "load": [], "many": [], "few": []}
    with start_redis(rig) as many, start_redis(rig) as few:
        for _ in range(TRIES):
            step(rig, many, "fill", MANY)
            step(rig, few, "fill", FEW)
            tries["read"].append(step(rig, many, "read", MANY))
            tries["load"].append(step(rig, many, "load", MANY, profiled=True))
            tries["many"].append(step(rig, many, "commit", MANY))
            tries["few"].append(step(rig, few, "commit", FEW))
    run.raw |= tries
    values = run.values
    for name, reports in tries.items():
        found, stored = min(one["corpses"] for one in reports), FEW if name == "few" else MANY
        run.require(found == stored, f"{found} of {stored} corpses were found")
        for side in ("own", "redis"):
            values[f"{name}_{side}"] = statistics.median(one[f"{side}_ms"] for one in reports)
        values[name] = values[f"{name}_own"] + values[f"{name}_redis"]
    values["reads"] = values["load"] / values["read"]
    values["reads_own"] = values["load_own"] / values["read_own"]
    for side in ("own", "redis"):
        values[f"growth_{side}"] = values[f"many_{side}"] / values[f"few_{side}"]


ROW = Row(
    "storage",
    "50,000 corpses in Redis",
    measure,
    [
        Figure("load", "Loading them into a world, with Redis's CPU, ms"),
        Figure("read", "Only reading them, ms"),
        Figure("reads", "Times that", ("at most", 5)),
        Figure("reads_own", "The same without Redis's CPU", ("at most", 5)),
        Figure("many_own", "A commit of one change: the server's CPU, ms"),
        Figure("growth_own", "Times that with 500 stored", ("at most", 1.5)),
        Figure("many_redis", "Redis's CPU, ms"),
        Figure("growth_redis", "Times that with 500 stored", ("at most", 1.5)),
    ],
    targets=("bench_storage",),
)
