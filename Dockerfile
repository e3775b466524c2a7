FROM python:3.13 AS build
WORKDIR /source
COPY pyproject.toml setup.py MANIFEST.in README.md LICENSE ./
COPY solver solver
COPY server server
RUN python -m venv /opt/manille && /opt/manille/bin/pip install --no-cache-dir ".[web]"

FROM python:3.13-slim
COPY --from=build /opt/manille /opt/manille
COPY deploy/healthcheck.py /opt/manille/
ENV PATH=/opt/manille/bin:$PATH MANILLE_ADDRESS=0.0.0.0:50051 MANILLE_HTTP=0.0.0.0:8080
USER 65534:65534
EXPOSE 50051 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["python", "/opt/manille/healthcheck.py"]
ENTRYPOINT ["manille", "serve"]
