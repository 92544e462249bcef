apiVersion: apps/v1
kind: Deployment
metadata:
  name: gloam
  labels: {app.kubernetes.io/name: gloam}
spec:
  replicas: 3
  selector:
    matchLabels: {app.kubernetes.io/name: gloam}
  # A new pod is ready before an old one stops, so its worlds have somewhere to go. While Redis is
  # down no new pod gets ready, so an upgrade stops none that holds unsaved changes.
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  # Time for every node to learn the new pod's port.
  minReadySeconds: 5
  template:
    metadata:
      labels: {app.kubernetes.io/name: gloam}
      annotations: {kubectl.kubernetes.io/default-container: gloam}
    spec:
      serviceAccountName: gloam
      automountServiceAccountToken: false
      # They would be several GLOAM_* variables for every pod's Service.
      enableServiceLinks: false
      # SIGTERM starts the hand-over. No preStop pause is needed, since the pod's address leads to
      # it until it has gone.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: gloam}
          matchLabelKeys: [pod-template-hash]
      initContainers:
        # A mistake in the settings or the content stops the pod before any player is sent to it.
        - name: check
          image: gloam
          args: [check]
          envFrom:
            - configMapRef: {name: gloam-settings}
          resources: &resources
            # The tick has one core to itself. The second is for the threads that save and answer
            # HTTP, so that they do not get the tick throttled.
            requests: {cpu: "1", memory: 512Mi}
            limits: {cpu: "2", memory: 512Mi}
          securityContext: &confined
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
        - name: expose
          image: gloam
          command: [sh, /etc/gloam-expose/expose.sh]
          envFrom:
            - configMapRef: {name: gloam-address}
          env:
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: POD_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
            - {name: POD_UID, valueFrom: {fieldRef: {fieldPath: metadata.uid}}}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            - {name: NODE_NAME, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
          volumeMounts:
            - {name: expose, mountPath: /etc/gloam-expose, readOnly: true}
            - {name: api, mountPath: /run/secrets/api, readOnly: true}
            - {name: address, mountPath: /run/gloam}
          resources: *resources
          securityContext: *confined
          terminationMessagePolicy: FallbackToLogsOnError
      containers:
        - name: gloam
          image: gloam
          command:
            - sh
            - -ec
            # With no URL, each pod would run a private Redis, and a game of its own.
            - |
              : "${GLOAM_REDIS:?must be set in kustomization.yaml}"
              read -r address </run/gloam/address
              exec gloam serve --advertise "$address"
          envFrom:
            - configMapRef: {name: gloam-settings}
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            - {name: GLOAM_FLEET_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: GLOAM_FLEET_ADMIN_ADDRESS, value: "$(POD_IP):7778"}
            - {name: GLOAM_LISTEN, value: "0.0.0.0:7777"}
            - {name: GLOAM_ADMIN, value: "0.0.0.0:7778"}
            - {name: GLOAM_ADMIN_TOKEN_FILE, value: /run/secrets/gloam/admin_token}
          ports:
            - {name: game, containerPort: 7777, protocol: UDP}
            - {name: admin, containerPort: 7778, protocol: TCP}
          # /healthz asks only whether the server ticks, which it does without Redis. Never restart
          # on /readyz: a server that cannot save holds the only copy of its changes.
          startupProbe:
            httpGet: {path: /healthz, port: admin}
            periodSeconds: 1
            timeoutSeconds: 3
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /healthz, port: admin}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: admin}
            periodSeconds: 1
            timeoutSeconds: 3
            failureThreshold: 2
          volumeMounts:
            - {name: secrets, mountPath: /run/secrets/gloam, readOnly: true}
            - {name: address, mountPath: /run/gloam, readOnly: true}
          resources: *resources
          securityContext: *confined
          terminationMessagePolicy: FallbackToLogsOnError
      volumes:
        # You make this Secret. No pod starts without it.
        - name: secrets
          secret: {secretName: gloam, defaultMode: 0440}
        - name: address
          emptyDir: {medium: Memory, sizeLimit: 1Mi}
        - name: expose
          configMap: {name: gloam-expose}
        - name: api
          projected:
            sources:
              - serviceAccountToken: {path: token, expirationSeconds: 600}
              - configMap:
                  name: kube-root-ca.crt
                  items: [{key: ca.crt, path: ca.crt}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gloam
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: gloam}
  maxUnavailable: 1
  # Not AlwaysAllow: a pod that is not ready may hold unsaved changes.
  unhealthyPodEvictionPolicy: IfHealthyBudget
