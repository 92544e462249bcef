apiVersion: v1
kind: Namespace
metadata:
  name: gloam
  labels:
    gloam/fleet: "true"  # The admission policy in access.yaml applies here.
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
