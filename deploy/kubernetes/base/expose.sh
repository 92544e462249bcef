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
            --cacert $credentials/ca.crt "$@" "https://$host:$KUBERNETES_SERVICE_PORT/api/v1/$path") ||
        die "The request for $path failed. $(printf %s "$answer" | jq -r .message)"
    printf %s "$answer"
}

# mark_pod METADATA
mark_pod() {
    ask "$namespace/pods/$POD_NAME" --request PATCH --data "{\"metadata\": $1}" \
        --header 'Content-Type: application/merge-patch+json' >/dev/null
}

apply_service() {
    wanted=$(jq '.metadata.name = env.POD_NAME | .spec.selector = {"gloam/pod": env.POD_NAME} |
        .metadata.ownerReferences = [{apiVersion: "v1", kind: "Pod", name: env.POD_NAME, uid: env.POD_UID}]
        ' "$(dirname "$0")/pod-service.json")
    service=$(ask "$namespace/services/$POD_NAME?fieldManager=gloam&fieldValidation=Strict&force=true" \
        --request PATCH --header 'Content-Type: application/apply-patch+yaml' --data "$wanted")
}

of_service() {
    printf %s "$service" | jq -r "$1"
}

# Not status.hostIP, which on a cloud's node is private. The game port is IPv4 only.
find_node_port() {
    node=$(ask "nodes/$NODE_NAME")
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

mark_pod "{\"labels\": {\"gloam/pod\": \"$POD_NAME\"}}"
apply_service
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
mark_pod "{\"labels\": {\"gloam/exposed\": \"true\"}, \"annotations\": {\"gloam/address\": \"$address\"}}"
echo "Players reach this pod at $address"
