"""package.py ROOT: the packages that are installed in ROOT, whose files are in ROOT/packages."""
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from container import (PATH, Container, bound, corpses, find_user, get, leave_corpses,
                       save_and_stop)

root = Path(sys.argv[1])
config, data = root / "etc/gloam/gloam.yaml", root / "var/lib/gloam"
unit_file = root / "lib/systemd/system/gloam.service"
enabled = root / "etc/systemd/system/multi-user.target.wants/gloam.service"


def run(*command):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                            env={"PATH": PATH}, check=False)
    assert result.returncode == 0, f"{command} failed:\n{result.stdout}"
    return result.stdout


def unit(key):
    return re.findall(rf"^{key}=(.*)$", unit_file.read_text(), re.MULTILINE)


def start_service():
    """As the unit says, but for its filters. KillMode=mixed signals only the main process."""
    assert unit("KillMode") == ["mixed"] and unit("ProtectSystem") == ["strict"]
    state = "/var/lib/" + unit("StateDirectory")[0]
    server = Container(root, unit("User")[0], unit("WorkingDirectory")[0],
                       dict(entry.split("=", 1) for entry in unit("Environment")),
                       [(f"{root}{state}", state, "rw")], shlex.split(unit("ExecStart")[0]))
    server.await_log("ready: serving")
    return server


def reload_service(server):
    return all(server.attempt(*shlex.split(line.replace("${MAINPID}", "1"))).returncode == 0
               for line in unit("ExecReload"))


def check_unit():
    # The root has no systemd, and the unit depends on its targets.
    for target in Path("/lib/systemd/system").glob("*.target"):
        shutil.copy(target, unit_file.parent)
    complaints = run("systemd-analyze", "verify", f"--root={root}", "--man=no", "gloam.service")
    assert not complaints, complaints
    run("systemd-analyze", "security", "--offline=true", "--threshold=20", unit_file)


def check_service():
    uid = find_user(root, "gloam")[0]
    assert 0 < uid < 1000 and data.stat().st_uid == uid and data.stat().st_mode & 0o777 == 0o750
    assert enabled.is_symlink()
    server = start_service()
    assert bound("udp") == {"127.0.0.1:7777"} and bound("tcp") == {"127.0.0.1:7778"}
    dead = leave_corpses(server)

    good = config.read_text() + "kinds: {giant: {extends: wolf}}\n"
    config.write_text(good.replace("extends", "extnds"))
    assert not reload_service(server)
    config.write_text(good)
    assert reload_service(server)
    server.await_log("info reloaded")
    assert "wilds" in server.run("gloam", "export", "--world", "wilds")
    save_and_stop(server)
    return dead


def upgrade():
    """To a later version that ships another gloam.yaml, with dpkg's default answer."""
    folder = root / "packages/later"
    run("dpkg-deb", "--raw-extract", next(root.glob("packages/gloam_*.deb")), folder)
    control = folder / "DEBIAN/control"
    control.write_text(re.sub(r"(?m)^Version: .*", r"\g<0>+1", control.read_text()))
    with open(folder / "etc/gloam/gloam.yaml", "a", encoding="utf-8") as shipped:
        shipped.write("# Later.\n")
    run("dpkg-deb", "-Znone", "--build", folder)
    run("chroot", root, "dpkg", "--force-confdef", "--force-confold", "-i", "/packages/later.deb")


def check_upgrade(dead):
    os.unlink(enabled)
    upgrade()
    assert not enabled.is_symlink(), "The upgrade enabled a service that was disabled."
    server = start_service()
    assert "giant" in get("/api/worlds/wilds/catalogue")[1]
    assert corpses() & dead, (corpses(), dead)
    save_and_stop(server)


def check_removal():
    saved = sorted(data.rglob("*"))
    run("chroot", root, "dpkg", "--remove", "gloam")
    assert config.exists() and not (root / "usr/bin/gloam").exists()
    assert "still in /var/lib/gloam" in run("chroot", root, "dpkg", "--purge", "gloam")
    assert not config.exists() and sorted(data.rglob("*")) == saved


assert "libgloam-client.so.1" in run("chroot", root, "ldconfig", "--print-cache")
check_unit()
check_upgrade(check_service())
check_removal()
print("The package serves, reloads, keeps its config over an upgrade and its worlds over a purge")
