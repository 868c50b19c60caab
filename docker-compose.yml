# docs/operating.md says how to use this.
x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: { driver: local }  # which rotates, unlike the default

# A worker touches this file when it has reached the database, and the tick when it has reached Redis.
x-alive: &alive
  test: [CMD-SHELL, "find /data/alive -mmin -1 | grep -q ."]
  interval: 10s
  start_period: 1m

# No `image`: builds that run at once and share a name collide. They share their layers all the same.
x-site: &site
  <<: *confined
  build: .
  init: true
  ulimits: { nofile: 65536 }
  env_file: .env
  environment:
    POKERSITE_SECRET_KEY: ${POKERSITE_SECRET_KEY:?set it in .env}
    POKERSITE_PROXY: "on"
    DATABASE_URL: postgres://pokersite@postgres/pokersite
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}  # apart, because a URL cannot hold every character
    REDIS_URL: redis://redis/0
  depends_on:
    setup: { condition: service_completed_successfully }

services:
  postgres:
    <<: *confined
    image: postgres:16
    user: postgres
    shm_size: 256mb  # parallel queries run out of the default
    stop_grace_period: 60s
    # Each running table uses two connections.
    command: [postgres, -c, max_connections=500]
    environment:
      POSTGRES_USER: pokersite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1, -U, pokersite], interval: 5s, start_period: 2m }

  redis:
    <<: *confined
    image: redis:7
    user: redis
    # Nothing in it needs to last.
    command: [redis-server, --save, ""]
    healthcheck: { test: [CMD, redis-cli, ping], interval: 5s }

  setup:
    <<: *site
    command: [pokersite, setup]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  web:
    <<: *site
    command: [pokersite, web]
    healthcheck: { test: [CMD, curl, --fail, --silent, "http://localhost:8000/healthz"], interval: 10s, start_period: 1m }

  ssh:
    <<: *site
    command: [pokersite, sshd]
    ports: ["${POKERSITE_SSH_PORT:-2222}:${POKERSITE_SSH_PORT:-2222}"]
    volumes: ["repositories:/data"]
    healthcheck: { test: [CMD, bash, -c, "exec 3</dev/tcp/localhost/${POKERSITE_SSH_PORT:-2222}"], interval: 30s }

  beat:
    <<: *site
    command: [pokersite, beat]
    healthcheck: *alive

  worker:
    <<: *site
    command: [pokersite, worker]
    stop_grace_period: 30s
    # Each has a folder of its own, for its builds.
    volumes: [/data]
    healthcheck: *alive

  proxy:
    <<: *confined
    build: .
    command: [sh, /deploy/proxy.sh]
    environment:
      POKERSITE_ADDRESS: ${POKERSITE_ADDRESS:-}
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]
    depends_on: [web]
    healthcheck: { test: [CMD, bash, -c, "exec 3</dev/tcp/localhost/80"], interval: 30s }

volumes:
  database:
  repositories:
  certificates:
