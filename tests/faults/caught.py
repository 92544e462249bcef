"""caught.py FAULT_RUN SABOTAGED_GLOAM: the fault run must catch each bug of sabotage.c."""
import json
import os
import subprocess
import sys

OUTAGE = ["--faults", "outage", "--outage", "3"]


def has_grown(summary):
    return summary["outage"]["most_kb"] > summary["outage"]["settled_kb"] + 256


def has_stalled(summary):
    return summary["outage"]["ticks_late"] > 0 and summary["outage"]["longest_tick_ms"] >= 120


# The bug, the faults that bring it out, and what the summary must show.
BUGS = [
    ("split", ["--faults", "cut-reply", "--rounds", "200"], lambda s: s["items_doubled"] > 0),
    ("hasty", ["--faults", "read-only", "--rounds", "20"], lambda s: s["items_lost"] > 0),
    ("hoard", OUTAGE + ["--late", "1000"], has_grown),
    ("stall", OUTAGE + ["--growth", "1000000"], has_stalled),
]


def main(fault_run, gloam):
    runs = [
        subprocess.Popen(
            [fault_run, "--gloam", gloam, "--lanes", "1", *flags],
            env={**os.environ, "SABOTAGE": bug},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        for bug, flags, _ in BUGS
    ]
    missed = 0
    for (bug, _, shows), run in zip(BUGS, runs):
        summary, complaint = run.communicate()
        caught = run.returncode == 1 and shows(json.loads(summary))
        print(f"{bug}: {'caught' if caught else 'MISSED'}\n{complaint}{summary}")
        missed += not caught
    return missed


sys.exit(main(*sys.argv[1:]))
