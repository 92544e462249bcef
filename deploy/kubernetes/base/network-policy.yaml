# Outgoing traffic is left open, since where Redis and the API server are differs by cluster.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gloam
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: gloam}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - {port: 7777, protocol: UDP}
    - ports:
        - {port: 7778, protocol: TCP}
      from:
        # Servers pass requests on to each other.
        - podSelector:
            matchLabels: {app.kubernetes.io/name: gloam}
        # Label the namespaces of Prometheus and of your backend so.
        - namespaceSelector:
            matchLabels: {gloam/admin: "true"}
