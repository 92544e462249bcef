"""A real server and its Redis, and its metrics."""
import contextlib
import math
import re
import socket
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from .rig import LOOPBACK, ROOT, Failure, Process, Rig, free_port

SERIES = re.compile(r"^(\w+)(?:\{(.*)\})? (\S+)$", re.MULTILINE)


@dataclass
class Metrics:
    series: dict[tuple[str, str], float]  # By name and labels.

    @staticmethod
    def parse(page: str) -> "Metrics":
        return Metrics({(name, tags): float(value) for name, tags, value in SERIES.findall(page)})

    def __sub__(self, earlier: "Metrics") -> "Metrics":
        return Metrics({k: v - earlier.series.get(k, 0) for k, v in self.series.items()})

    def by_labels(self, name: str) -> dict[str, float]:
        found = {labels: value for (key, labels), value in self.series.items() if key == name}
        if not found:
            raise Failure(f"the server has no metric {name}")
        return found

    def total(self, name: str) -> float:
        return sum(self.by_labels(name).values())

    def quantile_ms(self, histogram: str, share: float, label: str = "") -> float:
        """The upper bound of the bucket that it falls in, so it is never too low."""
        buckets = sorted(
            (float(labels.split('le="')[1].split('"')[0]), count)
            for labels, count in self.by_labels(f"{histogram}_bucket").items()
            if label in labels
        )
        if not buckets or not buckets[-1][1]:
            raise Failure(f"{histogram} counted nothing")
        wanted = math.ceil(share * buckets[-1][1])
        return 1000 * next(bound for bound, count in buckets if count >= wanted)


@dataclass
class Reading:
    metrics: Metrics
    cpu_seconds: float
    seconds: float


@dataclass
class Server:
    process: Process
    address: str
    admin: str

    def ask(self, path: str, body: bytes | None = None) -> str:
        """With a body it is a POST."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(f"{self.admin}{path}", body, timeout=10) as answer:
                return str(answer.read().decode())
        except OSError as error:
            raise self.process.failure(f"did not answer {path}: {error}") from None

    def read(self) -> Reading:
        page = self.ask("/metrics")
        cpu_seconds, seconds = self.process.cpu_seconds(), time.monotonic()
        return Reading(Metrics.parse(page), cpu_seconds, seconds)


@contextlib.contextmanager
def start_redis(rig: Rig) -> Iterator[int]:
    """Gives its port. It syncs every write, as the server's private Redis does."""
    port = free_port(socket.SOCK_STREAM)
    with tempfile.TemporaryDirectory(dir=rig.scratch) as folder:
        words = ["redis-server", "--bind", LOOPBACK, "--port", port, "--dir", folder, "--save", ""]
        words += ["--appendonly", "yes", "--appendfsync", "always"]
        with rig.start(words, rig.client_core) as redis:
            redis.wait_until(lambda: "Ready to accept" in redis.printed(), "it was ready")
            yield port


@contextlib.contextmanager
def start_server(rig: Rig, config: str, settings: Mapping[str, object]) -> Iterator[Server]:
    with start_redis(rig) as redis_port:
        words = [rig.program("gloam"), "serve", "--config", ROOT / "config" / config]
        words += ["--listen", f"{LOOPBACK}:0", "--admin", f"{LOOPBACK}:0"]
        words += ["--redis", f"redis://{LOOPBACK}:{redis_port}"]
        for key, value in settings.items():
            words += ["--set", f"{key}={value}"]
        with rig.start(words, rig.server_core) as gloam:
            gloam.wait_until(lambda: " info ready" in gloam.log(), "it was ready")
            game, admin = re.findall(r"(?:game|admin) port on (\S+)", gloam.log())
            yield Server(gloam, game, admin)
