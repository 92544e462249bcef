"""Holds tests/bench/run to its word: it judges, refuses and cleans up, on short real runs.

Usage: figures_test.py BUILD_FOLDER

A loaded machine adds refusals of its own, so these look only for those that they cause.
"""
import dataclasses
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from figures.baselines import check_floor, measure_floor
from figures.load import Load, measure_load
from figures.report import as_markdown
from figures.rig import ROOT, Method, Rig
from figures.row import Figure, Result, Row, Run
from figures.server import Metrics
from figures.setting import describe_setting

BUILD = Path(sys.argv.pop(1)).resolve()


def result_of(figure: Figure, *values: float) -> Result:
    row = Row("row", "work", lambda rig, run: None, [figure])
    return Result(row, [Run({figure.key: value}) for value in values])


class Judging(unittest.TestCase):
    def test_a_target_is_held_against_the_median(self) -> None:
        figure = Figure("times", "Times", ("at most", 1.75))
        self.assertTrue(result_of(figure, 9, 1.75, 1).passed)
        self.assertFalse(result_of(figure, 1, 1.76, 1.8).passed)
        self.assertFalse(result_of(Figure("ms", "ms", ("under", 50)), 50).passed)
        self.assertFalse(result_of(Figure("times", "Times", ("at least", 30)), 29).passed)

    def test_a_promise_is_held_against_every_run(self) -> None:
        figure = Figure("dropped", "Dropped", ("at most", 0), every_run=True)
        self.assertTrue(result_of(figure, 0, 0, 0).passed)
        self.assertFalse(result_of(figure, 0, 1, 0).passed)

    def test_one_refused_run_refuses_the_row(self) -> None:
        figure = Figure("times", "Times", ("at most", 2))
        result = result_of(figure, 1, 1, 1)
        result.runs[1].require(False, "it idled")
        self.assertEqual((result.passed, result.verdict(figure)), (False, "refused"))

    def test_a_quantile_is_of_the_window_and_never_too_low(self) -> None:
        page = 'h_bucket{le="0.01"} %d\nh_bucket{le="0.05"} %d\nh_bucket{le="+Inf"} %d\n'
        change = Metrics.parse(page % (5098, 5099, 5100)) - Metrics.parse(page % ((5000,) * 3))
        quantiles = [change.quantile_ms("h", share) for share in (0.98, 0.99, 1)]
        self.assertEqual(quantiles, [10, 50, float("inf")])


class RealRuns(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        cores = sorted(os.sched_getaffinity(0))
        self.rig = Rig(Method(1, 2, 1), BUILD, cores[0], cores[-1], Path(folder.name))

    def tearDown(self) -> None:
        with self.assertRaises(ChildProcessError, msg="a process was left behind"):
            os.waitpid(-1, os.WNOHANG)

    def test_sleeping_creatures_and_empty_views_are_refused(self) -> None:
        load = Load(5, least_in_view=1, creatures=50)
        run = Run()
        measure_load(self.rig, run, load)
        self.assertNotRegex(" ".join(run.refusals), "asleep|in view|connected|alive")
        self.assertTrue(0 < run.values["cpu_percent"] < 100)
        self.assertGreater(run.values["bytes_down"], 0)

        settings = {"worlds.bench.sleep_beyond": 40}
        run = Run()
        measure_load(self.rig, run, dataclasses.replace(load, least_in_view=20, settings=settings))
        self.assertRegex(" ".join(run.refusals), "entities were in view.*creatures were asleep")

    def test_a_floor_that_lost_a_packet_is_refused(self) -> None:
        run = Run()
        self.assertGreater(measure_floor(self.rig, run, 5), 0)
        self.assertNotRegex(" ".join(run.refusals), "lost|kept")
        server, clients = run.raw["floor"]["server"], run.raw["floor"]["clients"]
        check_floor(run, server, clients | {"packets_received": 5 * 40 - 1})
        self.assertIn("the floor lost 1 packets", run.refusals)

    def test_the_table_shows_a_miss_and_a_shortened_method(self) -> None:
        result = result_of(Figure("times", "Times", ("at most", 4)), 5, 3.5, 1234.5)
        table = as_markdown(describe_setting(self.rig, profiling=False), [result])
        self.assertIn("| Times | 5 | 3.5 to 1,234 | at most 4 | missed |", table)
        self.assertIn("not the published method:** a warm-up of 1 s; a window of 2 s", table)

    def test_the_script_exits_with_1_when_a_row_cannot_do_its_work(self) -> None:
        out = self.rig.scratch
        words = [ROOT / "tests/bench/run", "paths", "--no-build", "--build", BUILD, "--out", out]
        environment = os.environ | {"GLOAM_TEST_DATA": str(out)}
        done = subprocess.run(list(map(str, words)), env=environment, capture_output=True)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn(b"- GLOAM_TEST_DATA must name a folder", done.stdout)
        self.assertFalse(json.loads((out / "figures.json").read_text())["rows"]["paths"]["passed"])


if __name__ == "__main__":
    unittest.main()
