# monitoring/prometheus/prometheus.yml, for the three servers of the `fleet` profile.
global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [/etc/prometheus/alerts.yml]

scrape_configs:
  - job_name: gloam
    authorization:
      credentials_file: /run/secrets/admin_token
    static_configs:
      - targets: ["gloam:7778", "gloam-2:7778", "gloam-3:7778"]
