"""Installs and builds what the chosen rows need, through deploy/setup.sh."""
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .rig import ROOT, Failure
from .row import Row


def setup(script: str, *arguments: object) -> None:
    words = ["bash", "-euo", "pipefail", "-c", f'source "$0"; {script}', ROOT / "deploy/setup.sh"]
    if subprocess.run([*map(str, words), *map(str, arguments)], check=False).returncode:
        raise Failure("the benchmark could not be set up; see above")


def install_and_build(rows: Sequence[Row], folder: Path, profiling: bool) -> None:
    needs = [need for row in rows for need in row.needs]
    if profiling:
        needs.append("program:perf:linux-perf")
    setup('install_missing "${server_needs[@]}" library:cmocka:libcmocka-dev "$@"', *needs)
    for target in dict.fromkeys(target for row in rows for target in row.targets):
        setup('build "$@" -DGLOAM_TESTS=ON', folder, target)
