"""What can be checked of the Docker files and the docs' Docker lines without building an image."""
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]


def port_mistakes(published):
    """Players must reach the game, over UDP, and no other machine may reach anything else."""
    games = [port for port in published if re.fullmatch(r"(0\.0\.0\.0:)?\d+:7777/udp", port)]
    mistakes = [f"{port} is not on loopback" for port in published
                if port not in games and not port.startswith("127.0.0.1:")]
    return mistakes + ([] if games else ["the game port is not published as UDP"])


def run_mistakes(line):
    words = shlex.split(line, comments=True)
    image = max(i for i, word in enumerate(words) if word == "gloam" and words[i - 1] != "--name")
    if words[image + 1:image + 2] not in ([], ["serve"]):
        return []
    mistakes = port_mistakes([words[i + 1] for i in range(image) if words[i] in ("-p", "--publish")])
    if re.search(r"(GLOAM_LISTEN=|--listen[ =]|listen=)(?!0\.0\.0\.0:7777)", line):
        mistakes.append("the server listens where a published port does not lead")
    if not re.search(r"-v \S+:/var/lib/gloam\b|GLOAM_REDIS=", line):
        mistakes.append("the worlds go with the container")
    return mistakes


def commands(page):
    return [line.strip() for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)
            for line in block.replace("\\\n", " ").splitlines()]


class Lines(unittest.TestCase):
    def test_a_server_that_is_run_as_the_docs_say_can_be_reached(self):
        lines = [line for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
                 for line in commands(page)]
        runs = [line for line in lines if "docker run" in line]
        self.assertTrue(runs)
        for line in runs:
            self.assertEqual(run_mistakes(line), [], line)
        for line in lines:
            self.assertNotRegex(line, r"^(sudo )?docker[ -]compose ", "it would have no secrets")
            if "docker build" in line:
                self.assertRegex(line, r"docker build -f deploy/(Dockerfile -t gloam \.|"
                                       r"kubernetes/game\.Dockerfile -t my-game \.\./my-game)($| )")

    def test_the_usual_mistakes_are_seen(self):
        good = "docker run -p 7777:7777/udp -v data:/var/lib/gloam gloam"
        self.assertEqual(run_mistakes(good), [])
        for bad in (good.replace("/udp", ""), good.replace("-p ", "-p 127.0.0.1:"),
                    good.replace("-v", "-p 7778:7778 -v"), good.replace("/var/lib/gloam", "/data"),
                    good + " serve --listen 127.0.0.1:7777"):
            self.assertTrue(run_mistakes(bad), bad)

    def test_the_image_and_the_stack_listen_where_the_port_leads(self):
        self.assertIn("GLOAM_LISTEN=0.0.0.0:7777", (ROOT / "deploy/Dockerfile").read_text())
        text = re.sub(r"\$\{STACK_\w+:-(.*?)}", r"\1", (ROOT / "deploy/compose.yaml").read_text())
        services = yaml.safe_load(text)["services"]
        self.assertEqual(services["gloam"]["environment"]["GLOAM_LISTEN"], "0.0.0.0:7777")
        self.assertEqual(port_mistakes([port for service in services.values()
                                        for port in service.get("ports", [])]), [])

    def test_example_env_shows_each_variable_with_its_default(self):
        used = re.findall(r"\$\{(STACK_\w+):-(.*?)}", "".join(
            file.read_text() for file in ROOT.glob("deploy/**/compose.yaml")))
        shown = re.findall(r"(?m)^#(STACK_\w+)=(.*)", (ROOT / "deploy/example.env").read_text())
        self.assertEqual(set(used), set(shown))


class Wrapper(unittest.TestCase):
    """deploy/compose, with a `docker` that only prints its arguments."""

    def setUp(self):
        self.clone = Path(tempfile.mkdtemp(" a"))
        self.addCleanup(shutil.rmtree, self.clone)
        self.deploy, self.secrets = self.clone / "deploy", self.clone / "deploy/secrets"
        shutil.copytree(ROOT / "deploy", self.deploy, ignore=shutil.ignore_patterns("secrets", ".env"))
        (self.clone / "config").mkdir()
        (self.clone / "config/gloam.yaml").touch()
        (self.clone / "docker").write_text('#!/bin/sh\necho "$@"\n')
        subprocess.run(["chmod", "-R", "a+rx", self.clone], check=True)

    def call(self, words, folder):
        return subprocess.run(words, cwd=folder, umask=0o077, capture_output=True, text=True,
                              env={"PATH": f"{self.clone}:/usr/bin:/bin"}, check=False)

    def up(self, status=0, flags=()):
        result = self.call([self.deploy / "compose", *flags, "up", "-d"], "/")
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual(result.stdout.endswith(" up -d\n"), status == 0)
        return result.stdout + result.stderr

    def read_secrets(self):
        return {file.name: file.read_text().strip() for file in self.secrets.iterdir()}

    def test_the_readmes_own_line_publishes_the_ports_that_it_names(self):
        [line] = [line for line in commands(ROOT / "README.md") if re.search("docker|compose", line)]
        said = self.call(["bash", "-c", line], self.clone).stdout
        file, settings = re.fullmatch(r"compose --file (.*) --env-file (.*) up -d --build\n", said).groups()
        given = dict(re.findall(r"(?m)^(\w+)=(.*)", Path(settings).read_text()))
        text = re.sub(r"\$\{(\w+):-(.*?)}", lambda use: given.get(use[1]) or use[2], Path(file).read_text())
        server = yaml.safe_load(text)["services"]["gloam"]
        game, inspector = re.search(r"UDP port (\d+); the inspector on (\S+)", line).groups()
        self.assertNotIn("profiles", server)
        self.assertEqual(server["ports"], [f"0.0.0.0:{game}:7777/udp", f"{inspector}:7778"])
        self.assertEqual(server["environment"]["GLOAM_LISTEN"], "0.0.0.0:7777")
        self.assertEqual(server["environment"]["GLOAM_ADMIN"], "0.0.0.0:7778")

    def test_secrets_are_made_once_for_the_containers_alone(self):
        said = self.up()
        made = self.read_secrets()
        wanted = yaml.safe_load((self.deploy / "compose.yaml").read_text())["secrets"]
        self.assertEqual(made.keys(), wanted.keys())
        self.assertEqual(len(set(made.values())), len(made))
        self.assertEqual(self.secrets.stat().st_mode & 0o777, 0o700)
        for name, secret in made.items():
            self.assertRegex(secret, "^[0-9a-f]{16,}$")
            self.assertNotIn(secret, said)
            self.assertEqual((self.secrets / name).stat().st_mode & 0o777, 0o644)

        (self.deploy / ".env").write_text("STACK_BOTS=3\n")
        (self.secrets / "admin_token").unlink()
        self.up()
        again = self.read_secrets()
        self.assertNotEqual(again.pop("admin_token"), made.pop("admin_token"))
        self.assertEqual(again, made)
        self.assertEqual((self.deploy / ".env").read_text(), "STACK_BOTS=3\n")

    def test_the_fleets_file_goes_with_its_profile(self):
        for profiles, flags, wanted in (
                ("", [], False), ("", ["--profile", "fleet"], True), ("", ["--profile=*"], True),
                ("bots,fleet", [], True), ("fleets", [], False), ("fleet", ["--profile", "bots"], False)):
            (self.deploy / ".env").write_text(f"COMPOSE_PROFILES={profiles}\n")
            self.assertEqual("fleet/compose.yaml" in self.up(flags=flags), wanted, (profiles, flags))

    def test_a_secret_that_cannot_be_used_is_named(self):
        self.up()
        for text, cause in (("\n", "holds no secret"), ('a"b\n', "must hold no quote")):
            (self.secrets / "redis_password").write_text(text)
            self.assertIn(f"redis_password {cause}", self.up(2))

    def test_a_config_folder_that_is_missing_or_closed_is_named(self):
        self.assertNotIn("Warning", self.up())
        (self.deploy / ".env").write_text('STACK_CONFIG="../my game"  # Mine\n')
        self.assertIn("There is no " + str(self.deploy / "../my game/gloam.yaml"), self.up(2))
        (self.clone / "config").rename(self.clone / "my game")
        (self.clone / "my game/gloam.yaml").chmod(0o600)
        self.assertIn("chmod -R o+rX", self.up())


unittest.main()
