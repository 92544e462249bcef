"""kube.py CLONE IMAGE_JSON ROOT: applies deploy/kubernetes to a real control plane, runs the pods
that it makes, and plays them."""
import json
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

import fleet
from container import Container, get, wait_until
from control_plane import ControlPlane
from nodes import BALANCER, CORE, SLICES, Nodes

clone, root = Path(sys.argv[1]), Path(sys.argv[3])
image = json.loads(Path(sys.argv[2]).read_text())["Docker"]["config"]
token = secrets.token_hex(32)
APPS = "/apis/apps/v1/namespaces/gloam"
APPLY = ("apply", "--validate=strict", "--warnings-as-errors", "-f", "-")
PUBLIC = {"plain": "192.0.2.1", "dual-stack": "192.0.2.2", "behind-nat": "192.0.2.3"}
# A new server is given worlds only after two leases.
SHORT_LEASE = ("- GLOAM_REDIS=", "- GLOAM_STORE_LEASE_SECONDS=2\n      - GLOAM_REDIS=")


def render(*edits):
    """With each (old, new) changed in kustomization.yaml, as an operator would."""
    folder = Path(shutil.copytree(clone / "deploy/kubernetes", tempfile.mkdtemp(), dirs_exist_ok=True))
    text = (folder / "kustomization.yaml").read_text()
    for old, new in (SHORT_LEASE, *edits):
        assert old in text, old
        text = text.replace(old, new)
    (folder / "kustomization.yaml").write_text(text)
    return plane.kubectl("kustomize", folder)


def change_servers(*edits):
    plane.kubectl(*APPLY, "--selector=app.kubernetes.io/name=gloam", text=render(*edits))


def until(condition, what):
    def checked():
        assert not nodes.failures, nodes.failures[0]
        plane.check_running()
        return condition()

    return wait_until(checked, what, pause=0.2)


def pods(ready=None):
    found = plane.items(f"{CORE}/pods?labelSelector=app.kubernetes.io/name=gloam")
    return {name: pod for name, pod in found.items() if ready in (None, any(
        state["type"] == "Ready" and state["status"] == "True" for state in pod["status"].get("conditions", [])))}


def running(name):
    return next(pod for pod in nodes.pods.values() if pod.name == name)


def servers():
    services = plane.items(f"{CORE}/services")
    return {f"{PUBLIC[pod['spec']['nodeName']]}:{services[name]['spec']['ports'][0]['nodePort']}":
            f"{pod['status']['podIP']}:7778" for name, pod in pods(ready=True).items() if name in services}


def await_fleet(count):
    until(lambda: len(pods(ready=True)) == count and fleet.is_formed(servers(), token), f"a fleet of {count}")


def evict(name):
    return plane.attempt("POST", f"{CORE}/pods/{name}/eviction?dryRun=All",
                         {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}})


def start_bots(*flags):
    return Container(root, image["User"], "/", {}, [],
                     ["gloam-sim", f"--server={BALANCER}:7777", "--clients=10", "--spread", *flags])


def install():
    plane.add_node("plain", [("InternalIP", "10.0.0.1"), ("ExternalIP", PUBLIC["plain"])])
    plane.add_node("dual-stack", [("InternalIP", "10.0.0.2"), ("ExternalIP", "2001:db8::2"),
                                  ("ExternalIP", PUBLIC["dual-stack"])])
    plane.add_node("behind-nat", [("InternalIP", "10.0.0.3")], {"gloam/public-host": PUBLIC["behind-nat"]})
    plane.add_disk()
    plane.kubectl("apply", "-f", clone / "deploy/kubernetes/base/namespace.yaml")
    plane.kubectl("-n", "gloam", "create", "secret", "generic", "gloam", "--from-env-file=/dev/stdin",
                  text=f"admin_token={token}\nredis_password=a\"b\\c {secrets.token_hex(16)}\n")
    plane.kubectl(*APPLY, text=render())


def check_manifests():
    text = render()
    objects = {(item["kind"], item["metadata"]["name"]): item for item in yaml.safe_load_all(text)}
    assert "Secret" not in {kind for kind, _ in objects} and "optional:" not in text
    for (kind, _), item in objects.items():
        if kind == "Service" and item["spec"].get("type", "ClusterIP") != "ClusterIP":
            assert [port["targetPort"] for port in item["spec"]["ports"]] == ["game"], item
        if kind == "NetworkPolicy":
            assert [rule["ports"] for rule in item["spec"]["ingress"] if "from" not in rule] in (
                [], [[{"port": 7777, "protocol": "UDP"}]]), item
    for old, new, cause in (("livenessProbe:", "livenesProbe:", "unknown field"),
                            ("protocol: UDP", "protocol: QUIC", "Unsupported value"),
                            ("containerPort: 7777", "containerPort: 7777\n          hostPort: 7777", "PodSecurity")):
        wrong = yaml.dump(objects["Deployment", "gloam"], default_flow_style=False).replace(old, new)
        result = plane.try_kubectl(*APPLY, "--dry-run=server", text=wrong)
        assert result.returncode and cause in result.stderr, result
    bare = {"metadata": {"name": "bare"}, "spec": {"containers": [{"name": "bare", "image": "gloam"}]}}
    status, answer = plane.attempt("POST", f"{CORE}/pods?dryRun=All", bare)
    assert status == 403 and 'violates PodSecurity \\"restricted' in answer, answer

    own = render(("  - redis ", "  # - redis "), ("gloam-redis:6379", "one:6379,two:6379"))
    assert "gloam-redis" not in own and "GLOAM_REDIS: redis://one:6379,two:6379\n" in own
    plane.kubectl(*APPLY, "--dry-run=server", text=own)
    assert "kind: PodMonitor" in render(("# - pod-monitor", "- pod-monitor"))


def check_start():
    await_fleet(3)
    assert {pod["spec"]["nodeName"] for pod in pods().values()} == PUBLIC.keys()
    assert {pod["metadata"]["annotations"]["gloam/address"] for pod in pods().values()} == servers().keys()
    for name in pods():
        pod = running(name)
        assert pod.container.run("sh", "-c", "cat /proc/1/comm; ls /run/secrets/*/token || true") == "gloam\n"
        assert get("/metrics", None, f"{pod.host}:7778")[0] == 401


def check_addresses():
    """The pod's `expose` container again, in other circumstances. The last run puts all back."""
    names = {pod["spec"]["nodeName"]: name for name, pod in pods(ready=True).items()}
    pod = running(names["plain"])
    template, written = pod.volumes["expose"] / "pod-service.json", pod.volumes["address"] / "address"
    shipped, address = template.read_text(), written.read_text()
    expose = pod.spec["initContainers"][-1]

    def refuses(cause, **changes):
        container = pod.start(expose, **changes)
        assert container.process.wait() == 1 and cause in container.log(), container.log()

    refuses("has no IPv4 ExternalIP", NODE_NAME="empty")
    refuses("with no port", NODE_NAME="mistyped")
    refuses("may change only itself", POD_NAME="another")
    pod.start(expose, NODE_ADDRESS_TYPE="InternalIP").wait()
    assert written.read_text() == address.replace(PUBLIC["plain"], "10.0.0.1")
    template.write_text(shipped.replace("UDP", "TCP"))
    refuses("only UDP ports")
    template.write_text(shipped.replace("NodePort", "LoadBalancer"))
    waiting = pod.start(expose)
    waiting.await_log("Waiting for the load balancer")
    plane.ask("PATCH", f"{CORE}/services/{pod.name}/status",
              {"status": {"loadBalancer": {"ingress": [{"hostname": "one.example.com"}]}}})
    waiting.wait()
    assert written.read_text() == "one.example.com:7777\n"
    template.write_text(shipped)
    pod.start(expose).wait()
    assert written.read_text() == address
    for container, changes, cause in ((pod.spec["initContainers"][0], {"GLOAM_TICK_RATE": "0"}, "GLOAM_TICK_RATE"),
                                      (pod.main, {"GLOAM_REDIS": ""}, "must be set")):
        started = pod.start(container, **changes)
        assert started.process.wait() and cause in started.log(), started.log()


def set_redis(replicas):
    plane.ask("PATCH", f"{APPS}/statefulsets/gloam-redis", {"spec": {"replicas": replicas}})


def check_outage(old):
    set_redis(0)
    until(lambda: not pods(ready=True), "the servers to say that they cannot save")
    until(lambda: all(name != "gloam-admin" for name, *_ in nodes.endpoints()), "the endpoints")
    reached = [name for name, *_ in nodes.endpoints()]
    assert sorted(reached) == sorted([*old, *["gloam"] * len(old)]), reached
    assert old <= {name for name, *_ in nodes.endpoints("serving")}
    start_bots("--seconds=2", "--prefix=late").wait()
    unsaved = "".join(get("/metrics", token, f"{running(name).host}:7778")[1] for name in old)
    assert re.search(r"(?m)^gloam_unsaved_records\S* [1-9]", unsaved)
    for name in old:
        assert running(name).passes("livenessProbe")
        status, answer = evict(name)
        assert status == 429 and "disruption budget" in answer, answer


def check_upgrade(old):
    """It begins while Redis is down, and is followed until the first pod has been replaced."""
    change_servers(("count: 3", "count: 4"), ("newTag: latest", "newTag: next"))
    (new,) = until(lambda: pods().keys() - old, "a new pod")
    until(lambda: any(pod.name == new and pod.container and pod.passes("startupProbe")
                      for pod in list(nodes.pods.values())), "it to start without Redis")
    assert not running(new).passes("readinessProbe")
    assert not any(running(name).deleted.is_set() for name in old)
    set_redis(1)
    (gone,) = until(lambda: old - pods().keys(), "an old pod to be replaced")
    plane.ask("PATCH", f"{APPS}/deployments/gloam", {"spec": {"paused": True}})
    assert "stopped, with everything saved" in running(gone).container.log()
    until(lambda: gone not in {**plane.items(f"{CORE}/services"), **plane.items(SLICES)}, "its Service to go")


def check_fleet():
    install()
    checking = nodes.in_background(check_manifests)
    check_start()
    change_servers(("count: 3", "count: 4"))
    plane.add_node("empty", [("InternalIP", "10.0.0.4")], schedulable=False)
    plane.add_node("mistyped", [], {"gloam/public-host": "192.0.2.5:7777"}, schedulable=False)
    check_addresses()
    await_fleet(4)
    old = set(pods())
    until(lambda: evict(min(old))[0] == 201, "the budget to allow an eviction")
    bots = start_bots("--seconds=600")

    def all_play():
        assert bots.process.poll() is None, bots.log()
        return sum(fleet.count_players(servers(), token)) == 10

    until(all_play, "the bots")
    assert all(fleet.count_players(servers(), token))
    assert any(relay.answered for (host, _), relay in list(nodes.relays.items()) if host != BALANCER)
    check_outage(old)
    check_upgrade(old)
    checking.join()
    until(all_play, "the bots to be back")
    bots.stop()
    print("On Kubernetes, pods form a fleet, grow, outlast Redis and hand over in an upgrade")


for network in ("10.0.0.0/16", "192.0.2.0/24"):
    subprocess.run(["ip", "address", "add", network, "dev", "lo"], check=True)
plane = ControlPlane()
nodes = Nodes(plane, image, root, PUBLIC)
try:
    check_fleet()
except AssertionError:
    for each in list(nodes.pods.values()):
        print(f"== {each.name}", each.container.log()[-1500:] if each.container else "", sep="\n")
    raise
finally:
    nodes.stop()
    plane.stop()
