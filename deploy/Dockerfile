# From the top of the checkout: docker build -f deploy/Dockerfile -t gloam .

FROM debian:bookworm-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
        gcc libc6-dev cmake ninja-build pkg-config libenet-dev libmsgpack-dev libhiredis-dev \
        libyaml-dev libjansson-dev libexpat1-dev zlib1g-dev libzstd-dev libmicrohttpd-dev \
        libcurl4-gnutls-dev libsodium-dev libutf8proc-dev
COPY . /source
RUN cmake -S /source -B /build -G Ninja -DGLOAM_TESTS=OFF -DGLOAM_PLAY=OFF \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O2 \
    && cmake --build /build --target gloam gloam-sim \
    && cmake --install /build --component server --prefix /installed

FROM debian:bookworm-slim
LABEL org.opencontainers.image.title="Gloam" \
      org.opencontainers.image.description="An authoritative server for multiplayer survival games" \
      org.opencontainers.image.licenses="MIT"
# redis-server is for a container that is given no Redis, and runs a private one. With curl and jq,
# a pod asks Kubernetes for its public address.
RUN apt-get update && apt-get install -y --no-install-recommends \
        libenet7 libmsgpackc2 libhiredis0.14 libyaml-0-2 libjansson4 libexpat1 zlib1g libzstd1 \
        libmicrohttpd12 libcurl3-gnutls libsodium23 libutf8proc2 redis-server curl jq \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 gloam \
    && useradd --uid 10001 --gid gloam --no-log-init --home-dir /var/lib/gloam \
        --shell /usr/sbin/nologin gloam \
    && install -d -o gloam -g gloam -m 750 /var/lib/gloam
COPY --from=build /installed /usr/local
COPY --from=build /installed/share/gloam /etc/gloam

# These beat gloam.yaml, so a mounted game that says 127.0.0.1 can still be reached.
ENV GLOAM_CONFIG=/etc/gloam/gloam.yaml \
    GLOAM_LISTEN=0.0.0.0:7777 \
    GLOAM_ADMIN=127.0.0.1:7778 \
    GLOAM_DATA_DIR=/var/lib/gloam
# By number, so that an orchestrator can tell that it is not root.
USER 10001:10001
WORKDIR /var/lib/gloam
VOLUME /var/lib/gloam
EXPOSE 7777/udp
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s --retries=3 CMD ["gloam", "health"]
ENTRYPOINT ["gloam"]
CMD ["serve"]
