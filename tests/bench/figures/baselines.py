"""Runs the networked baselines of tests/bench/peers, and checks that they did their work."""
import socket
from typing import Any

from .load import TICK_RATE
from .prepare import setup
from .rig import ROOT, Rig, free_port
from .row import Run

COLYSEUS = ROOT / "tests/bench/peers/colyseus"


def _most_seconds(rig: Rig) -> int:
    return 2 * (rig.method.warm_up + rig.method.window) + 180


def check_floor(run: Run, server: dict[str, Any], clients: dict[str, Any]) -> None:
    run.require(
        server["joined"] == server["n"] and not server["disconnects"],
        f"the floor kept only {server['joined']} of its clients",
    )
    lost = clients["packets_expected"] - clients["packets_received"] + server["kernel_drops"]
    lost += sum(side["throttled"] + side["errors"] for side in (server, clients))
    run.require(not lost, f"the floor lost {lost} packets")
    run.require(
        server["inputs_received"] >= 0.95 * server["inputs_expected"] and not server["late_ticks"],
        "the floor or its clients ran late",
    )


def measure_floor(rig: Rig, run: Run, count: int) -> float:
    """Milliseconds of CPU a tick."""
    floor, method = rig.program("enet_floor"), rig.method
    options = ["-n", count, "-b", 100, "-k", 5, "-p", free_port(socket.SOCK_DGRAM)]
    options += ["-w", TICK_RATE * method.warm_up, "-t", TICK_RATE * method.window]
    with rig.start([floor, "server", *options], rig.server_core) as server:
        with rig.start([floor, "client", *options], rig.client_core) as clients:
            served = server.report(_most_seconds(rig), statuses=(0, 1))
            heard = clients.report(_most_seconds(rig), statuses=(0, 1))
    run.raw["floor"] = {"server": served, "clients": heard}
    check_floor(run, served, heard)
    return float(served["cpu_ms_per_tick"])


def install_colyseus(_rig: Rig) -> None:
    setup('install_locked_packages "$@"', COLYSEUS.relative_to(ROOT), 20)


def measure_colyseus(rig: Rig, run: Run, clients: int, npcs: int, sync: str) -> dict[str, Any]:
    words = ["node", COLYSEUS / "run.js", "--clients", clients, "--npcs", npcs, "--sync", sync]
    words += ["--warm-up", rig.method.warm_up, "--seconds", rig.method.window]
    words += ["--port", free_port(socket.SOCK_STREAM), "--core", rig.server_core]
    with rig.start(words, rig.client_core) as node:
        report: dict[str, Any] = node.report(_most_seconds(rig))
    run.raw[f"colyseus_{sync}"] = report
    run.require(report["connected"] == clients, f"Colyseus kept {report['connected']} clients")
    run.require(report["first_view_decoded"] > 0, "a client of Colyseus saw nothing")
    run.require(
        report["input_hz"] >= 0.9 * TICK_RATE,
        f"Colyseus heard only {report['input_hz']} inputs a second from a client",
    )
    # A room that is kept waiting has more inputs in each tick, which would flatter Gloam.
    busy = report["cpu_ms_per_tick"] * report["tick_hz"] / 1000
    run.require(
        report["tick_hz"] >= 0.95 * TICK_RATE or busy >= 0.85,
        f"Colyseus ran late on only {busy:.0%} of a core, so other work held it up",
    )
    return report
