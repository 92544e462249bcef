"""The arguments of tests/bench/run, and the order of its work."""
import argparse
import json
import os
import signal
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from .prepare import install_and_build
from .report import as_json, as_markdown
from .rig import ROOT, Failure, Method, Rig
from .row import Result, Row, Run
from .rows import DEFAULT_ROWS, ROWS
from .setting import describe_setting

ABOUT = """\
Installs what is missing, builds, and measures each row beside its baseline. It prints a Markdown
table, and exits with 1 if a target is missed or a run did not do its work. The default rows take
about half an hour, and need two idle cores."""

EXAMPLES = """\
environment:
  GLOAM_TEST_DATA       the folder that holds movingai/, for `paths`

examples:
  tests/bench/run
  tests/bench/run storage paths
  tests/bench/run 1000 --quick --profile && perf report -i build/bench/1000.perf"""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"it must be a whole number from {least} to {most}")
        return int(text)

    return read


def row_named(name: str) -> Row:
    if name not in ROWS:
        raise argparse.ArgumentTypeError(f"there is no row `{name}`; there are: {' '.join(ROWS)}")
    return ROWS[name]


def list_rows(heading: str, rows: list[Row]) -> str:
    return "\n".join([heading, *(f"  {row.name:22}{row.work}" for row in rows), "", ""])


def read_arguments() -> argparse.Namespace:
    others = [row for row in ROWS.values() if row not in DEFAULT_ROWS]
    parser = argparse.ArgumentParser(
        prog="tests/bench/run",
        description=ABOUT,
        epilog=list_rows("default rows:", DEFAULT_ROWS) + list_rows("others:", others) + EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add, usual = parser.add_argument, Method()
    add("rows", nargs="*", type=row_named, metavar="ROW", default=DEFAULT_ROWS, help="see below")
    add("--warm-up", type=whole(0, 600), metavar="S", help=f"before a window ({usual.warm_up})")
    add("--window", type=whole(1, 600), metavar="S", help=f"that is measured ({usual.window})")
    add("--repeats", type=whole(1, 99), metavar="N", help=f"of each row ({usual.repeats})")
    add("--quick", action="store_true", help="the same as --warm-up 3 --window 4 --repeats 1")
    add("--profile", action="store_true", help="keep perf's profile of each row's last run")
    add("--build", type=Path, metavar="FOLDER", default=ROOT / "build", help="to build in (build)")
    add("--no-build", action="store_true", help="use the programs that are there")
    add("--out", type=Path, metavar="FOLDER", help="for figures.json and profiles (build/bench)")
    return parser.parse_args()


def method_of(arguments: argparse.Namespace) -> Method:
    usual = vars(Method(3, 4, 1) if arguments.quick else Method())
    given = {key: vars(arguments)[key] for key in usual if vars(arguments)[key] is not None}
    return Method(**usual | given)


def measure(rig: Rig, row: Row) -> Result:
    result = Result(row)
    repeats = rig.method.repeats if row.repeated else 1
    for repeat in range(1, repeats + 1):
        say(f"{row.name}: run {repeat} of {repeats}")
        run = Run()
        result.runs.append(run)
        try:
            row.measure(rig, run)
        except Failure as failure:
            run.refusals.append(str(failure))
        for refusal in run.refusals:
            say(f"{row.name}: refused: {refusal}")
        if not run.values:
            break
    return result


def run_rows(arguments: argparse.Namespace, scratch: Path) -> bool:
    build = arguments.build.resolve()
    out = (arguments.out or build / "bench").resolve()
    if not arguments.no_build:
        install_and_build(arguments.rows, build, arguments.profile)
    out.mkdir(parents=True, exist_ok=True)
    cores = sorted(os.sched_getaffinity(0))
    rig = Rig(method_of(arguments), build, cores[0], cores[-1], scratch)
    for row in arguments.rows:
        if row.prepare:
            row.prepare(rig)
    setting = describe_setting(rig, arguments.profile)
    os.sched_setaffinity(0, [rig.client_core])

    results = []
    for row in arguments.rows:
        rig.profile = out / f"{row.name}.perf" if arguments.profile else None
        results.append(measure(rig, row))
        (out / "figures.json").write_text(json.dumps(as_json(setting, results), indent=1) + "\n")
    print(as_markdown(setting, results))
    say(f"\nThe raw figures are in {out / 'figures.json'}")
    return all(result.passed for result in results)


def main() -> int:
    arguments = read_arguments()
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory(prefix="gloam-bench-") as scratch:
            return 0 if run_rows(arguments, Path(scratch)) else 1
    except (Failure, OSError) as error:
        say(f"tests/bench/run: {error}")
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
