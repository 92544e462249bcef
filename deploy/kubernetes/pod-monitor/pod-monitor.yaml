# By pod and not by Service, so that a server that is not ready is still scraped.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: gloam
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: gloam}
  # The alert rules and the dashboard select the job `gloam`.
  jobLabel: app.kubernetes.io/name
  podMetricsEndpoints:
    - port: admin
      interval: 5s
      authorization:
        credentials: {name: gloam, key: admin_token}
