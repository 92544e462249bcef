"""The rows in which a server has clients."""
from ..baselines import install_colyseus, measure_colyseus, measure_floor
from ..load import Load, Window, check_pace, measure_load
from ..rig import Rig
from ..row import Figure, Row, Run

WITH_FLOOR = ("gloam", "gloam-sim", "enet_floor")
CPU = Figure("cpu_ms", "CPU a tick, ms")
FLOOR = Figure("floor_ms", "The ENet floor's, ms")
IN_VIEW = Figure("in_view", "Entities in view")
PATH_WAIT = Figure("path_wait_ms", "Longest wait for a path, ms", ("at most", 500), every_run=True)

# At 128 cells a creature, a view of radius 24 covers 14 of them, and walls hide some.
SPARSE_VIEW = 8


def beside_floor(rig: Rig, run: Run, load: Load) -> Window:
    window = measure_load(rig, run, load)
    check_pace(run)
    run.values["floor_ms"] = measure_floor(rig, run, load.clients)
    run.values["floors"] = run.values["cpu_ms"] / run.values["floor_ms"]
    return window


def thousand(rig: Rig, run: Run) -> None:
    beside_floor(rig, run, Load(1000, SPARSE_VIEW, creatures=10000))


def two_thousand(rig: Rig, run: Run) -> None:
    measure_load(rig, run, Load(2000, SPARSE_VIEW, creatures=20000))


def colyseus(rig: Rig, run: Run) -> None:
    clients, creatures = 500, 10000
    settings = {"bench.mix": "wanderers", "bench.size": 512}
    measure_load(rig, run, Load(clients, 60, creatures, settings))
    check_pace(run)
    for name, sync in (("tuned", "legs"), ("idiomatic", "pos")):
        room = measure_colyseus(rig, run, clients, creatures, sync)
        run.values[f"{name}_ms"] = room["cpu_ms_per_tick"]
        run.values[f"{name}_times"] = room["cpu_ms_per_tick"] / run.values["cpu_ms"]
        run.values[f"{name}_bytes"] = room["down_bytes_per_client_s"]
        run.values[f"{name}_rate"] = room["tick_hz"]
        run.require(
            run.values["in_view"] >= 0.9 * room["mean_in_view"],
            f"Colyseus had {room['mean_in_view']} entities in view, which is far more",
        )


def crowd(rig: Rig, run: Run) -> None:
    # The map's diagonal is shorter than the radius of a view.
    settings = {"bench.size": 32, "worlds.bench.view_radius": 46}
    window = beside_floor(rig, run, Load(300, 570, 300, settings))
    for which in ("nearest", "all"):
        run.values[f"{which}_ms"] = window.change.quantile_ms(
            "gloam_snapshot_backlog_seconds", 1, f'of="{which}"'
        )


ROWS = [
    Row(
        "1000",
        "1,000 walking clients, 10,000 creatures of the full mix",
        thousand,
        [
            CPU,
            FLOOR,
            Figure("floors", "Times the floor", ("at most", 1.75)),
            PATH_WAIT,
            Figure("megabytes", "Peak memory, MB"),
            Figure("bytes_down", "Bytes a second to a client"),
            Figure("bytes_up", "Bytes a second from a client"),
            IN_VIEW,
        ],
        WITH_FLOOR,
    ),
    Row(
        "2000",
        "2,000 walking clients, 20,000 creatures of the full mix",
        two_thousand,
        [
            CPU,
            Figure("tick_rate", "Ticks a second"),
            Figure("ticks_lost", "Ticks lost", ("at most", 0), every_run=True),
            Figure("p99_ms", "A tick's p99 is within, ms", ("at most", 50)),
            Figure("dropped", "Clients dropped", ("at most", 0), every_run=True),
            Figure("megabytes", "Peak memory, MB", ("under", 250)),
            PATH_WAIT,
            Figure("input_p99_ms", "An input's p99 latency, ms"),
        ],
    ),
    Row(
        "colyseus",
        "500 walking clients, 10,000 wanderers, 512 x 512",
        colyseus,
        [
            CPU,
            Figure("tuned_ms", "Tuned Colyseus's, ms"),
            Figure("idiomatic_ms", "Idiomatic Colyseus's, ms"),
            Figure("tuned_times", "Times cheaper than tuned", ("at least", 3)),
            Figure("idiomatic_times", "Times cheaper than idiomatic", ("at least", 12)),
            Figure("bytes_down", "Bytes a second to a client", ("at most", 1000)),
            Figure("tuned_bytes", "Tuned Colyseus's bytes"),
            Figure("idiomatic_rate", "Idiomatic Colyseus's ticks a second"),
            IN_VIEW,
        ],
        needs=("program:node:nodejs", "program:npm:npm", "program:taskset:util-linux"),
        prepare=install_colyseus,
    ),
    Row(
        "crowd",
        "300 walking clients and 300 creatures, all in one view",
        crowd,
        [
            CPU,
            FLOOR,
            Figure("floors", "Times the floor", ("at most", 4)),
            Figure("snapshots", "Snapshots a tick to a client, a datagram each", ("at most", 1)),
            # A client pings every 100 ticks. Held for the tick, the answer would misstate its link.
            Figure("datagrams", "All datagrams, with answers to pings", ("at most", 1.01)),
            Figure("nearest_ms", "The nearest 30 are fresh within, ms", ("at most", 100), True),
            Figure("all_ms", "All are fresh within, ms", ("at most", 1000), True),
            PATH_WAIT,
            Figure("bytes_down", "Bytes a second to a client"),
            IN_VIEW,
        ],
        WITH_FLOOR,
    ),
]
