# What the `fleet` profile changes in the other services, which a profile alone cannot do.
# deploy/compose adds this file when that profile is on. Paths start at deploy/.

services:
  gloam:
    environment:
      GLOAM_ADVERTISE: ${STACK_FLEET_HOST:-127.0.0.1}:${STACK_GAME_PORT:-7777}
      GLOAM_FLEET_NAME: gloam
      GLOAM_FLEET_ADMIN_ADDRESS: gloam:7778
      GLOAM_WORLDS_WILDS_COPIES: ${STACK_FLEET_COPIES:-3}

  # They are sent to the published ports like any player, so they need this machine's loopback.
  bots:
    network_mode: host
    command: [--server, "${STACK_FLEET_HOST:-127.0.0.1}:${STACK_GAME_PORT:-7777}",
              --spread, --guests, --seconds, "86400",
              --clients, "${STACK_BOTS:-20}", --behaviour, "${STACK_BOTS_BEHAVIOUR:-mixed}"]

  prometheus:
    command: [--config.file=/etc/fleet/prometheus.yml, --storage.tsdb.path=/prometheus]
    volumes:
      - ./fleet:/etc/fleet:ro
