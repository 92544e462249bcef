"""The pathfinder beside libtcod's A*, on Moving AI's maps."""
import os
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from ..rig import Failure, Rig
from ..row import Figure, Row, Run

# libtcod takes minutes over them all. A scenario file is sorted by length, so these are as varied.
TIME_EVERY = 10
MOST_SECONDS = 300


def scenarios() -> list[Path]:
    data = os.environ.get("GLOAM_TEST_DATA")
    found = sorted(Path(data, "movingai").resolve().glob("*.map.scen")) if data else []
    if not found:
        raise Failure("GLOAM_TEST_DATA must name a folder with movingai/NAME.map and its .scen")
    return found


def measure_map(rig: Rig, run: Run, scenario: Path, profiled: bool) -> dict[str, Any]:
    grid = scenario.with_suffix("")
    heading, *queries = scenario.read_text().splitlines()
    timed = rig.scratch / scenario.name
    timed.write_text("\n".join([heading, *queries[::TIME_EVERY], ""]))

    gloam = [rig.program("gloam"), "map", "paths", "--json", grid]
    every = rig.report_of([*gloam, scenario], MOST_SECONDS, (0, 1), profiled)
    ours = rig.report_of([*gloam, timed], MOST_SECONDS, (0, 1))
    peer = rig.report_of([rig.program("tcod_paths"), grid, timed], MOST_SECONDS)
    run.require(ours["queries"] == peer["queries"], f"on {grid.name} the queries differed")
    run.require(not peer["tcod"]["invalid"], f"on {grid.name} libtcod missed paths")
    return {"every_query": every, "gloam": ours, "peer": peer}


def measure(rig: Rig, run: Run) -> None:
    files = scenarios()
    largest = max(files, key=lambda scenario: scenario.stat().st_size)
    for scenario in files:
        run.raw[scenario.stem] = measure_map(rig, run, scenario, scenario == largest)
    maps = run.raw.values()
    ours = [one["gloam"]["mean_us"] for one in maps]
    tcod = [one["peer"]["tcod"]["mean_us"] for one in maps]
    queries = sum(one["every_query"]["queries"] for one in maps)
    run.values |= {
        "queries": queries,
        "not_optimal": queries - sum(one["every_query"]["optimal"] for one in maps),
        "gloam_us": geometric_mean(ours),
        "tcod_us": geometric_mean(tcod),
        "times": geometric_mean(tcod) / geometric_mean(ours),
        "least_times": min(peer / own for peer, own in zip(tcod, ours)),
    }


ROW = Row(
    "paths",
    f"Moving AI's maps: every query checked, and every {TIME_EVERY}th timed",
    measure,
    [
        Figure("queries", "Queries"),
        Figure("not_optimal", "Paths that are not optimal", ("at most", 0), every_run=True),
        Figure("gloam_us", "A query, by the maps' geometric mean, µs"),
        Figure("tcod_us", "libtcod's, µs"),
        Figure("times", "Times faster", ("at least", 30)),
        Figure("least_times", "On the worst map"),
    ],
    targets=("gloam", "tcod_paths"),
    needs=("library:libtcod:libtcod-dev",),
)
