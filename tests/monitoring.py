"""Holds deploy/monitoring and docs/monitoring.md against promtool and a real server's /metrics.

Usage: monitoring.py PATH_TO_GLOAM
"""
import json
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest
import urllib.error
import urllib.request

import yaml

ROOT = pathlib.Path(__file__).resolve().parent.parent
MONITORING = ROOT / "deploy/monitoring"
RULES = MONITORING / "prometheus/alerts.yml"
MANUAL = (ROOT / "docs/monitoring.md").read_text()
TOKEN = "a-token-for-this-test"
METRIC = r"\b(?:gloam|process)_[a-z_]+"
# Prometheus adds these to whatever it scrapes.
TARGET_LABELS = {"job", "instance"}


def get(url, headers):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(urllib.request.Request(url, headers=headers), timeout=30) as answer:
        return answer.read().decode()


def scrape(gloam):
    """The page of a server with the shipped worlds, and the status without its token."""
    with tempfile.TemporaryDirectory() as data, subprocess.Popen(
        [gloam, "serve", "--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0", "--data-dir", data],
        env=dict(os.environ, GLOAM_ADMIN_TOKEN=TOKEN), stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            log = ""
            while "info ready" not in log:
                line = server.stderr.readline()
                assert line, "the server ended:\n" + log
                log += line
            url = re.search(r"admin port on (\S+)", log)[1] + "/metrics"
            page = get(url, {"Authorization": "Bearer " + TOKEN})
            try:
                get(url, {})
                return page, 200
            except urllib.error.HTTPError as error:
                return page, error.code
        finally:
            server.terminate()
            server.communicate()


def values_under(tree, *keys):
    if isinstance(tree, list):
        return [found for item in tree for found in values_under(item, *keys)]
    if not isinstance(tree, dict):
        return []
    own = [tree[key] for key in keys if isinstance(tree.get(key), str)]
    return own + values_under(list(tree.values()), *keys)


class Monitoring(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.page, cls.status_without_token = scrape(sys.argv[1])
        cls.series = {}
        for name, labels in re.findall(r"^(\w+)(\{.*\})? \S+$", cls.page, re.M):
            cls.series.setdefault(name, []).append(dict(re.findall(r'(\w+)="([^"]*)"', labels)))
        cls.rules = yaml.safe_load(RULES.read_text())
        cls.dashboard = json.loads((MONITORING / "grafana/dashboards/gloam.json").read_text())

    def promtool(self, *arguments, given=""):
        run = subprocess.run(["promtool", *arguments], input=given, capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)

    def test_the_page_passes_promtool_and_needs_the_token(self):
        self.promtool("check", "metrics", given=self.page)
        self.assertEqual(self.status_without_token, 401)
        for name, all_labels in self.series.items():
            self.assertEqual(len(all_labels), len(set(map(str, all_labels))), name)

    def test_the_config_is_valid(self):
        config = yaml.safe_load((MONITORING / "prometheus/prometheus.yml").read_text())
        config["rule_files"] = [str(RULES.parent / name) for name in config["rule_files"]]
        config["scrape_configs"][0]["authorization"]["credentials_file"] = os.devnull
        self.promtool("check", "config", "/dev/stdin", given=json.dumps(config))

    def test_every_alert_is_tested_and_explained(self):
        tests = ROOT / "tests/alerts.yml"
        self.promtool("test", "rules", str(tests))
        alerts = set(values_under(self.rules, "alert"))
        self.assertEqual(alerts, set(values_under(yaml.safe_load(tests.read_text()), "alertname")))
        self.assertEqual(alerts, set(re.findall(r"`(Gloam[A-Z]\w+)`", MANUAL)))

    def test_the_dashboards_queries_parse(self):
        queries = [query.replace("$__rate_interval", "1m").replace("$__range", "1h")
                   for query in values_under(self.dashboard, "expr")]
        rules = [{"record": f"q{i}", "expr": query} for i, query in enumerate(queries)]
        self.promtool("check", "rules", "/dev/stdin",
                      given=json.dumps({"groups": [{"name": "dashboard", "rules": rules}]}))

    def assert_query_is_served(self, query):
        labels_seen = TARGET_LABELS.copy()
        for name, selector in re.findall(f"({METRIC})({{.*?}})?", query):
            self.assertIn(name, list(self.series), query)
            labels_seen |= set(self.series[name][0])
            for label, operator, value in re.findall(r'(\w+)(=~|!=|=)"([^"]*)"', selector):
                values = {labels.get(label) for labels in self.series[name]}
                if label not in TARGET_LABELS:
                    self.assertNotIn(None, values, query)
                    self.assertTrue(operator == "=~" or value in values, query)
        for labels in re.findall(r"\b(?:by|without|on|ignoring) \((.*?)\)", query):
            self.assertLessEqual(set(labels.split(", ")), labels_seen, query)

    def test_rules_and_dashboard_name_only_what_is_served(self):
        queries = values_under([self.rules, self.dashboard], "expr", "query")
        self.assertGreater(len(queries), 50)
        for query in queries:
            self.assert_query_is_served(query)

    def test_the_manual_lists_every_metric_and_no_other(self):
        families = set(re.findall(r"^# TYPE (\w+)", self.page, re.M))
        named = set(re.findall(METRIC, MANUAL))
        self.assertEqual(families - named, set())
        self.assertEqual(named - families - set(self.series), set())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
