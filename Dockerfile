FROM python:3.11-slim AS build
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY src /source/src
RUN python -m venv /opt/parlour && \
    /opt/parlour/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home parlour && install -d -o parlour -m 700 /data
COPY --from=build /opt/parlour /opt/parlour
ENV PATH=/opt/parlour/bin:$PATH \
    PARLOUR_HOST=0.0.0.0 \
    PARLOUR_PORT=8000 \
    PARLOUR_DATA=/data
USER parlour
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=20s CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:%s/healthz' % os.environ['PARLOUR_PORT'], timeout=10)"]
ENTRYPOINT ["parlour"]
CMD ["serve"]
