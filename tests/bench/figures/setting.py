"""Where and how the figures were taken."""
import os
import platform
import re
import subprocess
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .rig import ROOT, Method, Rig


def _says(*words: str) -> str:
    try:
        done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=False)
    except OSError:
        return ""
    return done.stdout.strip()


def _find(pattern: str, text: str) -> str:
    found = re.search(pattern, text, re.MULTILINE)
    return found[1] if found else ""


def _departures(rig: Rig, cache: str, profiling: bool) -> list[str]:
    method, published = rig.method, Method()
    flags = _find(r"^CMAKE_C_FLAGS:\w+=(.*)", cache) + _find(r"^GLOAM_SANITIZE:\w+=(.*)", cache)
    release = _find(r"^CMAKE_BUILD_TYPE:\w+=(.*)", cache) == "Release" and not flags
    differences = {
        f"a warm-up of {method.warm_up} s": method.warm_up != published.warm_up,
        f"a window of {method.window} s": method.window != published.window,
        f"repeats: {method.repeats}": method.repeats != published.repeats,
        "one core for everything": rig.server_core == rig.client_core,
        "not a plain Release build": not release,
        "perf was running": profiling,
    }
    return [words for words, differs in differences.items() if differs]


def describe_setting(rig: Rig, profiling: bool) -> dict[str, Any]:
    cache = (rig.build / "CMakeCache.txt").read_text()
    processors = Path("/proc/cpuinfo").read_text()
    return {
        "processor": _find(r"^model name\s*: (.*)", processors) or platform.machine(),
        "virtual": " hypervisor" in processors,
        "cores": os.cpu_count(),
        "memory_gib": round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") / 2**30),
        "kernel": platform.release(),
        "compiler": _says(_find(r"^CMAKE_C_COMPILER:\w+=(.*)", cache), "--version").split("\n")[0],
        "redis": _find(r"v=(\S+)", _says("redis-server", "--version")),
        "commit": _says("git", "describe", "--always", "--dirty") or "unknown",
        "load_before": round(os.getloadavg()[0], 1),
        "method": asdict(rig.method),
        "departures": _departures(rig, cache, profiling),
    }
