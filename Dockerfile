FROM python:3.12-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends caddy curl g++ git libseccomp2 nodejs procps \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --home-dir /data pokersite \
    && install -d -o pokersite -m 700 /data

COPY . /source
RUN pip install --no-cache-dir uv==0.14.0 \
    && cd /source && uv pip install --system --no-cache --compile-bytecode . \
    && cp -r deploy /deploy && rm -r /source

ENV POKERSITE_DATA=/data POKERSITE_HOST=0.0.0.0 PYTHONUNBUFFERED=1
USER pokersite
WORKDIR /data
CMD ["pokersite", "up"]
