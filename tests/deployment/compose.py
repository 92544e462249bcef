"""compose.py CLONE: has Compose render the stack, through deploy/compose, and checks the result."""
import os
import subprocess
import sys
from pathlib import Path

import yaml


def render(clone, *profiles, **variables):
    flags = [part for profile in profiles for part in ("--profile", profile)]
    inherited = {name: value for name, value in os.environ.items()
                 if not name.startswith(("STACK_", "COMPOSE_"))}
    text = subprocess.check_output([clone / "deploy/compose", *flags, "config"], cwd="/", text=True,
                                   env={**inherited, **variables})
    # What Compose prints is a Compose file again, in which a dollar sign is doubled.
    return yaml.safe_load(text.replace("$$", "$"))


# Compose 1 prints the short forms that later versions spell out.
def ports(service):
    return {port.removesuffix("/tcp") if isinstance(port, str) else
            "{host_ip}:{published}:{target}/{protocol}".format(**port).removesuffix("/tcp")
            for port in service.get("ports", [])}


def volumes(service):
    """(source, target, "ro" or "rw"). A source is a path or a volume's name."""
    return [tuple(volume.split(":")) if isinstance(volume, str) else
            (volume["source"], volume["target"], "ro" if volume.get("read_only") else "rw")
            for volume in service.get("volumes", [])]


def secrets(stack, service):
    """Their files on the host, by their paths in the container."""
    return {os.path.join("/run/secrets", secret.get("target", secret["source"])):
            stack["secrets"][secret["source"]]["file"] for secret in service.get("secrets", [])}


def read(service, path):
    return next(Path(source + path.removeprefix(target)).read_text()
                for source, target, _ in volumes(service) if path.startswith(target + "/"))


def check_exposure(services):
    assert {name: ports(service) for name, service in services.items()} == {
        "gloam": {"0.0.0.0:7777:7777/udp", "127.0.0.1:7778:7778"},
        "redis": set(),
        "bots": set(),
        "prometheus": {"127.0.0.1:9090:9090"},
        "grafana": {"127.0.0.1:3000:3000"},
    }, {name: ports(service) for name, service in services.items()}
    on_store = {name for name, service in services.items() if "store" in service.get("networks", [])}
    assert on_store == {"gloam", "redis"}, on_store
    assert list(services["redis"]["networks"]) == ["store"]
    # A port is published only from a network that is not internal.
    assert "default" in services["gloam"]["networks"]


def check_service(stack, service):
    assert service["read_only"] and service["cap_drop"] == ["ALL"]
    assert service["restart"] == "unless-stopped" and service["logging"]["options"]["max-size"]
    for source, _, mode in volumes(service):
        assert source in stack["volumes"] or (Path(source).is_dir() and mode == "ro"), source
    for name, value in service.get("environment", {}).items():
        assert not name.endswith("_FILE") or value in secrets(stack, service), name


def check_monitoring(stack):
    """Prometheus and Grafana are not run, so their files are held to what the stack gives them."""
    prometheus, grafana = stack["services"]["prometheus"], stack["services"]["grafana"]
    job = yaml.safe_load(read(prometheus, "/etc/prometheus/prometheus.yml"))["scrape_configs"][0]
    assert job["static_configs"][0]["targets"] == ["gloam:7778"]
    token = secrets(stack, prometheus)[job["authorization"]["credentials_file"]]
    assert token == stack["secrets"]["admin_token"]["file"]
    assert read(grafana, grafana["environment"]["GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH"])


def check_fleet(clone):
    stack = render(clone, "fleet", "bots", "monitoring", STACK_FLEET_HOST="play.example.com",
                   STACK_GAME_PORT_3="9003")
    services = stack["services"]
    for service in services.values():
        check_service(stack, service)
    members = {"gloam": 7777, "gloam-2": 7787, "gloam-3": 9003}
    for name, port in members.items():
        service = services[name]
        assert ports(service) - {"127.0.0.1:7778:7778"} == {f"0.0.0.0:{port}:7777/udp"}
        assert service["environment"]["GLOAM_ADVERTISE"] == f"play.example.com:{port}"
        assert set(service["networks"]) == {"default", "store"}
    assert len({source for name in members for source, _, mode in volumes(services[name]) if mode == "rw"}) == 3
    assert services["bots"]["network_mode"] == "host" and "play.example.com:7777" in services["bots"]["command"]

    prometheus = services["prometheus"]
    alone = yaml.safe_load(read(prometheus, "/etc/prometheus/prometheus.yml"))
    alone["rule_files"] = [f"/etc/prometheus/{name}" for name in alone["rule_files"]]
    alone["scrape_configs"][0]["static_configs"][0]["targets"] = [f"{name}:7778" for name in members]
    assert yaml.safe_load(read(prometheus, prometheus["command"][0].removeprefix("--config.file="))) == alone


def main(clone):
    stack = render(clone, "bots", "monitoring")
    # Compose 1 also prints the services of profiles that are off.
    services = {name: service for name, service in stack["services"].items()
                if service.get("profiles") != ["fleet"]}
    assert "GLOAM_ADVERTISE" not in services["gloam"]["environment"]
    check_exposure(services)
    assert stack["networks"]["store"]["internal"]
    assert {name: service.get("profiles") for name, service in services.items()} == {
        "gloam": None, "redis": None, "bots": ["bots"],
        "prometheus": ["monitoring"], "grafana": ["monitoring"]}
    for service in services.values():
        check_service(stack, service)
    for secret in stack["secrets"].values():
        assert Path(secret["file"]).read_text().strip() not in str(stack), secret
    assert services["gloam"]["depends_on"]["redis"]["condition"] == "service_healthy"
    assert (str(clone / "config"), "/etc/gloam", "ro") in volumes(services["gloam"])
    check_monitoring(stack)

    moved = render(clone, STACK_GAME_PORT="9000", STACK_ADMIN_PORT="9001", STACK_CONFIG="../mine")
    assert ports(moved["services"]["gloam"]) == {"0.0.0.0:9000:7777/udp", "127.0.0.1:9001:7778"}
    assert (str(clone / "mine"), "/etc/gloam", "ro") in volumes(moved["services"]["gloam"])
    check_fleet(clone)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
