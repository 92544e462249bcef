# A job for a Prometheus in the cluster that has no operator. It needs to list and watch the
# namespace's pods, and a copy of the admin token.
scrape_configs:
  - job_name: gloam
    scrape_interval: 5s
    authorization:
      credentials_file: /run/secrets/gloam/admin_token
    kubernetes_sd_configs:
      - role: pod
        namespaces: {names: [gloam]}
        selectors:
          - {role: pod, label: app.kubernetes.io/name=gloam, field: status.phase=Running}
    relabel_configs:
      - {source_labels: [__meta_kubernetes_pod_container_port_name], regex: admin, action: keep}
      - {source_labels: [__meta_kubernetes_pod_name], target_label: instance}
