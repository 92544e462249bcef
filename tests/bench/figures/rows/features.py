"""What the API, recording, an export and copies cost. These rows run only when named."""
import contextlib
import re
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from ..load import TICK_RATE
from ..rig import LOOPBACK, Rig
from ..row import Figure, Row, Run
from ..server import Server, start_redis, start_server
from .storage import MANY, step

HUNTERS, COPIES = 20, 200
READS, READ_LIMIT = 20, 20000


def tick_thread_ms(server: Server) -> float:
    """The CPU time of the main thread. A phase's time would take in the request's own thread."""
    pid = server.process.child.pid
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e6


def ticks_and_ms(server: Server, work: Callable[[], object]) -> tuple[float, float]:
    began, before_ms = time.monotonic(), tick_thread_ms(server)
    work()
    return TICK_RATE * (time.monotonic() - began), tick_thread_ms(server) - before_ms


def read_ms(rig: Rig, run: Run, creatures: int) -> float:
    def read() -> None:
        for _ in range(READS):
            page = server.ask(f"/api/worlds/bench/entities?limit={READ_LIMIT}")
            listed = page.count('"mood"')
            run.require(
                listed >= 0.9 * min(creatures, READ_LIMIT), f"a read had only {listed} creatures"
            )

    with start_server(rig, "bench.yaml", {"bench.creatures": creatures}) as server:
        # Or the step's own cost would drown the copy's.
        server.ask("/api/worlds/bench/pause", b"{}")
        idle_ticks, idle_ms = ticks_and_ms(server, lambda: time.sleep(3))
        busy_ticks, busy_ms = ticks_and_ms(server, read)
    return (busy_ms - busy_ticks * idle_ms / idle_ticks) / READS


def reads(rig: Rig, run: Run) -> None:
    run.values |= {"small_ms": read_ms(rig, run, 10000), "large_ms": read_ms(rig, run, 100000)}


@contextlib.contextmanager
def start_recording(
    rig: Rig, config: str, settings: Mapping[str, object]
) -> Iterator[tuple[Server, Path]]:
    with tempfile.TemporaryDirectory(dir=rig.scratch) as folder:
        with start_server(rig, config, {"record.dir": folder, **settings}) as server:
            server.process.wait_until(lambda: any(Path(folder).iterdir()), "it was recording")
            yield server, Path(folder)


def check_recorded(run: Run, server: Server) -> None:
    gaps = server.read().metrics.total("gloam_unrecorded_ticks_total")
    run.require(not gaps, f"{gaps:.0f} ticks were not recorded")


def recorded_bytes(rig: Rig, run: Run) -> None:
    def size(world: str) -> int:
        return sum(file.stat().st_size for file in folder.glob(f"{world}-*"))

    def players() -> float:
        return server.read().metrics.total("gloam_players")

    seconds = 1.5 * rig.method.window
    with start_recording(rig, "gloam.yaml", {}) as (server, folder):
        words = [rig.program("gloam-sim"), "--server", server.address, "--world", "wilds"]
        words += ["--clients", HUNTERS, "--behaviour", "hunt", "--seconds", int(seconds) + 120]
        with rig.start(words, rig.client_core) as sim:
            sim.wait_until(lambda: players() == HUNTERS, "all its clients had joined")
            time.sleep(1)  # Until the joins are in the file.
            played, empty = size("wilds"), size("manor")
            time.sleep(seconds)
            played, empty = size("wilds") - played, size("manor") - empty
            run.require(players() == HUNTERS, "clients were dropped")
        check_recorded(run, server)
        run.values["start_kb"] = (size("manor") - empty) / 1e3
    run.require(played > empty > 0, "the files did not grow with play")
    run.values["player_kb"] = (played - empty) / HUNTERS * 3600 / seconds / 1e3
    run.values["empty_kb"] = empty * 3600 / seconds / 1e3


def record_ms_a_tick(rig: Rig, run: Run, settings: Mapping[str, object]) -> float:
    with start_recording(rig, "bench.yaml", settings) as (server, _):
        first = server.read().metrics
        time.sleep(4)
        change = server.read().metrics - first
        check_recorded(run, server)
    seconds = change.by_labels("gloam_tick_phase_seconds_total")['phase="record"']
    return 1000 * seconds / max(change.total("gloam_tick_duration_seconds_count"), 1)


def recording(rig: Rig, run: Run) -> None:
    recorded_bytes(rig, run)
    run.values["hash_ms"] = record_ms_a_tick(rig, run, {"record.hash_seconds": 0})
    every_second = {"record.file_seconds": 1, "record.hash_seconds": 60}
    run.values["file_ms"] = TICK_RATE * record_ms_a_tick(rig, run, every_second)


def ask_redis(rig: Rig, port: int, *command: str) -> str:
    with rig.start(["redis-cli", "-h", LOOPBACK, "-p", port, *command], rig.client_core) as cli:
        cli.finish(10)
        return cli.printed()


def export(rig: Rig, run: Run) -> None:
    file = rig.scratch / "backup.json"
    with start_redis(rig) as port:
        step(rig, port, "fill", MANY)
        ask_redis(rig, port, "config", "resetstat")
        words = [rig.program("gloam"), "export", file, "--world", "field"]
        with rig.start([*words, "--redis", f"redis://{LOOPBACK}:{port}"], rig.server_core) as gloam:
            gloam.finish(60)
        times_us = re.findall(r",usec=(\d+)", ask_redis(rig, port, "info", "commandstats"))
    found = file.read_text().count('"rots_at_ms"')
    run.require(found == MANY, f"{found} of {MANY} corpses were exported")
    # The atomic step's time includes that of the commands within it.
    run.values["redis_ms"] = max(map(int, times_us)) / 1e3
    run.values["megabytes"] = file.stat().st_size / 1e6


def megabytes_with(rig: Rig, count: int) -> float:
    def saving() -> bool:
        return server.read().metrics.total("gloam_saving") == count

    settings = {"worlds": "wilds", "worlds.wilds.copies": count}
    with start_server(rig, "gloam.yaml", settings) as server:
        server.process.wait_until(saving, "every copy was saving")
        time.sleep(1)
        return server.process.peak_megabytes()


def copies(rig: Rig, run: Run) -> None:
    one, many = megabytes_with(rig, 1), megabytes_with(rig, COPIES)
    run.values |= {"one": one, "many": many, "each": (many - one) / (COPIES - 1)}


ROWS = [
    Row(
        "reads",
        "Reading a whole map's entities (docs/api.md)",
        reads,
        [
            Figure("small_ms", "Of the tick thread, with 10,000 creatures, ms"),
            Figure("large_ms", "With 100,000, ms"),
        ],
        targets=("gloam",),
        repeated=False,
    ),
    Row(
        "recording",
        "A recording's size and time (docs/replay.md)",
        recording,
        [
            Figure("player_kb", "A player-hour, kB"),
            Figure("empty_kb", "An hour of an empty world, kB"),
            Figure("start_kb", "The start of a file, kB"),
            Figure("hash_ms", "A hash of 10,000 creatures, ms"),
            Figure("file_ms", "A checkpoint of them, ms"),
        ],
        repeated=False,
    ),
    Row(
        "export",
        "An export of 50,000 corpses (docs/backup.md)",
        export,
        [Figure("redis_ms", "Redis is busy for, ms"), Figure("megabytes", "The file, MB")],
        targets=("gloam", "bench_storage"),
    ),
    Row(
        "copies",
        "200 copies of `wilds` with no players (docs/content.md)",
        copies,
        [
            Figure("each", "Memory for each, MB"),
            Figure("many", "In all, MB"),
            Figure("one", "With one copy, MB"),
        ],
        targets=("gloam",),
    ),
]
