# An image that runs `tenon serve`. It has not been built or run.
#
#   docker build -f deploy/Dockerfile -t tenon .
#   docker run -p 127.0.0.1:8000:8000 -v "$PWD/models:/models:ro" tenon
#
# With --gpus all it runs CUDA plans, which need only the driver.

FROM debian:bookworm-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends make
WORKDIR /tenon
COPY . .
RUN make package

FROM debian:bookworm-slim
RUN --mount=from=build,source=/tenon/build/packages,target=/packages \
    apt-get update && \
    apt-get install -y --no-install-recommends /packages/*.deb && \
    rm -rf /var/lib/apt/lists/*
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility TENON_CACHE_DIR=/tmp/tenon
USER 65534:65534
EXPOSE 8000 8002
ENTRYPOINT ["tenon", "serve", "--http-address=0.0.0.0"]
CMD ["--model-repository=/models"]
