# From the project's root: docker build -f deploy/Dockerfile -t crms .

FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/source/target \
    cargo build --release --locked --bin crms && cp target/release/crms /usr/local/bin/
RUN crms licenses > /THIRD-PARTY-NOTICES.txt

FROM debian:bookworm-slim
# The certificates are for S3, Vault and OpenID providers, and curl is for the health check. Debian removes old versions.
# hadolint ignore=DL3008
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates curl && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home crms && install -d -o crms -m 700 /data
COPY --from=build /THIRD-PARTY-NOTICES.txt /usr/share/doc/crms/
COPY --from=build /usr/local/bin/crms /usr/local/bin/

USER 10001
# Without DATABASE_URL, the database and the master key are here.
VOLUME /data
ENV CODAMAI_CRMS_LISTEN=0.0.0.0:8080 CODAMAI_CRMS_DATA_DIR=/data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s CMD ["curl", "-fsS", "http://127.0.0.1:8080/health/ready"]
ENTRYPOINT ["crms"]
CMD ["serve"]
