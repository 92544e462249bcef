apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: gloam

resources:
  - namespace.yaml
  - access.yaml
  - servers.yaml
  - services.yaml
  - network-policy.yaml

configMapGenerator:
  - name: gloam-settings
    literals:
      - GLOAM_LOG_FORMAT=json
      - GLOAM_REDIS_PASSWORD_FILE=/run/secrets/gloam/redis_password
  - name: gloam-address
    literals:
      - NODE_ADDRESS_TYPE=ExternalIP
  - name: gloam-expose
    files:
      - expose.sh
      - pod-service.json
