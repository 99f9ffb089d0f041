FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/factotum \
    && /opt/factotum/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/factotum /opt/factotum
RUN useradd --uid 10001 --home-dir /app factotum && install -d -o factotum -g factotum -m 700 /app/data
ENV PATH=/opt/factotum/bin:$PATH
WORKDIR /app
USER 10001
VOLUME /app/data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["factotum", "health"]
CMD ["factotum"]
