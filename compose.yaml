# docs/deployment.md says how to use this. Only the proxy is reachable from outside.
name: frostrank

x-frostrank: &frostrank
  build: .
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    FROSTRANK_URL: ${FROSTRANK_URL:?set it in .env, as https://ratings.example.org}
    DATABASE_URL: postgres://frostrank:${POSTGRES_PASSWORD}@postgres/frostrank
    REDIS_URL: redis://redis:6379/0
  volumes:
    - home:/data
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *frostrank
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=8)"]
      interval: 30s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *frostrank
    command: [worker]

  beat:
    <<: *frostrank
    command: [beat]

  postgres:
    image: postgres:15
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: frostrank
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, in letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, frostrank]
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # nothing in it is worth keeping

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    configs:
      - { source: caddyfile, target: /etc/caddy/Caddyfile }
    volumes:
      - certificates:/data

configs:
  caddyfile:
    content: |
      ${FROSTRANK_URL} {
        reverse_proxy web:8000
      }

volumes:
  home:
  postgres:
  certificates:
