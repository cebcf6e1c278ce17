# From the repository's root: docker build -f deploy/Dockerfile -t uihub .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path hub --root /installed

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home uihub \
    && install --directory --owner uihub --mode 0700 /var/lib/uihub
COPY --from=build /installed/bin/uihub /usr/local/bin/uihub

USER 10001
ENV UIHUB_STATE_DIR=/var/lib/uihub UIHUB_LOG_FORMAT=json UIHUB_NO_SIGN_IN_LINK=1 UIHUB_PORT=7341
VOLUME /var/lib/uihub
EXPOSE 7342
HEALTHCHECK CMD ["sh", "-c", "curl --fail --silent --noproxy '*' http://127.0.0.1:$UIHUB_PORT/healthz"]
ENTRYPOINT ["uihub"]
CMD ["serve", "--lan"]
