"""Starts programs on their cores, times them, and leaves none behind."""
import contextlib
import ctypes
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

ROOT = Path(__file__).resolve().parents[3]
LOOPBACK = "127.0.0.1"
LIBC = ctypes.CDLL(None)
PR_SET_PDEATHSIG = 1

Words = Sequence[object]


class Failure(Exception):
    """A run could not be finished."""


@dataclass(frozen=True)
class Method:
    """The defaults are the published method."""

    warm_up: int = 60
    window: int = 10
    repeats: int = 3


def free_port(kind: socket.SocketKind) -> int:
    with socket.socket(socket.AF_INET, kind) as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


@dataclass
class Process:
    name: str
    child: "subprocess.Popen[bytes]"
    output: IO[bytes]
    errors: IO[bytes]

    @staticmethod
    def _read(file: IO[bytes]) -> str:
        """Leaves the offset alone, which the child shares."""
        size = os.fstat(file.fileno()).st_size
        return os.pread(file.fileno(), size, 0).decode(errors="replace")

    def printed(self) -> str:
        return self._read(self.output)

    def log(self) -> str:
        return self._read(self.errors)

    def failure(self, what: str) -> Failure:
        last_lines = (self.log() or self.printed()).splitlines()[-3:]
        return Failure(" / ".join([f"{self.name} {what}", *last_lines]))

    def cpu_seconds(self) -> float:
        """Of all its threads, in the kernel too, to the nanosecond."""
        clock = ctypes.c_int()
        if self.child.poll() is not None or LIBC.clock_getcpuclockid(
            self.child.pid, ctypes.byref(clock)
        ):
            raise self.failure("has ended")
        return time.clock_gettime(clock.value)

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.child.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6

    def wait_until(self, condition: Callable[[], object], what: str, seconds: float = 60) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if self.child.poll() is not None:
                raise self.failure(f"ended before {what}")
            if time.monotonic() > deadline:
                raise self.failure(f"ran for {seconds:.0f} s, and not until {what}")
            time.sleep(0.1)

    def finish(self, seconds: float, statuses: Sequence[int] = (0,)) -> int:
        try:
            status = self.child.wait(seconds)
        except subprocess.TimeoutExpired:
            raise self.failure(f"did not end within {seconds:.0f} s") from None
        if status not in statuses:
            raise self.failure(f"ended with status {status}")
        return status

    def report(self, seconds: float, statuses: Sequence[int] = (0,)) -> Any:
        """Waits for its end, and gives the JSON that it printed."""
        self.finish(seconds, statuses)
        try:
            return json.loads(self.printed())
        except ValueError:
            raise self.failure("printed no report") from None


@dataclass
class Rig:
    method: Method
    build: Path
    server_core: int
    client_core: int  # Also Redis's, and this script's.
    scratch: Path
    profile: Path | None = None  # Where perf writes, for the row that is running.

    def program(self, name: str) -> Path:
        for folder in ("bin", "tests", "tests/bench/peers"):
            if (self.build / folder / name).is_file():
                return self.build / folder / name
        raise Failure(f"{name} has not been built in {self.build}")

    @contextlib.contextmanager
    def start(self, words: Words, *cores: int) -> Iterator[Process]:
        """On leaving, it is killed with all that it started."""

        def settle() -> None:
            os.sched_setaffinity(0, cores)
            LIBC.prctl(PR_SET_PDEATHSIG, signal.SIGKILL)

        # A server's settings must not reach it: GLOAM_REDIS could name a real store.
        environment = {k: v for k, v in os.environ.items() if not k.startswith("GLOAM_")}
        name = Path(str(words[0])).name
        if not shutil.which(str(words[0])):
            raise Failure(f"{name} is not installed")
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            child = subprocess.Popen(
                [str(word) for word in words],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                cwd=self.scratch,
                env=environment | {"TMPDIR": str(self.scratch)},
                start_new_session=True,
                preexec_fn=settle,
            )
            try:
                yield Process(name, child, output, errors)
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)
                child.wait()

    def _perf(self) -> Words:
        return ["perf", "record", "-q", "-e", "cpu-clock", "-g", "-o", self.profile]

    def report_of(
        self, words: Words, seconds: float, statuses: Sequence[int] = (0,), profiled: bool = False
    ) -> Any:
        """Runs a program to its end on the server's core, and gives the JSON that it printed."""
        if profiled and self.profile:
            words = [*self._perf(), "--", *words]
        with self.start(words, self.server_core) as process:
            return process.report(seconds, statuses)

    def pass_window(self, server: Process) -> None:
        window = self.method.window
        if not self.profile:
            time.sleep(window)
            return
        words = [*self._perf(), "-p", server.child.pid, "--", "sleep", window]
        with self.start(words, self.client_core) as perf:
            perf.finish(window + 60)
