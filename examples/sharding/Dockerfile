# An image with uiproof, a browser and your project. Build it in the folder of your uiproof.toml, and
# list in .dockerignore what must stay out of it, such as .env. Add what a command generator needs.
FROM golang:1.26-bookworm AS build
# Pin a tag or a commit.
ARG UIPROOF_VERSION=main
RUN apt-get update && apt-get install -y --no-install-recommends npm && rm -rf /var/lib/apt/lists/*
ADD --keep-git-dir=true https://github.com/uiproof/uiproof.git#${UIPROOF_VERSION} /src
# This builds axe-core into the binary, so that no pod fetches it.
RUN CGO_ENABLED=0 make -C /src build

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates chromium-headless-shell \
        fonts-dejavu-core fonts-liberation fonts-noto-cjk tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home uiproof
COPY --from=build /src/bin/uiproof /usr/local/bin/uiproof
COPY --chown=10001 . /project
WORKDIR /project
USER 10001
# Most container runtimes forbid the namespaces of Chromium's sandbox, so the container is the boundary.
ENV UIPROOF_NO_SANDBOX=1
# tini reaps the processes that the browser leaves behind.
ENTRYPOINT ["tini", "--"]
CMD ["uiproof", "run"]
