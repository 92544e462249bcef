"""The client library's public header and the LÖVE module each spell out the protocol's numbers.
Neither may lack one that the server has, or give it another value."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def enumerators(path, prefix):
    """Those of a C file that start with the prefix, without it. Counts are left out."""
    found = {}
    code = re.sub(r"(?s)/\*.*?\*/", "", read(path))
    for body in re.findall(r"(?s)\benum \{(.*?)\}", code):
        value = -1
        for name, given in re.findall(r"(\w+)(?: = ([^,]+))?", body):
            if name.startswith(prefix) and not name.endswith(("_COUNT", "_BYTES")):
                value = found[name[len(prefix):]] = int(given) if given else value + 1
    assert len(found) > 1, f"{path} has no {prefix}"
    return found


def public(prefix):
    return enumerators("shared/client/gloam_client.h", "GLOAM_" + prefix)


REASONS = enumerators("shared/protocol/closing.h", "CLOSE_")
NEWS = enumerators("shared/protocol/snapshot.h", "NEWS_")
GAITS = enumerators("shared/grid/walker.h", "GAIT_")
MESSAGES = enumerators("shared/protocol/protocol.h", "MESSAGE_")
TO_CLIENT = {name: type for name, type in MESSAGES.items() if type >= MESSAGES["CLOSED"]}


class Library(unittest.TestCase):
    maxDiff = None

    def test_it_has_each_list_whole(self):
        for prefix, path in [("ACTION_", "server/sim/command.h"), ("ROLE_", "server/defs/kind.h"),
                             ("MOOD_", "server/defs/brain.h"), ("GAIT_", "shared/grid/walker.h"),
                             ("CHAT_", "shared/protocol/living.h")]:
            self.assertEqual(public(prefix), enumerators(path, prefix))

    def test_it_has_every_outcome(self):
        outcomes = enumerators("server/sim/command.h", "OUTCOME_")
        self.assertEqual(public("OUTCOME_"), {"LOST": -1, **outcomes})

    def test_it_has_every_reason(self):
        self.assertEqual({name: n for name, n in public("REASON_").items() if n < 1000}, REASONS)

    def test_it_has_an_event_for_all_that_a_snapshot_tells(self):
        self.assertLessEqual(set(NEWS), set(public("EVENT_")))
        table = re.search(r"(?s)types\[NEWS_TYPE_COUNT\] = \{(.*?)\}", read("shared/client/events.c"))
        self.assertEqual(re.findall(r"GLOAM_EVENT_(\w+)", table[1]), list(NEWS))

    def test_it_takes_every_message(self):
        taken = re.findall(r"\{MESSAGE_(\w+),", read("shared/client/receive.c"))
        self.assertCountEqual(taken, TO_CLIENT)


class Love(unittest.TestCase):
    """It has the names of actions, outcomes, roles and moods from the catalogue."""
    code = read("client-sim/love/gloam.lua")

    def test_it_takes_every_message_but_the_list_that_it_never_asks_for(self):
        taken = map(int, re.findall(r"(?m)^receivers\[(\d+)\] =", self.code))
        self.assertCountEqual([*taken, MESSAGES["WORLDS"]], TO_CLIENT.values())

    def test_it_has_an_event_for_all_that_a_snapshot_tells(self):
        events = re.findall(r'sort == (\d+) then\s+event\.type[^=]*= "(\w+)"', self.code)
        self.assertEqual({name.upper(): int(sort) for sort, name in events}, NEWS)

    def test_the_numbers_that_it_names_are_the_protocols(self):
        named = {}
        for names, values in re.findall(r"(?m)^local ([A-Z_, ]+) = ([\d, ]+)$", self.code):
            named.update(zip(names.split(", "), map(int, values.split(", "))))
        for table in re.findall(r"(?s)local (?:gloam|GAITS) = \{(.*?)\}", self.code):
            named.update((name.upper(), int(n)) for name, n in re.findall(r"(\w+) = (\d+)", table))
        used = ("HELLO", "INPUT", "SAY", "NOT_READY", "SHUTDOWN", "MOVED", "DENIED", "NEEDS_PASSWORD")
        wanted = {name: {**MESSAGES, **REASONS}[name] for name in used}
        wanted.update(GAITS, **enumerators("shared/protocol/snapshot.h", "SELF_"))
        self.assertEqual({name: named.get(name) for name in wanted}, wanted)


if __name__ == "__main__":
    unittest.main()
