"""Puts a server under gloam-sim's clients, and measures it over a window."""
import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .rig import Rig
from .row import Run
from .server import Metrics, Reading, Server, start_server

TICK_RATE = 20
# A window's ends fall between ticks, so its count can be one short at each.
TICKS_OF_SLACK = 2
MOST_JOIN_SECONDS = 60


@dataclass(frozen=True)
class Load:
    clients: int
    least_in_view: float
    creatures: int | None = None  # In the benchmark world, or None for the shipped worlds.
    settings: Mapping[str, object] = field(default_factory=dict)
    behaviour: str = "walk"
    world: str | None = None


@dataclass
class Window:
    load: Load
    first: Reading
    last: Reading
    megabytes: float
    sim: dict[str, Any]  # gloam-sim's report.

    @property
    def change(self) -> Metrics:
        return self.last.metrics - self.first.metrics

    @property
    def seconds(self) -> float:
        return self.last.seconds - self.first.seconds

    @property
    def cpu_seconds(self) -> float:
        return self.last.cpu_seconds - self.first.cpu_seconds

    @property
    def ticks(self) -> float:
        return self.change.total("gloam_tick_duration_seconds_count")

    def per_client(self, counter: str) -> float:
        return self.change.total(counter) / self.load.clients

    def values(self) -> dict[str, float]:
        change = self.change
        behind = round(TICK_RATE * self.seconds - self.ticks) - TICKS_OF_SLACK
        return {
            "cpu_ms": 1000 * self.cpu_seconds / max(self.ticks, 1),
            "cpu_percent": 100 * self.cpu_seconds / self.seconds,
            "ticks_lost": max(behind, change.total("gloam_ticks_skipped_total")),
            "tick_rate": self.ticks / self.seconds,
            "p99_ms": change.quantile_ms("gloam_tick_duration_seconds", 0.99),
            "megabytes": self.megabytes,
            "dropped": self.sim["dropped"],
            "bytes_down": self.per_client("gloam_sent_bytes_total") / self.seconds,
            "bytes_up": self.per_client("gloam_received_bytes_total") / self.seconds,
            "datagrams": self.per_client("gloam_sent_datagrams_total") / max(self.ticks, 1),
            "snapshots": self.per_client("gloam_snapshots_total") / max(self.ticks, 1),
            "in_view": self.sim["entities_in_view"] or 0,
            "input_p99_ms": self.sim["input_latency_ms"]["p99"] or 0,
            "path_wait_ms": 1000
            * max(self.last.metrics.by_labels("gloam_path_longest_wait_seconds").values()),
        }


def _sim_words(rig: Rig, load: Load, server: Server) -> list[object]:
    # It is stopped when the window ends. Its own limit only bounds a run that has gone wrong.
    seconds = rig.method.window + 2 * MOST_JOIN_SECONDS
    words: list[object] = [rig.program("gloam-sim"), "--server", server.address]
    words += ["--clients", load.clients, "--behaviour", load.behaviour]
    words += ["--warm-up", rig.method.warm_up, "--seconds", seconds]
    words += ["--report", rig.scratch / "sim.json"]
    return words + (["--world", load.world] if load.world else [])


def _watch(rig: Rig, load: Load, server: Server) -> Window:
    with rig.start(_sim_words(rig, load, server), rig.client_core) as sim:
        sim.wait_until(
            lambda: server.read().metrics.total("gloam_players") >= load.clients,
            "all its clients had joined",
            MOST_JOIN_SECONDS,
        )
        time.sleep(rig.method.warm_up)
        first = server.read()
        rig.pass_window(server.process)
        last = server.read()
        megabytes = server.process.peak_megabytes()
        sim.child.terminate()
        sim.finish(30, statuses=(0, 1))
    return Window(load, first, last, megabytes, json.loads((rig.scratch / "sim.json").read_text()))


def check_work(run: Run, window: Window) -> None:
    load, sim, now = window.load, window.sim, window.last.metrics
    run.require(sim["connected"] == load.clients, f"only {sim['connected']} clients connected")
    run.require(
        not sim["tool"]["bottleneck"],
        f"gloam-sim was the bottleneck, with a p99 lag of {sim['tool']['lag_ms']['p99']} ms",
    )
    run.require(
        sim["measured_seconds"] >= 0.8 * window.seconds,
        f"gloam-sim measured only {sim['measured_seconds']} s of the window",
    )
    in_view = sim["entities_in_view"] or 0
    run.require(
        in_view >= load.least_in_view,
        f"{in_view:.0f} entities were in view, and the row needs {load.least_in_view}",
    )
    inputs = window.per_client("gloam_received_datagrams_total") / window.seconds
    run.require(inputs >= 0.95 * TICK_RATE, f"a client sent only {inputs:.1f} datagrams a second")
    lost = window.change.total("gloam_socket_kernel_drops_total")
    run.require(not lost, f"the kernel dropped {lost:.0f} datagrams; raise net.core.rmem_max")
    run.require(all(now.by_labels("gloam_saving").values()), "the server was not saving")
    if load.creatures is not None:
        idle = now.total("gloam_creatures_asleep") + now.total("gloam_creatures_frozen")
        run.require(not idle, f"{idle:.0f} creatures were asleep or frozen")
        alive = now.total("gloam_creatures_alive")
        run.require(alive >= 0.98 * load.creatures, f"only {alive:.0f} creatures were alive")


def check_pace(run: Run) -> None:
    """For a row that compares costs. The one that tests the pace has these as its targets."""
    dropped, ticks_lost = run.values["dropped"], run.values["ticks_lost"]
    run.require(not dropped, f"{dropped:.0f} clients were dropped")
    run.require(not ticks_lost, f"the server lost {ticks_lost:.0f} ticks")


def measure_load(rig: Rig, run: Run, load: Load) -> Window:
    config, settings = "gloam.yaml", dict(load.settings)
    if load.creatures is not None:
        config, settings["bench.creatures"] = "bench.yaml", load.creatures
    with start_server(rig, config, settings) as server:
        window = _watch(rig, load, server)
    run.values |= window.values()
    phases = window.change.by_labels("gloam_tick_phase_seconds_total")
    run.raw["gloam"] = {
        "seconds": window.seconds,
        "cpu_seconds": window.cpu_seconds,
        "ticks": window.ticks,
        "phase_seconds": {labels.split('"')[1]: value for labels, value in phases.items()},
    }
    run.raw["gloam-sim"] = window.sim
    check_work(run, window)
    return window
