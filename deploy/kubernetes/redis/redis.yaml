# One Redis, synced on every write, with no replica. The servers play on while it restarts.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: gloam-redis
spec:
  serviceName: gloam-redis
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: gloam-redis}
  template:
    metadata:
      labels: {app.kubernetes.io/name: gloam-redis}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:7.2-bookworm
          # The password goes in through standard input, since anyone on the node can read
          # arguments. Redis refuses writes at `maxmemory`, which the servers ride out; the rest of
          # the limit is for rewriting its file.
          command:
            - sh
            - -ec
            - |
              password=$(sed 's/[\\"]/\\&/g' /run/secrets/gloam/redis_password)
              exec redis-server - <<END
              requirepass "${password:?is empty}"
              dir /data
              appendonly yes
              appendfsync always
              save ""
              maxmemory 512mb
              maxmemory-policy noeviction
              END
          ports:
            - {name: redis, containerPort: 6379, protocol: TCP}
          # There is no liveness probe: a restart would only make a slow load or disk slower.
          readinessProbe:
            exec:
              command:
                - sh
                - -c
                - REDISCLI_AUTH=$(cat /run/secrets/gloam/redis_password) redis-cli ping | grep -qx PONG
            periodSeconds: 1
            timeoutSeconds: 3
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: secrets, mountPath: /run/secrets/gloam, readOnly: true}
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
      volumes:
        - name: secrets
          secret:
            secretName: gloam
            defaultMode: 0440
            items: [{key: redis_password, path: redis_password}]
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 8Gi}
---
# Not headless: the address stays when the pod is replaced, so no server waits for DNS.
apiVersion: v1
kind: Service
metadata:
  name: gloam-redis
spec:
  selector: {app.kubernetes.io/name: gloam-redis}
  ports:
    - {name: redis, port: 6379, targetPort: redis, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gloam-redis
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: gloam-redis}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports:
        - {port: 6379, protocol: TCP}
      from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: gloam}
