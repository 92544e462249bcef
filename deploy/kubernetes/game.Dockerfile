# Gloam's image with a game of your own, from the folder that holds its gloam.yaml:
#   docker build -f deploy/kubernetes/game.Dockerfile -t my-game ../my-game
FROM gloam
COPY --chown=10001:10001 . /game
ENV GLOAM_CONFIG=/game/gloam.yaml
RUN gloam check
