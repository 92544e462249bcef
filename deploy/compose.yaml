# Run it through deploy/compose, which makes the secrets and .env first. See docs/docker.md.
# Each STACK_* variable is explained in .env.

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "5"}

x-gloam: &gloam
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env

services:
  gloam: &server
    <<: *gloam
    environment: &settings
      GLOAM_LISTEN: 0.0.0.0:7777
      GLOAM_ADMIN: 0.0.0.0:7778
      GLOAM_ADMIN_TOKEN_FILE: /run/secrets/admin_token
      GLOAM_REDIS: redis://redis:6379
      GLOAM_REDIS_PASSWORD_FILE: /run/secrets/redis_password
    secrets: [admin_token, redis_password, entry_password, entry_key]
    ports:
      - "${STACK_GAME_HOST:-0.0.0.0}:${STACK_GAME_PORT:-7777}:7777/udp"
      - "127.0.0.1:${STACK_ADMIN_PORT:-7778}:7778"
    volumes:
      - &config
        type: bind
        source: ${STACK_CONFIG:-../config}
        target: /etc/gloam
        read_only: true
      - data:/var/lib/gloam
    networks: [default, store]
    # This also makes Compose stop Redis only after the server's last save.
    depends_on:
      redis: {condition: service_healthy}
    stop_grace_period: 20s

  # With `gloam`, these make a fleet of three. The rest of the profile is in fleet/compose.yaml.
  gloam-2:
    <<: *server
    profiles: [fleet]
    environment:
      <<: *settings
      GLOAM_ADVERTISE: ${STACK_FLEET_HOST:-127.0.0.1}:${STACK_GAME_PORT_2:-7787}
      GLOAM_FLEET_NAME: gloam-2
      GLOAM_FLEET_ADMIN_ADDRESS: gloam-2:7778
      GLOAM_WORLDS_WILDS_COPIES: ${STACK_FLEET_COPIES:-3}
    ports:
      - "${STACK_GAME_HOST:-0.0.0.0}:${STACK_GAME_PORT_2:-7787}:7777/udp"
    volumes: [*config, "data-2:/var/lib/gloam"]

  gloam-3:
    <<: *server
    profiles: [fleet]
    environment:
      <<: *settings
      GLOAM_ADVERTISE: ${STACK_FLEET_HOST:-127.0.0.1}:${STACK_GAME_PORT_3:-7797}
      GLOAM_FLEET_NAME: gloam-3
      GLOAM_FLEET_ADMIN_ADDRESS: gloam-3:7778
      GLOAM_WORLDS_WILDS_COPIES: ${STACK_FLEET_COPIES:-3}
    ports:
      - "${STACK_GAME_HOST:-0.0.0.0}:${STACK_GAME_PORT_3:-7797}:7777/udp"
    volumes: [*config, "data-3:/var/lib/gloam"]

  redis:
    <<: *service
    image: redis:7.2-bookworm
    user: redis
    # The password goes in through standard input, since anyone on the host can read arguments.
    command:
      - sh
      - -ec
      - |
        password=$$(cat /run/secrets/redis_password)
        exec redis-server - <<END
        requirepass "$${password:?is empty}"
        dir /data
        appendonly yes
        appendfsync always
        save ""
        maxmemory-policy noeviction
        END
    secrets: [redis_password]
    volumes:
      - redis:/data
    networks: [store]
    healthcheck:
      test:
        - CMD-SHELL
        - REDISCLI_AUTH=$$(cat /run/secrets/redis_password) redis-cli ping | grep -qx PONG
      interval: 5s
      timeout: 3s
      start_period: 60s
    stop_grace_period: 20s

  bots:
    <<: *gloam
    profiles: [bots]
    entrypoint: [gloam-sim]
    command: [--server, "gloam:7777", --guests, --seconds, "86400",
              --clients, "${STACK_BOTS:-20}", --behaviour, "${STACK_BOTS_BEHAVIOUR:-mixed}"]
    secrets: [entry_password, entry_key]
    healthcheck: {disable: true}
    depends_on:
      gloam: {condition: service_healthy}

  prometheus:
    <<: *service
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    secrets: [admin_token]
    ports:
      - "127.0.0.1:${STACK_PROMETHEUS_PORT:-9090}:9090"
    volumes:
      - ./monitoring/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus

  grafana:
    <<: *service
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/grafana_password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/gloam.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
    secrets: [grafana_password]
    ports:
      - "127.0.0.1:${STACK_GRAFANA_PORT:-3000}:3000"
    volumes:
      - ./monitoring/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./monitoring/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    tmpfs: [/tmp]
    depends_on: [prometheus]

networks:
  store: {internal: true}

volumes:
  data:
  data-2:
  data-3:
  redis:
  prometheus:
  grafana:

secrets:
  admin_token: {file: secrets/admin_token}
  grafana_password: {file: secrets/grafana_password}
  entry_password: {file: secrets/entry_password}
  redis_password: {file: secrets/redis_password}
  entry_key: {file: secrets/entry_key}
