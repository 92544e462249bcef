"""The rows that run only when named: the figures of other pages than docs/performance.md."""
from collections.abc import Sequence

from ..load import Load, check_pace, measure_load
from ..rig import Rig
from ..row import Figure, Row, Run


def sizing(name: str, work: str, load: Load) -> Row:
    def measure(rig: Rig, run: Run) -> None:
        measure_load(rig, run, load)
        check_pace(run)

    figures = [
        Figure("cpu_percent", "Of one core, %"),
        Figure("megabytes", "Peak memory, MB"),
        Figure("bytes_down", "Bytes a second to a client"),
        Figure("bytes_up", "Bytes a second from a client"),
        Figure("in_view", "Entities in view"),
    ]
    return Row(name, f"{work} (docs/operations.md)", measure, figures)


def own_tables(name: str, work: str, calls: Sequence[Sequence[object]] = ((),)) -> Row:
    """A benchmark that has its own method, shares both cores, and exits with 1 past a bound."""

    def measure(rig: Rig, run: Run) -> None:
        run.values["failed"] = 0
        for arguments in calls:
            words = [rig.program(f"bench_{name}"), *arguments]
            with rig.start(words, rig.server_core, rig.client_core) as bench:
                run.values["failed"] += bench.finish(1800, statuses=(0, 1))
                command = " ".join([bench.name, *map(str, arguments)])
                run.text += f"$ {command}\n{bench.printed()}"

    figures = [Figure("failed", "Runs that failed their own checks", ("at most", 0))]
    return Row(name, work, measure, figures, targets=(f"bench_{name}",), repeated=False)


LINKS = [(0, 0, 0), (150, 30, 5), (250, 30, 5), (150, 30, 20)]
ROWS = [
    sizing("small", "20 mixed bots in the shipped worlds", Load(20, 2, behaviour="mixed")),
    sizing("hunt", "200 hunting bots in `wilds`", Load(200, 20, behaviour="hunt", world="wilds")),
    own_tables(
        "netcode",
        "Prediction and aim on bad links (docs/clients.md)",
        [("--latency", ms, "--jitter", jitter, "--loss", loss) for ms, jitter, loss in LINKS],
    ),
    own_tables("rogues", "A server under each kind of bad client (docs/reliability.md)"),
    own_tables("fleet", "Takeovers, and a fleet's load on Redis (docs/scaling.md)"),
]
