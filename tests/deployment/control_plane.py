"""A real Kubernetes control plane on loopback: etcd, the API server, controllers and a scheduler."""
import json
import os
import secrets
import ssl
import subprocess
import tempfile
import urllib.error
import urllib.request
from pathlib import Path

from container import PATIENCE, wait_until

HOST, PORT = "127.0.0.1", 6443
# Not those that watch over nodes, which would find that these have no kubelet.
CONTROLLERS = ("deployment,replicaset,statefulset,endpointslice,disruption,garbagecollector,"
               "serviceaccount,root-ca-cert-publisher,persistentvolume-binder")


class ControlPlane:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp())
        self.token = secrets.token_hex(16)
        self.config, self.authority = self.folder / "config", self.folder / "apiserver.crt"
        self.environment = {"PATH": os.environ["PATH"], "HOME": self.folder, "KUBECONFIG": self.config}
        self.processes = {}
        self.start_api_server()
        shared = [f"--kubeconfig={self.config}", "--leader-elect=false", "--secure-port=0"]
        self.start("kube-controller-manager", *shared, f"--controllers={CONTROLLERS}",
                   f"--root-ca-file={self.authority}", "--pvclaimbinder-sync-period=1s",
                   f"--flex-volume-plugin-dir={self.folder}/plugins")
        self.start("kube-scheduler", *shared)

    def start(self, program, *flags):
        with open(self.folder / f"{program}.log", "w") as log:
            self.processes[program] = subprocess.Popen(
                [program, *flags], cwd=self.folder, env=self.environment, stdout=log, stderr=log)

    def start_api_server(self):
        subprocess.run(["openssl", "ecparam", "-genkey", "-noout", "-name", "prime256v1",
                        "-out", self.folder / "key"], check=True)
        (self.folder / "users").write_text(f"{self.token},operator,1,system:masters\n")
        self.config.write_text(json.dumps({
            "apiVersion": "v1", "kind": "Config", "current-context": "test",
            "clusters": [{"name": "test", "cluster": {
                "server": f"https://{HOST}:{PORT}", "certificate-authority": str(self.authority)}}],
            "users": [{"name": "test", "user": {"token": self.token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}]}))
        store = f"http://{HOST}:2379"
        self.start("etcd", f"--listen-client-urls={store}", f"--advertise-client-urls={store}",
                   f"--listen-peer-urls=http://{HOST}:2380")
        self.start("kube-apiserver", f"--etcd-servers={store}", f"--bind-address={HOST}",
                   f"--advertise-address={HOST}", f"--secure-port={PORT}", "--cert-dir=.",
                   "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.96.0.0/24",
                   "--authorization-mode=RBAC", "--token-auth-file=users",
                   "--service-account-issuer=test", "--service-account-key-file=key",
                   "--service-account-signing-key-file=key",
                   "--enable-admission-plugins=OwnerReferencesPermissionEnforcement",
                   "--disable-admission-plugins=TaintNodesByCondition")
        wait_until(self.is_ready, "the API server")

    def is_ready(self):
        self.check_running()
        try:
            self.opener = urllib.request.build_opener(
                urllib.request.ProxyHandler({}),
                urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=self.authority)))
            return self.attempt("GET", "/readyz")[0] == 200
        except OSError:
            return False

    def check_running(self):
        for program, process in self.processes.items():
            assert process.poll() is None, (self.folder / f"{program}.log").read_text()[-3000:]

    def stop(self):
        for process in self.processes.values():
            process.kill()
            process.wait()

    def attempt(self, method, path, body=None):
        """The status and the body."""
        kind = "application/strategic-merge-patch+json" if method == "PATCH" else "application/json"
        request = urllib.request.Request(
            f"https://{HOST}:{PORT}{path}", body and json.dumps(body).encode(), method=method,
            headers={"Authorization": f"Bearer {self.token}", "Content-Type": kind})
        try:
            with self.opener.open(request, timeout=PATIENCE) as answer:
                return answer.status, answer.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()

    def ask(self, method, path, body=None):
        status, text = self.attempt(method, path, body)
        assert status < 300, f"{method} {path}: {text}"
        return json.loads(text)

    def items(self, path):
        return {item["metadata"]["name"]: item for item in self.ask("GET", path)["items"]}

    def try_kubectl(self, *words, text=""):
        return subprocess.run(["kubectl", *words], env=self.environment, input=text, text=True,
                              capture_output=True, timeout=PATIENCE, check=False)

    def kubectl(self, *words, text=""):
        result = self.try_kubectl(*words, text=text)
        assert result.returncode == 0, f"kubectl {words}:\n{result.stderr}"
        return result.stdout

    def add_node(self, name, addresses, annotations=None, schedulable=True):
        room = {"cpu": "8", "memory": "16Gi", "pods": "20"}
        self.ask("POST", "/api/v1/nodes", {
            "metadata": {"name": name, "labels": {"kubernetes.io/hostname": name},
                         "annotations": annotations},
            "spec": {"unschedulable": not schedulable},
            "status": {"capacity": room, "allocatable": room,
                       "conditions": [{"type": "Ready", "status": "True"}],
                       "addresses": [{"type": kind, "address": host} for kind, host in addresses]}})

    def add_disk(self):
        self.ask("POST", "/api/v1/persistentvolumes", {
            "metadata": {"name": "disk"},
            "spec": {"capacity": {"storage": "100Gi"}, "accessModes": ["ReadWriteOnce"],
                     "hostPath": {"path": "/disk"}}})
