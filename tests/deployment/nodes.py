"""Stands in for the nodes' kubelets, kube-proxy and DNS, and for a load balancer. It runs the pods
that the control plane schedules, from the image, with what their specs give them."""
import base64
import functools
import itertools
import os
import re
import signal
import tempfile
import threading
import time
import traceback
from pathlib import Path

import control_plane
from container import Container, get
from relay import Relay, on_own_address

CORE = "/api/v1/namespaces/gloam"
SLICES = "/apis/discovery.k8s.io/v1/namespaces/gloam/endpointslices"
BALANCER = "192.0.2.100"


def expand(text, environment):
    return re.sub(r"\$\$|\$\((\w+)\)",
                  lambda found: environment.get(found[1], found[0]) if found[1] else "$", text)


class Pod:
    def __init__(self, nodes, pod, host):
        self.nodes, self.plane, self.host = nodes, nodes.plane, host
        self.pod = {**pod, "status": {"podIP": host}}
        self.name, self.spec = pod["metadata"]["name"], pod["spec"]
        self.security = self.spec["securityContext"]
        self.path = f"{CORE}/pods/{self.name}"
        (self.main,) = self.spec["containers"]
        self.deleted, self.container = threading.Event(), None

    def read_source(self, source):
        """The files of a volume, or of one source of a projected one."""
        if "serviceAccountToken" in source:
            owner = {"kind": "Pod", "apiVersion": "v1", "name": self.name}
            made = self.plane.ask("POST", f"{CORE}/serviceaccounts/{self.spec['serviceAccountName']}/token",
                                  {"spec": {"boundObjectRef": owner}})
            return {source["serviceAccountToken"]["path"]: made["status"]["token"]}
        if about := source.get("secret"):
            data = self.plane.ask("GET", f"{CORE}/secrets/{about['secretName']}")["data"]
            data = {key: base64.b64decode(value).decode() for key, value in data.items()}
        else:
            about = source["configMap"]
            data = self.plane.ask("GET", f"{CORE}/configmaps/{about['name']}")["data"]
        return {item["path"]: data[item["key"]] for item in about["items"]} if "items" in about else data

    def make_volume(self, volume):
        (kind,) = volume.keys() - {"name"}
        folder = Path(tempfile.mkdtemp())
        if kind == "persistentVolumeClaim":
            folder = self.nodes.disks.setdefault(volume[kind]["claimName"], folder)
        elif kind != "emptyDir":
            for source in volume[kind].get("sources", [volume]):
                for name, text in self.read_source(source).items():
                    (folder / name).write_text(text)
                    (folder / name).chmod(volume[kind]["defaultMode"])
                    os.chown(folder / name, 0, self.security["fsGroup"])
        os.chown(folder, 0, self.security["fsGroup"])
        folder.chmod(0o2770)
        return folder

    def environment(self, container):
        found = {"KUBERNETES_SERVICE_HOST": control_plane.HOST,
                 "KUBERNETES_SERVICE_PORT": str(control_plane.PORT)}
        for source in container.get("envFrom", []):
            found.update(self.read_source({"configMap": source["configMapRef"]}))
        for entry in container.get("env", []):
            found[entry["name"]] = expand(entry["value"], found) if "value" in entry else functools.reduce(
                dict.get, entry["valueFrom"]["fieldRef"]["fieldPath"].split("."), self.pod)
        return found

    def start(self, container, **changes):
        image, environment = self.nodes.image, {**self.environment(container), **changes}
        command = container.get("command", image["Entrypoint"]) + container.get("args", [])
        mounts = [(self.volumes[mount["name"]], mount["mountPath"], "ro" if mount.get("readOnly") else "rw")
                  for mount in container.get("volumeMounts", [])]
        inherited = dict(entry.split("=", 1) for entry in image["Env"])
        return Container(self.nodes.root, "{runAsUser}:{runAsGroup}".format(**self.security), "/",
                         on_own_address({**inherited, **environment}, self.host), mounts,
                         [expand(word, environment) for word in command])

    def passes(self, probe):
        probe = self.main[probe]
        if "exec" in probe:
            return self.container.attempt(*probe["exec"]["command"]).returncode == 0
        ports = {port["name"]: port["containerPort"] for port in self.main["ports"]}
        try:
            return get(probe["httpGet"]["path"], None, f"{self.host}:{ports[probe['httpGet']['port']]}")[0] == 200
        except OSError:
            return False

    def report(self, phase, ready):
        self.plane.ask("PATCH", f"{self.path}/status", {"status": {
            "phase": phase, "podIP": self.host, "podIPs": [{"ip": self.host}],
            "conditions": [{"type": "Ready", "status": str(ready),
                            "lastTransitionTime": time.strftime("%FT%TZ", time.gmtime())}]}})

    def probe_until_deleted(self):
        probe, started = self.main["readinessProbe"], "startupProbe" not in self.main
        ready, failures = False, 0
        while not self.deleted.wait(probe["periodSeconds"]):
            assert self.container.process.poll() is None, self.container.log()
            started = started or self.passes("startupProbe")
            failures = 0 if started and self.passes("readinessProbe") else failures + 1
            if ready != (ready := failures < (probe["failureThreshold"] if ready else 1)):
                self.report("Running", ready)

    def live(self):
        self.volumes = {volume["name"]: self.make_volume(volume) for volume in self.spec["volumes"]}
        self.report("Pending", False)
        for container in self.spec.get("initContainers", []):
            self.start(container).wait()
        self.container = self.start(self.main)
        self.report("Running", False)
        self.probe_until_deleted()
        os.kill(self.container.pid, signal.SIGTERM)
        status = self.container.process.wait(self.spec["terminationGracePeriodSeconds"])
        assert status == 0, self.container.log()
        self.plane.ask("DELETE", f"{self.path}?gracePeriodSeconds=0")


class Nodes:
    """`public` has, by a node's name, the only address at which its ports can be reached."""

    def __init__(self, plane, image, root, public):
        self.plane, self.image, self.root, self.public = plane, image, root, public
        self.pods, self.disks, self.relays, self.failures = {}, {}, {}, []
        self.hosts = (f"10.0.1.{number}" for number in itertools.count(1))
        self.stopping = threading.Event()
        self.thread = self.in_background(self.follow)

    def in_background(self, work):
        def guarded():
            try:
                work()
            except Exception:
                self.failures.append(traceback.format_exc())

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        return thread

    def follow(self):
        while not self.stopping.wait(0.2):
            self.follow_pods()
            self.follow_services()

    def follow_pods(self):
        for pod in self.plane.items(f"{CORE}/pods").values():
            uid = pod["metadata"]["uid"]
            if uid not in self.pods and "nodeName" in pod["spec"]:
                self.pods[uid] = Pod(self, pod, next(self.hosts))
                self.in_background(self.pods[uid].live)
            if uid in self.pods and "deletionTimestamp" in pod["metadata"]:
                self.pods[uid].deleted.set()

    def endpoints(self, condition="ready"):
        """(service, node, host, port). Those that are ready get new flows; those serving keep old ones."""
        return [(part["metadata"]["labels"]["kubernetes.io/service-name"], endpoint["nodeName"],
                 endpoint["addresses"][0], part["ports"][0]["port"])
                for part in self.plane.items(SLICES).values() for endpoint in part["endpoints"] or []
                if endpoint["conditions"][condition]]

    def follow_services(self):
        services, routes, names = self.plane.items(f"{CORE}/services"), {}, {"localhost": "127.0.0.1"}
        for name, node, host, port in self.endpoints():
            if name not in services:
                continue
            spec, names[name] = services[name]["spec"], host
            if node in self.public and spec["type"] != "ClusterIP" and spec["ports"][0]["protocol"] == "UDP":
                routes.setdefault((self.public[node], spec["ports"][0]["nodePort"]), []).append((host, port))
                if name == "gloam" and spec["type"] == "LoadBalancer":
                    routes.setdefault((BALANCER, spec["ports"][0]["port"]), []).append((host, port))
        for address in routes.keys() - self.relays.keys():
            self.relays[address] = Relay(address)
        for address, relay in self.relays.items():
            relay.targets = routes.get(address, [])
        draft = self.root / "etc/hosts.new"
        draft.write_text("".join(f"{host} {name}\n" for name, host in names.items()))
        draft.replace(self.root / "etc/hosts")

    def stop(self):
        self.stopping.set()
        self.thread.join()
        for pod in self.pods.values():
            if pod.container and pod.container.process.poll() is None:
                os.kill(pod.container.pid, signal.SIGKILL)
