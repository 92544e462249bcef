# What expose.sh may do. Only its container has the token: the one that players talk to has none.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: gloam
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: gloam
rules:
  - {apiGroups: [""], resources: [services], verbs: [create, patch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [create, patch]}
  - {apiGroups: [""], resources: [pods], verbs: [patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: gloam
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: gloam}
subjects:
  - {kind: ServiceAccount, name: gloam}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: gloam-read-node
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: gloam-read-node
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: gloam-read-node}
subjects:
  - {kind: ServiceAccount, name: gloam}
---
# A role cannot say "its own", so this does.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: gloam-own-objects
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: ["", discovery.k8s.io]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [pods, services, endpointslices]
  matchConditions:
    - name: by-a-server
      expression: request.userInfo.username == 'system:serviceaccount:' + request.namespace + ':gloam'
  validations:
    - expression: object.metadata.name in request.userInfo.extra['authentication.kubernetes.io/pod-name']
      message: a Gloam pod may change only itself and the Service of its name
    - expression: object.kind != 'Pod' || object.spec == oldObject.spec
      message: a Gloam pod may not change its spec
    - expression: >-
        object.kind != 'EndpointSlice' ||
        (object.metadata.labels['kubernetes.io/service-name'] == object.metadata.name &&
        object.ports.all(port, port.protocol == 'UDP'))
      message: a Gloam pod may give only its own Service an endpoint, for UDP
    - expression: >-
        object.kind != 'Service' ||
        (!has(object.spec.externalIPs) && object.spec.ports.all(port, port.protocol == 'UDP'))
      message: a Gloam pod's Service may have only UDP ports, and no externalIPs
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: gloam-own-objects
spec:
  policyName: gloam-own-objects
  validationActions: [Deny]
  matchResources:
    namespaceSelector:
      matchLabels: {gloam/fleet: "true"}
