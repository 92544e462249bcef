#!/bin/sh
# Gives this pod a Service of its own, from pod-service.json, and writes the address at which players
# reach it to /run/gloam/address. The pod owns the Service, so both go together. It may run again.
set -eu

credentials=/run/secrets/api
namespace=namespaces/$POD_NAMESPACE

die() {
    echo "$*" >&2
    exit 1
}

# ask PATH [CURL_OPTION]...: prints the API server's answer. The token is kept out of the arguments.
ask() {
    path=$1
    shift
    host=$KUBERNETES_SERVICE_HOST
    case $host in *:*) host="[$host]" ;; esac
    answer=$(echo "Authorization: Bearer $(cat $credentials/token)" |
        curl --silent --show-error --fail-with-body --max-time 20 --noproxy '*' --header @- \
            --cacert $credentials/ca.crt "$@" "https://$host:$KUBERNETES_SERVICE_PORT/$path") ||
        die "The request for $path failed. $(printf %s "$answer" | jq -r .message)"
    printf %s "$answer"
}

# apply PATH OBJECT: makes or updates that object, with this pod as its name and its owner.
apply() {
    ask "$1/$POD_NAME?fieldManager=gloam&fieldValidation=Strict&force=true" --request PATCH \
        --header 'Content-Type: application/apply-patch+yaml' --data "$(printf %s "$2" | jq '
        .metadata.name = env.POD_NAME |
        .metadata.ownerReferences = [{apiVersion: "v1", kind: "Pod", name: env.POD_NAME, uid: env.POD_UID}]')"
}

apply_service() {
    service=$(apply "api/v1/$namespace/services" "$(cat "$(dirname "$0")/pod-service.json")")
}

# Not by a selector. Even with publishNotReadyAddresses, that marks a pod that is not ready as not
# serving, and kube-proxy then forgets its players' UDP flows.
apply_endpoint() {
    apply "apis/discovery.k8s.io/v1/$namespace/endpointslices" "$(jq -n '{
        apiVersion: "discovery.k8s.io/v1", kind: "EndpointSlice",
        metadata: {labels: {"kubernetes.io/service-name": env.POD_NAME,
                            "endpointslice.kubernetes.io/managed-by": "gloam"}},
        addressType: "IPv4", ports: [{name: "game", port: 7777, protocol: "UDP"}],
        endpoints: [{addresses: [env.POD_IP], nodeName: env.NODE_NAME,
                     targetRef: {kind: "Pod", namespace: env.POD_NAMESPACE, name: env.POD_NAME},
                     conditions: {ready: true, serving: true, terminating: false}}]}')" >/dev/null
}

of_service() {
    printf %s "$service" | jq -r "$1"
}

# Not status.hostIP, which on a cloud's node is private. The game port is IPv4 only.
find_node_port() {
    node=$(ask "api/v1/nodes/$NODE_NAME")
    host=$(printf %s "$node" | jq -r '.metadata.annotations["gloam/public-host"] // first(
        .status.addresses[]? | select(.type == env.NODE_ADDRESS_TYPE) | .address |
        select(contains(":") | not))')
    [ "$host" ] || die "The node $NODE_NAME has no IPv4 $NODE_ADDRESS_TYPE to send players to." \
        "Annotate it with gloam/public-host=HOST, or change NODE_ADDRESS_TYPE in kustomization.yaml."
    port=$(of_service '.spec.ports[0].nodePort')
}

await_load_balancer() {
    echo "Waiting for the load balancer of the Service $POD_NAME"
    while host=$(of_service '.status.loadBalancer.ingress[0] | .ip // .hostname // ""'); [ -z "$host" ]; do
        sleep 1
        apply_service
    done
    port=$(of_service '.spec.ports[0].port')
}

apply_service
apply_endpoint
case $(of_service .spec.type) in
NodePort) find_node_port ;;
LoadBalancer) await_load_balancer ;;
*) die "The type in pod-service.json must be NodePort or LoadBalancer." ;;
esac
case $host in
*[!A-Za-z0-9.-]*) die "\`$host\` must be a host name or an IPv4 address, with no port." ;;
esac
address=$host:$port
echo "$address" >/run/gloam/address
ask "api/v1/$namespace/pods/$POD_NAME" --request PATCH --header 'Content-Type: application/merge-patch+json' \
    --data "$(jq -n --arg address "$address" '
    {metadata: {labels: {"gloam/exposed": "true"}, annotations: {"gloam/address": $address}}}')" >/dev/null
echo "Players reach this pod at $address"
