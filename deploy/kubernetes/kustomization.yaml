# A fleet of Gloam servers. This is the file to edit. See docs/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: gloam

resources:
  - base

components:
  - redis  # One Redis in the cluster. For your own, take this out and set GLOAM_REDIS.
  # - pod-monitor  # For the Prometheus Operator

images:
  - name: gloam
    newName: gloam  # Where you pushed the image
    newTag: latest  # Give each build a tag of its own, since a new tag is what starts an upgrade.

replicas:
  - name: gloam
    count: 3

# A change to these replaces the pods, one at a time.
configMapGenerator:
  # Any GLOAM_* variable but a secret. The pods fix `listen`, `admin` and `advertise` themselves.
  - name: gloam-settings
    behavior: merge
    literals:
      - GLOAM_REDIS=redis://gloam-redis:6379
      - GLOAM_WORLDS_WILDS_COPIES=3
      # - GLOAM_ENTRY_KEY_FILE=/run/secrets/gloam/entry_key
  - name: gloam-address
    behavior: merge
    literals:
      # Which of a node's addresses players can reach: ExternalIP, or InternalIP on a LAN.
      - NODE_ADDRESS_TYPE=ExternalIP
