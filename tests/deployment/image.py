"""image.py CLONE IMAGE_JSON ROOT: runs the image as `docker run` and the Compose file say to."""
import json
import os
import signal
import sys
import tempfile
from pathlib import Path

import compose
import fleet
from container import (Container, bound, corpses, find_user, get, leave_corpses, save_and_stop,
                       wait_until)
from relay import Relay, on_own_address

clone, root = Path(sys.argv[1]), Path(sys.argv[3])
image = json.loads(Path(sys.argv[2]).read_text())["Docker"]["config"]
image_environment = dict(entry.split("=", 1) for entry in image["Env"])
volume_folders = {}


def volume(name, target):
    """A new volume takes its owner and mode from the image's folder."""
    if name not in volume_folders:
        # Redis's own image is not here, so Gloam's stands in, with the folder of Debian's Redis.
        about = Path(f"{root}{'/var/lib/redis' if target == '/data' else target}").stat()
        volume_folders[name] = tempfile.mkdtemp()
        os.chown(volume_folders[name], about.st_uid, about.st_gid)
        os.chmod(volume_folders[name], about.st_mode)
    return volume_folders[name]


def start(stack, name, command=None, **more):
    service = stack["services"][name]
    mounts = [(source if source.startswith("/") else volume(source, target), target, mode)
              for source, target, mode in compose.volumes(service)]
    mounts += [(file, target, "ro") for target, file in compose.secrets(stack, service).items()]
    entry = service.get("entrypoint", image["Entrypoint"] if "build" in service else [])
    return Container(root, service.get("user", image["User"]),
                     image["WorkingDir"] if "build" in service else "/data",
                     {**image_environment, **service.get("environment", {})}, mounts,
                     entry + (command or service.get("command") or image["Cmd"]), **more)


def is_healthy(container, test):
    kind, *words = test
    command = words if kind == "CMD" else ["sh", "-c", *words]
    return container.attempt(*command).returncode == 0


def await_server(server):
    server.await_log("ready: serving")
    assert is_healthy(server, image["Healthcheck"]["Test"])
    status = dict(line.split(":", 1) for line in server.run("cat", "/proc/1/status").splitlines())
    assert status["Name"].strip() == "gloam" and set(status["Uid"].split()) == {"10001"}, status
    assert "0.0.0.0:7777" in bound("udp"), "A published port would not reach the server."
    return server


def check_alone():
    def run():
        mounts = [(volume("alone", target), target, "rw") for target in image["Volumes"]]
        return await_server(Container(root, image["User"], image["WorkingDir"], image_environment,
                                      mounts, image["Entrypoint"] + image["Cmd"]))

    assert list(image["ExposedPorts"]) == ["7777/udp"]
    server = run()
    assert bound("tcp") == {"127.0.0.1:7778"}
    dead = leave_corpses(server)
    os.kill(server.pid, signal.SIGSTOP)
    assert not is_healthy(server, image["Healthcheck"]["Test"])
    os.kill(server.pid, signal.SIGCONT)
    save_and_stop(server)
    server = run()
    assert corpses() & dead, (corpses(), dead)
    save_and_stop(server)
    print("Alone, the image serves as PID 1, saves on SIGTERM and finds its corpses again")


def start_redis(stack):
    redis = start(stack, "redis")
    redis.await_log("Ready to accept connections")
    assert is_healthy(redis, stack["services"]["redis"]["healthcheck"]["test"])
    assert "0.0.0.0:6379" in bound("tcp"), "Another container would not reach it."
    assert "NOAUTH" in redis.attempt("redis-cli", "ping").stdout
    settings = redis.run("sh", "-c", "REDISCLI_AUTH=$(cat /run/secrets/redis_password) "
                         "redis-cli config get 'append*'")
    assert "appendonly\nyes" in settings and "appendfsync\nalways" in settings, settings
    return redis


def check_nothing_shows(secrets, *containers):
    shown = "".join(container.log() + container.run("sh", "-c", "cat /proc/[0-9]*/cmdline")
                    for container in containers)
    assert not [secret for secret in secrets if secret in shown]


def check_bots(stack, token):
    bots = start(stack, "bots")
    wait_until(lambda: bots.process.poll() is not None or
               json.loads(get("/api/worlds/wilds", token)[1])["players"] == 20, "the bots")
    assert bots.process.poll() is None, bots.log()
    bots.stop()


def check_reload(server, token):
    (clone / "config/kinds/giant.yaml").write_text("giant: {extends: wolf}\n")
    assert "giant" not in get("/api/worlds/wilds/catalogue", token)[1]
    server.run("sh", "-c", "kill -HUP 1")
    server.await_log("info reloaded")
    assert "giant" in get("/api/worlds/wilds/catalogue", token)[1]


def check_play(stack, secrets):
    """Returns the new corpses, and a backup that holds them."""
    token = secrets["admin_token"]
    redis = start_redis(stack)
    server = await_server(start(stack, "gloam"))
    assert "0.0.0.0:7778" in bound("tcp")
    assert get("/metrics")[0] == 401 and get("/metrics", token)[0] == 200
    stranger = server.attempt("env", "-u", "GLOAM_ENTRY_KEY_FILE", "gloam-sim", "--clients=1")
    assert "needs_token" in stranger.stderr, stranger
    check_bots(stack, token)
    dead = leave_corpses(server, token)
    assert server.run("gloam", "token", "--name", "Ada").count(".") == 2
    check_reload(server, token)
    backup = server.run("gloam", "export")
    check_nothing_shows(secrets.values(), server, redis)
    save_and_stop(server)
    redis.stop()
    return dead, backup


def check_restart(stack, token, dead, backup=None):
    redis = start_redis(stack)
    if backup:
        with tempfile.TemporaryFile("w+") as file:
            file.write(backup)
            file.seek(0)
            start(stack, "gloam", ["import", "-", "--replace"], stdin=file).wait()
    server = await_server(start(stack, "gloam"))
    assert corpses(token) & dead, (corpses(token), dead)
    save_and_stop(server)
    redis.stop()


def check_stack():
    settings = clone / "deploy/.env"
    for name in ("GLOAM_ENTRY_KEY_FILE", "GLOAM_RECORD_DIR"):
        settings.write_text(settings.read_text().replace("#" + name, name))
    stack = compose.render(clone, "bots")
    secrets = {file.name: file.read_text().strip() for file in (clone / "deploy/secrets").iterdir()}
    (root / "etc/hosts").write_text("127.0.0.1 localhost " + " ".join(stack["services"]) + "\n")

    dead, backup = check_play(stack, secrets)
    start(stack, "gloam", ["replay", "recordings", "--world", "wilds"]).wait()
    check_restart(stack, secrets["admin_token"], dead)
    del volume_folders["redis"]
    check_restart(stack, secrets["admin_token"], dead, backup)
    print("As the stack, it takes bots, reloads, records, restarts, and restores a backup")


def check_fleet():
    with open(clone / "deploy/.env", "a") as settings:
        settings.write("GLOAM_STORE_LEASE_SECONDS=2\n")
    stack = compose.render(clone, "fleet", "bots")
    token = (clone / "deploy/secrets/admin_token").read_text().strip()
    hosts = {"gloam": "127.0.1.1", "gloam-2": "127.0.1.2", "gloam-3": "127.0.1.3"}
    (root / "etc/hosts").write_text("127.0.0.1 localhost redis\n" +
                                    "".join(f"{host} {name}\n" for name, host in hosts.items()))
    redis, members, servers = start_redis(stack), [], {}
    for name, host in hosts.items():
        service = stack["services"][name]
        service["environment"] = on_own_address(service["environment"], host)
        (port,) = [port.split(":")[1] for port in compose.ports(service) if port.endswith(":7777/udp")]
        Relay(("127.0.0.1", int(port)), [(host, 7777)])
        servers[f"127.0.0.1:{port}"] = f"{host}:7778"
        members.append(start(stack, name))
    wait_until(lambda: fleet.is_formed(servers, token), "the fleet", pause=0.2)
    assert all(is_healthy(member, image["Healthcheck"]["Test"]) for member in members)
    bots = start(stack, "bots")

    def all_play():
        assert bots.process.poll() is None, bots.log()
        counts = fleet.count_players(servers, token)
        return len(counts) == len(servers) and all(counts) and sum(counts) == 20

    wait_until(all_play, "bots on every server")
    save_and_stop(members.pop(0))
    del servers["127.0.0.1:7777"]
    wait_until(all_play, "the bots to move")
    bots.stop()
    for member in members:
        save_and_stop(member)
    redis.stop()
    print("As a fleet, three servers share the worlds and the bots, and two carry on")


assert find_user(root, image["User"])[0] != 0
assert not (root / "source").exists() and not (root / "usr/bin/cc").exists()
check_alone()
check_stack()
check_fleet()
