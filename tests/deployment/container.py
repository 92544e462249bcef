"""Runs a program as an engine would: as PID 1, in a read-only root, with no capabilities."""
import json
import os
import signal
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

PATIENCE = 90
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


def wait_until(condition, what, pause=0.05):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(pause)
    return result


def get(path, token=None, admin="127.0.0.1:7778"):
    """The status and the body, from the admin port."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = urllib.request.Request(f"http://{admin}{path}", headers=headers)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(request, timeout=PATIENCE) as answer:
            return answer.status, answer.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


def corpses(token=None):
    status, body = get("/api/worlds/wilds/corpses", token)
    assert status == 200, body
    return {(corpse["id"], corpse["kind"], round(corpse["x"]), round(corpse["y"]))
            for corpse in json.loads(body)}


def bound(protocol):
    """The addresses on which something listens."""
    rows = [line.split() for line in Path(f"/proc/net/{protocol}").read_text().splitlines()[1:]]
    places = [row[1].split(":") for row in rows if protocol == "udp" or row[3] == "0A"]
    return {".".join(map(str, bytes.fromhex(host)[::-1])) + f":{int(port, 16)}"
            for host, port in places}


def find_user(root, user):
    """The numbers of UID:GID, or of a name in that root."""
    if ":" in user:
        return tuple(map(int, user.split(":")))
    rows = [line.split(":") for line in Path(root, "etc/passwd").read_text().splitlines()]
    return next((int(row[2]), int(row[3])) for row in rows if row[0] == user)


class Container:
    """`mounts` holds (source, target, "ro" or "rw")."""

    def __init__(self, root, user, folder, environment, mounts, command, stdin=subprocess.DEVNULL):
        uid, gid = find_user(root, user)
        self.environment = {"PATH": PATH, **environment}
        self.as_user = ["setpriv", f"--reuid={uid}", f"--regid={gid}", "--clear-groups",
                        "--bounding-set=-all", "--no-new-privs", "env", f"--chdir={folder}"]
        self.log_file = tempfile.NamedTemporaryFile()
        self.process = subprocess.Popen(
            ["unshare", "--mount", "--pid", "--fork", "bash", Path(__file__).with_name("enter.sh"),
             root, *(part for mount in mounts for part in mount), "--", *self.as_user, *command],
            env=self.environment, stdin=stdin, stdout=self.log_file, stderr=subprocess.STDOUT)

    @property
    def pid(self):
        children = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children")
        return int(wait_until(children.read_text, "the first process"))

    def log(self):
        return Path(self.log_file.name).read_text()

    def await_log(self, part):
        wait_until(lambda: part in self.log() or self.process.poll() is not None, f"`{part}`")
        assert part in self.log(), f"It ended without `{part}`:\n{self.log()}"

    def attempt(self, *command):
        """As `docker exec`."""
        return subprocess.run(
            ["nsenter", f"--target={self.pid}", "--mount", "--pid", "--root", "--wd",
             *self.as_user, *command],
            env=self.environment, capture_output=True, text=True, timeout=PATIENCE, check=False)

    def run(self, *command):
        result = self.attempt(*command)
        assert result.returncode == 0, f"{command} failed:\n{result.stdout}{result.stderr}"
        return result.stdout

    def wait(self):
        assert self.process.wait(PATIENCE) == 0, self.log()

    def stop(self):
        os.kill(self.pid, signal.SIGTERM)
        self.wait()


def save_and_stop(server):
    server.stop()
    assert "stopped, with everything saved" in server.log(), server.log()


def leave_corpses(server, token=None):
    """Bots hunt until something new lies dead. Returns what is new."""
    before = corpses(token)

    def hunt():
        server.run("gloam-sim", "--clients=40", "--seconds=2", "--behaviour=hunt", "--guests")
        return corpses(token) - before

    return wait_until(hunt, "a kill")
