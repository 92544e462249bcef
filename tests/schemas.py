"""Holds the schemas that `gloam init` writes against every shipped file, and against typos.

    /usr/bin/python3 tests/schemas.py PATH/TO/gloam
"""
import json
import pathlib
import subprocess
import sys
import tempfile
import unittest

import jsonschema
import yaml

ROOT = pathlib.Path(__file__).resolve().parent.parent
GLOAM = sys.argv.pop(1)

RULE = "states: {s: {reactions: [%s]}}"
SCENARIO = "seconds: 1\nmap: '.'\n"

# A schema, a text that it must take, and a change that it must refuse.
TYPOS = [
    ("gloam", "net: {max_clients: 5}", "max_clients", "max_client"),
    ("gloam", "net.max_clients: 5", "5", "5000"),
    ("gloam", "log: {level: warning}", "warning", "warn"),
    ("gloam", "kinds: {k: {health: 5}}", "health", "helth"),
    ("kinds", "k: {health: 5, my_own_setting: 3}", "health", "haelth"),
    ("kinds", "k: {speed: {walk: 5, my_own: 1}}", "walk", "wallk"),
    ("kinds", "k: {speed.sneak: 5}", "sneak", "sneek"),
    ("kinds", "k: {extends: wolf}", "extends", "inherits"),
    ("kinds", "k: {role: prop}", "prop", "porp"),
    ("kinds", "k: {radius: 30%}", "30%", "wide"),
    ("items", "i: {weapon: {type: gun, damage: 3}}", "damage", "harm"),
    ("items", "i: {weapon: {type: gun, damage: 3}}", "type: gun, ", ""),
    ("loot", "t: {hide: {count: [1, 2], chance: 5%}}", "chance", "odds"),
    ("loot", "t: {hide: [1, 2]}", "2", "2, 3"),
    ("world", "rot_seconds: 5\nmy_counter: 2", "rot_seconds", "rot_second"),
    ("world", "spawners: [{kind: wolf, when: night}]", "night", "dusk"),
    ("world", "objects: [{class: zone, at: [1, 2]}]", "zone", "area"),
    ("world", "terrain: {tiles: {outdoor: {12: wall}}}", "wall", "rock"),
    ("brain", "states: {s: {transitions: [{to: s}]}}", "transitions", "transition"),
    ("brain", "memory: {seen: stamp}", "stamp", "time"),
    ("brain", "settings: {a: {b: {default: 1, most: 2}}}", "most", "max"),
    ("brain", "tree: [stand, a_fragment_of_mine]", "stand", "stnad"),
    ("brain", "tree: {a_fragment_of_mine: 1, with_this: 2}", "a_fragment_of_mine", "chasse"),
    ("brain", "tree: {go: post, gait: run}", "gait", "pace"),
    ("brain", "tree: {repeat: [{go: post, gait: run}]}", "run", "rnu"),
    ("brain", "fragments: {f: {takes: g, is: {go: post, gait: <g>}}}", "<g>", "g"),
    ("brain", RULE % "{when: {not: {entered: a}}}", "entered", "enterd"),
    ("brain", RULE % "{then: {give: key, count: 2}}", "count", "amount"),
    ("scenario", SCENARIO + "expect: []", "expect", "expects"),
    ("scenario", SCENARIO + "creatures: [{kind: wolf, at: [0, 0]}]", "at:", "cell:"),
    ("scenario", SCENARIO + "script: [{do: sprint, who: p, to: [1, 1]}]", "sprint", "run"),
    ("scenario", SCENARIO + "expect: [{who: p, health: {over: 1}}]", "health", "helth"),
    ("scenario", SCENARIO + "expect: [{who: p, health: {over: 1}}]", "over", "above"),
    ("scenario", SCENARIO + "expect: [{event: hit, amount: 1}]", "hit", "hurt"),
    ("scenario", SCENARIO + "world: {hunger: true}", "hunger", "hungre"),
]


def parse(text):
    """As an editor sees it: by way of JSON, whose keys are all strings."""
    return json.loads(json.dumps(yaml.load(text, Loader=yaml.CSafeLoader)))


class Schemas(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.game = pathlib.Path(folder.name)
        subprocess.run([GLOAM, "init", cls.game], check=True, stdout=subprocess.DEVNULL)

    def validator(self, name):
        schema = json.loads((self.game / "schemas" / f"{name}.json").read_text())
        return jsonschema.Draft7Validator(schema)

    def assert_valid(self, validator, text, source):
        error = jsonschema.exceptions.best_match(validator.iter_errors(parse(text)))
        with self.subTest(str(source)):
            if error:
                self.fail(f"{list(error.absolute_path)}: {error.message[:200]}")

    def test_every_file_of_a_game_is_wired_to_a_schema_that_takes_it(self):
        wiring = json.loads((self.game / ".vscode/settings.json").read_text())["yaml.schemas"]
        self.assertEqual(len(wiring), 7)
        examples = [path.parent for path in ROOT.glob("examples/*/gloam.yaml")]
        left = {path for game in [self.game, *examples] for path in game.glob("**/*.yaml")}
        self.assertGreater(len(left), 20)
        for schema, patterns in wiring.items():
            validator = self.validator(pathlib.Path(schema).stem)
            validator.check_schema(validator.schema)
            for game in [self.game, *examples]:
                for path in (path for pattern in patterns for path in game.glob(pattern[1:])):
                    self.assert_valid(validator, path.read_text(), path)
                    left.remove(path)
        self.assertEqual(left, set())

    def test_every_scenario_is_valid(self):
        validator = self.validator("scenario")
        paths = sorted(ROOT.glob("tests/scenarios/**/*.yaml"))
        self.assertGreater(len(paths), 100)
        for path in paths:
            self.assert_valid(validator, path.read_text(), path)

    def test_typos_are_refused(self):
        for name, text, right, wrong in TYPOS:
            validator = self.validator(name)
            self.assert_valid(validator, text, text)
            with self.subTest(wrong):
                self.assertFalse(validator.is_valid(parse(text.replace(right, wrong))))

    def test_a_name_close_to_a_word_is_taken_once_the_kit_knows_it(self):
        text = "fragments: {stands: stand}\ntree: stands"
        self.assertFalse(self.validator("brain").is_valid(parse(text)))
        path = self.game / "brains/mine.yaml"
        path.write_text(text)
        self.addCleanup(path.unlink)
        subprocess.run([GLOAM, "kit", self.game], check=True, stdout=subprocess.DEVNULL)
        self.assert_valid(self.validator("brain"), text, path)


unittest.main()
