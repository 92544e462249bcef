# The address that players are given. Whichever server they reach sends them on to their world's.
apiVersion: v1
kind: Service
metadata:
  name: gloam
spec:
  type: LoadBalancer
  ipFamilies: [IPv4]
  # expose.sh adds the second label when the pod has an address of its own.
  selector: {app.kubernetes.io/name: gloam, gloam/exposed: "true"}
  ports:
    - {name: game, port: 7777, targetPort: game, protocol: UDP}
  # Players can join, and rejoin, while Redis is down.
  publishNotReadyAddresses: true
  # Servers see players' own addresses, for bans and limits, and a dead node is passed over.
  externalTrafficPolicy: Local
---
# The API and the inspector, inside the cluster only. Any server answers for the whole fleet.
apiVersion: v1
kind: Service
metadata:
  name: gloam-admin
spec:
  type: ClusterIP
  selector: {app.kubernetes.io/name: gloam}
  ports:
    - {name: admin, port: 7778, targetPort: admin, protocol: TCP}
