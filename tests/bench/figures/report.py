"""Results as Markdown and as JSON."""
import math
import statistics
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from .row import Figure, Result


def number(value: float) -> str:
    """Three significant digits, and all that stand before the point."""
    return f"{value:,.0f}" if value >= 100 and math.isfinite(value) else f"{value:.3g}"


def _line(result: Result, figure: Figure) -> str:
    values = result.values(figure)
    median = spread = target = ""
    if values:
        median = number(statistics.median(values))
    if values and number(min(values)) != number(max(values)):
        spread = f"{number(min(values))} to {number(max(values))}"
    if figure.target:
        words, bound = figure.target
        if median == number(bound):  # The digits must show on which side it is.
            median = f"{statistics.median(values):,.6g}"
        target = f"{words} {number(bound)}"
        target += ", in every run" if figure.every_run else ""
    return f"| | {figure.label} | {median} | {spread} | {target} | {result.verdict(figure)} |"


def _heading(setting: dict[str, Any]) -> list[str]:
    machine = (
        "Commit {commit}, on {cores} cores of {processor}{virtually} with {memory_gib} GiB; "
        "Linux {kernel}, {compiler}, Redis {redis}. The load average was {load_before} before."
    ).format(**setting, virtually=" (virtual)" if setting["virtual"] else "")
    method = (
        "CPU time over {window} s, after {warm_up} s of warm-up, as the median of {repeats} runs, "
        "with the server on one core and the clients and Redis on another."
    ).format(**setting["method"])
    if setting["departures"]:
        method = f"**This is not the published method:** {'; '.join(setting['departures'])}."
    return [machine, "", method]


def as_markdown(setting: dict[str, Any], results: Sequence[Result]) -> str:
    lines = [*_heading(setting), "", "| Row | Figure | Median | Range | Target | |"]
    lines.append("|---|---|--:|--:|---|---|")
    for result in results:
        lines.append(f"| `{result.row.name}` | **{result.row.work}** | | | | |")
        lines += [_line(result, figure) for figure in result.row.figures]
    for result in results:
        if result.refusals:
            lines += ["", f"`{result.row.name}` is refused:", ""]
            lines += [f"- {refusal}" for refusal in result.refusals]
        lines += [f"\n```\n{run.text}```" for run in result.runs if run.text]
    return "\n".join(lines)


def as_json(setting: dict[str, Any], results: Sequence[Result]) -> dict[str, Any]:
    rows = {
        result.row.name: {
            "work": result.row.work,
            "passed": result.passed,
            "verdicts": {figure.key: result.verdict(figure) for figure in result.row.figures},
            "runs": [asdict(run) for run in result.runs],
        }
        for result in results
    }
    return setting | {"rows": rows}
