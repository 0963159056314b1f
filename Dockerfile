ARG BUILDER=rust:1.95-bookworm
FROM ${BUILDER} AS build
WORKDIR /src
COPY Cargo.toml Cargo.lock LICENSE ./
COPY build build
COPY src src
# Linked statically, the binary needs no other file. Naming the target keeps the flag off build scripts.
RUN target="$(rustc --print host-tuple)" \
 && RUSTFLAGS="-C target-feature=+crt-static" cargo build --release --locked --target "$target" \
 && cp "target/$target/release/bayesd" /bayesd

FROM scratch
COPY --from=build /bayesd /bayesd
USER 65532:65532
ENV BAYESD_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=2s CMD ["/bayesd", "--health-check"]
ENTRYPOINT ["/bayesd"]
