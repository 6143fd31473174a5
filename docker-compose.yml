# Settings go into a file named .env beside this one; docs/operations.md lists them.
name: uno13

x-uno13: &uno13
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://uno13@postgres/uno13
    PGPASSWORD: ${POSTGRES_PASSWORD:-uno13}  # not in the URL, where some characters would need escaping
    REDIS_URL: redis://redis:6379/0
    PORT: ${PORT:-8000}
    UNO13_HEARTBEAT_FILE: /tmp/heartbeat
  volumes:
    - data:/data
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-celery: &celery
  <<: *uno13
  healthcheck:
    test: find "$$UNO13_HEARTBEAT_FILE" -mmin -1 | grep -q .
    interval: 15s
    start_period: 30s

services:
  migrate:
    <<: *uno13
    command: uno13 migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *uno13
    command: uno13 web
    ports:
      - 127.0.0.1:${PORT:-8000}:${PORT:-8000}
    healthcheck:
      test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$$PORT/healthz', timeout=3)"
      interval: 15s
      start_period: 30s

  worker:
    <<: *celery
    command: uno13 worker
    deploy:
      replicas: 2

  notices:
    <<: *celery
    command: uno13 notices

  beat:
    <<: *celery
    command: uno13 beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: uno13
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-uno13}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first start briefly runs a server on its socket alone.
      test: pg_isready --host 127.0.0.1 --username uno13
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    command: ["redis-server", "--save", ""]  # it holds nothing that matters
    restart: unless-stopped
    healthcheck:
      test: redis-cli ping
      interval: 5s

volumes:
  data:
  postgres:
