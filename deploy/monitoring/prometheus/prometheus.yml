# Prometheus for the Compose stack. Elsewhere, change the target and the token's file, and keep the
# job's name: the alert rules and the dashboard select by it. In a fleet, scrape every process
# at its own address, and never through one that balances between them.
global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# Firing alerts show in Prometheus and on the dashboard. To be told of them, add an Alertmanager:
# alerting:
#   alertmanagers:
#     - static_configs: [{targets: ["alertmanager:9093"]}]

scrape_configs:
  - job_name: gloam
    authorization:
      credentials_file: /run/secrets/admin_token
    static_configs:
      - targets: ["gloam:7778"]
