# From the top of the repository: docker build --file docs/deploy/Dockerfile --tag gyoji .

FROM python:3.15-slim AS build
COPY . /src
RUN python -m venv /opt/gyoji \
    && /opt/gyoji/bin/pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]"

FROM python:3.15-slim
COPY --from=build /opt/gyoji /opt/gyoji
RUN useradd --uid 10001 --user-group --home-dir /var/lib/gyoji gyoji \
    && install --directory --owner gyoji --group gyoji --mode 0700 /var/lib/gyoji
USER 10001:10001
ENV PATH=/opt/gyoji/bin:$PATH GYOJI_DATA=/var/lib/gyoji GYOJI_HOST=0.0.0.0
VOLUME /var/lib/gyoji
EXPOSE 8080 50051
# Replace this if you give the server a certificate or another HTTP port.
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8080/healthz', timeout=5)"]
ENTRYPOINT ["gyoji"]
CMD ["serve", "--log-json"]
