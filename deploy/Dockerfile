# From the top of the repository: docker build -f deploy/Dockerfile -t parlour .
FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/parlour
# The development lock is the one that also pins the two extras.
RUN /opt/parlour/bin/pip install --no-cache-dir -c requirements-dev.txt ".[fast,postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home parlour && install -d -o parlour -m 700 /data
COPY --from=build /opt/parlour /opt/parlour
ENV PATH=/opt/parlour/bin:$PATH PARLOUR_DATA_DIR=/data PARLOUR_HOST=0.0.0.0
USER parlour
WORKDIR /data
VOLUME /data
EXPOSE 8090
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8090/healthz', timeout=5)"]
ENTRYPOINT ["parlour"]
CMD ["serve", "--server", "uvicorn"]
