apiVersion: 1
providers:
  - name: gloam
    type: file
    options:
      path: /etc/grafana/dashboards
