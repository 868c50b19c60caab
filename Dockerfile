FROM python:3.12-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends caddy curl g++ git libseccomp2 nodejs \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --home-dir /data pokersite \
    && install -d -o pokersite -m 700 /data

# The base image has no bytecode, and a sandboxed bot cannot write any: each start would compile the library again.
RUN python -m compileall -q -x site-packages /usr/local/lib/python3.*

COPY . /source
RUN pip install --no-cache-dir uv==0.14.0 \
    && cd /source && uv pip install --system --no-cache --compile-bytecode . \
    && install -D -m 644 -t /deploy deploy/Caddyfile deploy/proxy.sh && rm -r /source

ENV POKERSITE_DATA=/data POKERSITE_HOST=0.0.0.0 PYTHONUNBUFFERED=1
USER pokersite
WORKDIR /data
CMD ["pokersite", "up"]
